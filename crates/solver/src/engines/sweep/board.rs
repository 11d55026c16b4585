//! The sweep of a grid that fits in one tile, as every judge's Monocycle maze does.

use super::flood::{are_apart, corner_around};
use super::layer::{Layer, MOST_LAYERS, depth_of, first_arrivals, layer_of};
use super::plane::{Plane, SIDE, has_wide_vectors, is_empty, is_one_register};
use super::window::{
    ANY_DEPTH, Arrivals, Stop, Stride, Sweep, depth, margin, starting_clock, within,
};
use super::{Phase, try_axis_by_axis};
use crate::engines::contract::{GaveUp, Job, Search, TripSearch, require};
use crate::engines::rules::Rules;
use crate::geometry::Headings;
use crate::route::Trail;
use crate::simd::{Simd, vectorize};
use crate::stats::Tally;
use crate::{Grid, Position, Route, Trip};

pub(crate) struct Board {
    /// The top left square of the last sweep.
    corner: Position,
    trail: Box<Arrivals>,
    /// For states that do not fit the registers. Zeroing a new one takes as long as five seconds.
    stride: Box<Stride>,
}

impl Default for Board {
    fn default() -> Self {
        let (trail, stride) = (Box::default(), Box::new(Stride::EMPTY));
        Self { corner: Position::new(0, 0), trail, stride }
    }
}

impl Search for Board {
    fn trips(&mut self) -> Option<&mut dyn TripSearch> {
        Some(self)
    }
}

impl TripSearch for Board {
    fn supports(&self) -> Rules {
        Rules::WHEEL
    }

    fn check_limits(&self, grid: &Grid, _: &Trip) -> Result<(), &'static str> {
        require(grid.rows() <= SIDE && grid.cols() <= SIDE, "grids up to 32 x 32")
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        self.search_from(Position::new(0, 0), job).ok()?
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        let [even, odd] = &*self.trail;
        Trail::retrace(grid, trip, |position, colour, leaving| {
            let layer = layer_of(trip, position, colour) % MOST_LAYERS;
            let position = within(position, self.corner)?;
            first_arrivals([&even[layer], &odd[layer]], position).nearest(leaving)
        })
    }
}

impl Board {
    /// The least cost on a grid of any size, unless the sweep strays far from the start.
    pub(in crate::engines) fn around_the_start(
        &mut self,
        job: &mut Job<'_>,
    ) -> Result<Option<u64>, GaveUp> {
        // A window that hung over the edge of the grid would have less room on its other side.
        let last = |lines: u32| lines.saturating_sub(SIDE).next_multiple_of(2);
        let Position { row, col } = corner_around(job.trip.start);
        let corner = Position::new(row.min(last(job.grid.rows())), col.min(last(job.grid.cols())));
        self.search_from(corner, job)
    }

    fn search_from(&mut self, corner: Position, job: &mut Job<'_>) -> Result<Option<u64>, GaveUp> {
        self.corner = corner;
        try_axis_by_axis(job, |job, openings| {
            vectorize!(job.isa, |simd| self.specialise(simd, job, openings))
        })
    }

    /// With a constant depth, and wide enough vectors, the states are not an array in memory.
    #[inline(always)]
    fn specialise<S: Simd>(
        &mut self,
        simd: S,
        job: &mut Job<'_>,
        openings: Headings,
    ) -> Result<Option<u64>, GaveUp> {
        if const { has_wide_vectors::<S>() } && depth_of(job.trip) == 5 && !job.is_watched() {
            self.sweep::<S, 5>(simd, job, openings)
        } else {
            self.sweep::<S, ANY_DEPTH>(simd, job, openings)
        }
    }

    /// Only the sweep for any depth can keep a trail, or count its states.
    #[inline(always)]
    fn sweep<S: Simd, const DEPTH: usize>(
        &mut self,
        simd: S,
        job: &mut Job<'_>,
        openings: Headings,
    ) -> Result<Option<u64>, GaveUp> {
        let Job { grid, trip, keep_trail, .. } = *job;
        let (corner, depth) = (self.corner, depth::<DEPTH>(trip));
        let start = Position::new(trip.start.row - corner.row, trip.start.col - corner.col);
        let (goal, clock) =
            (within(trip.goal, corner), starting_clock(Phase::holding(start, openings)));
        let goes_on = [corner.row + SIDE < grid.rows(), corner.col + SIDE < grid.cols()];
        let margin = margin(simd, [corner.row > 0, corner.col > 0], goes_on);
        let open = &[Plane::of_open_squares(simd, grid, corner); MOST_LAYERS];
        let rounds = (grid.rows() + grid.cols()) / 2;
        if is_empty(margin) && are_apart(simd, &open[0], [trip.start, trip.goal], rounds) {
            return Ok(None);
        }
        let sweep = Sweep::<S, DEPTH> { trip, open, goal, margin, clock, until: u32::MAX };
        let mut in_registers;
        let stride = if const { is_one_register::<S>() && DEPTH != ANY_DEPTH } {
            in_registers = Stride::EMPTY;
            &mut in_registers
        } else {
            &mut *self.stride
        };
        let (first, riders) = (layer_of(trip, trip.start, 0), Layer::of(simd, start, openings));
        for (index, layer) in stride.now[..depth].iter_mut().enumerate() {
            *layer = riders.load(simd).only_if(index == first).store();
        }

        let stop = if const { DEPTH == ANY_DEPTH } && job.is_watched() {
            let mut levels = Levels { tally: job.tally, goal, held: Some([0; 2]) };
            levels.count(&stride.now[..depth]);
            self.trail.iter_mut().for_each(|phase| phase[..depth].fill(Layer::EMPTY));
            let trail = keep_trail.then_some(&mut *self.trail);
            sweep.run(
                simd,
                stride,
                trail,
                #[inline(always)]
                |states| levels.count(states),
            )
        } else {
            sweep.run(simd, stride, None, |_| {})
        };
        match stop {
            Stop::Goal(finish) => Ok(Some((finish - clock).into())),
            Stop::Exhausted => Ok(None),
            Stop::Paused { .. } => Err(GaveUp),
        }
    }
}

/// Counts the states that are new in each second.
struct Levels<'a> {
    tally: &'a mut Tally,
    goal: Option<Position>,
    /// The states held in the last two seconds, until the goal is among them.
    held: Option<[usize; 2]>,
}

impl Levels<'_> {
    #[inline(always)]
    fn count(&mut self, states: &[Layer]) {
        if let (Some(_), Some([older, newer])) = (&self.tally.0, self.held) {
            let now = Layer::count_states(states);
            self.tally.level(|| now - older);
            let arrived = self.goal.is_some_and(|goal| states[0].holds(goal));
            self.held = (!arrived).then_some([newer, now]);
        }
    }
}
