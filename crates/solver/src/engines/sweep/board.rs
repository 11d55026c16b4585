//! The sweep of a grid that fits in one tile, as every judge's Monocycle maze does.

use super::Phase;
use super::layer::{Layer, Neighbourhood, first_arrivals};
use super::plane::{Plane, SIDE};
use crate::engines::{Job, Search, require, require_unit_turns};
use crate::geometry::Headings;
use crate::route::Trail;
use crate::simd::{Block, Kernel, Simd, Vector};
use crate::{Grid, Position, Route, Trip};

#[derive(Default)]
pub(crate) struct Board {
    /// The states, by phase and colour.
    layers: [Vec<Layer>; 2],
    /// For routes: the first arrivals, likewise.
    trail: [Vec<Layer>; 2],
}

impl Board {
    pub(crate) fn fits(grid: &Grid) -> bool {
        grid.rows() <= SIDE && grid.cols() <= SIDE
    }
}

impl Search for Board {
    fn accepts(&self, grid: &Grid, trip: &Trip) -> Result<(), &'static str> {
        require(Self::fits(grid), "grids up to 32 x 32")?;
        require_unit_turns(trip)
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        job.axis_by_axis(|job, openings| job.isa.run(Sweep { board: self, job, openings }))
    }

    fn retrace(&mut self, _: &Grid, trip: &Trip) -> Route {
        Trail::retrace(trip, |position, colour, leaving| {
            let trail = self.trail.each_ref().map(|layers| &layers[colour as usize]);
            first_arrivals(trail, position).nearest(leaving)
        })
    }
}

struct Sweep<'a, 'job> {
    board: &'a mut Board,
    job: &'a mut Job<'job>,
    openings: Headings,
}

impl Kernel for Sweep<'_, '_> {
    type Output = Option<u64>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Option<u64> {
        // As constants, these unroll the judge's case and take the trail out of its loop.
        match (self.job.trip.rider.wheel() as usize, self.job.keep_trail) {
            (5, false) => self.run_as(simd, 5, false),
            (wheel, keep_trail) => self.run_as(simd, wheel, keep_trail),
        }
    }
}

impl Sweep<'_, '_> {
    #[inline(always)]
    fn run_as<S: Simd>(self, simd: S, wheel: usize, keep_trail: bool) -> Option<u64> {
        let Self { board: Board { layers, trail }, job, openings } = self;
        let Job { grid, trip, .. } = *job;
        let open = Plane::of_open_squares(grid, Position::new(0, 0));
        if !connected(simd, &open, trip.start, trip.goal) {
            return None;
        }

        let used = layers.iter_mut().chain(trail.iter_mut().filter(|_| keep_trail));
        for layers in used {
            layers.clear();
            layers.resize(wheel, Layer::EMPTY);
        }
        let mut phase = Phase::holding(trip.start, openings);
        layers[phase.index()][0].place(trip.start, openings);

        let (mut time, mut counted) = (0, 0);
        loop {
            job.tally.level(|| {
                let total = Layer::count_states(&layers[0]) + Layer::count_states(&layers[1]);
                total - std::mem::replace(&mut counted, total)
            });
            let now = &layers[phase.index()][0];
            if now.holds(trip.goal) {
                return Some(time + trip.closing_cost(now.headings_at(trip.goal, phase)));
            }
            (time, phase) = (time + 1, phase.next());
            let ([even, odd], [even_trail, odd_trail]) = (&mut *layers, &mut *trail);
            let (even, odd) = (&mut even[..wheel], &mut odd[..wheel]);
            // With a constant phase, each call compiles to straight code.
            let tile = |here| Neighbourhood { open: &open, here, around: None };
            match phase.even_horizontal {
                false => {
                    tile(odd).advance(simd, Phase::BOTH[0], even, keep_trail.then_some(even_trail))
                }
                true => {
                    tile(even).advance(simd, Phase::BOTH[1], odd, keep_trail.then_some(odd_trail))
                }
            };
        }
    }
}

/// A flood fill in four registers. Connected squares always have a ride, so a sweep that follows
/// this needs no test for having run dry.
#[inline(always)]
fn connected<S: Simd>(simd: S, open: &Plane, start: Position, goal: Position) -> bool {
    let (mut wet, mut target) = (Plane::EMPTY, Plane::EMPTY);
    wet.set(start);
    target.set(goal);
    let [mut a, mut b, mut c, mut d] = wet.load(simd);
    let (open, target, none) = (open.load(simd), target.load(simd), simd.load(&Block::ZERO));
    loop {
        let before = [a, b, c, d];
        // Quarters 0 and 3 border only on 1 and 2, so a round goes two steps.
        a = a | open[0] & (b | b.east(none) | c | c.south(none));
        d = d | open[3] & (c | c.west(none) | b | b.north(none));
        b = b | open[1] & (a | a.west(none) | d | d.south(none));
        c = c | open[2] & (d | d.east(none) | a | a.north(none));
        if !(a & target[0] | b & target[1] | c & target[2] | d & target[3]).equals(none) {
            return true;
        }
        if (b.without(before[1]) | c.without(before[2])).equals(none) {
            return false;
        }
    }
}
