//! The sweep of a grid that fits in one tile, as every judge's Monocycle maze does.

use super::field::Field;
use super::flood::Flood;
use super::layer::{Layer, Neighbourhood, first_arrivals};
use super::plane::{Plane, SIDE};
use super::{Phase, lone_path};
use crate::engines::{GaveUp, Job, Search, require, require_unit_turns};
use crate::geometry::Headings;
use crate::route::Trail;
use crate::simd::{Kernel, Simd};
use crate::{Grid, Position, Route, Trip};

#[derive(Default)]
pub(crate) struct Board {
    open: Plane,
    /// The states, by phase and colour.
    layers: [Vec<Layer>; 2],
    /// For routes: the first arrivals, likewise.
    trail: [Vec<Layer>; 2],
}

impl Board {
    pub(crate) fn fits(grid: &Grid) -> bool {
        grid.rows() <= SIDE && grid.cols() <= SIDE
    }

    /// Takes in the grid. Gives the least cost if that needs no search and no route is wanted.
    pub(in crate::engines) fn begin(&mut self, job: &mut Job<'_>) -> Result<Option<u64>, GaveUp> {
        job.isa.run(Begin { open: &mut self.open, job })
    }

    /// The least cost, unless a flood fill of `rounds`, of about two steps each, falls short.
    pub(in crate::engines) fn go_on(
        &mut self,
        job: &mut Job<'_>,
        rounds: usize,
    ) -> Result<Option<u64>, GaveUp> {
        if !job.isa.run(Flood { open: &self.open, trip: job.trip, rounds })? {
            return Ok(None);
        }
        Ok(job
            .axis_by_axis(|job, openings| Some(job.isa.run(Sweep { board: self, job, openings }))))
    }
}

impl Search for Board {
    fn accepts(&self, grid: &Grid, trip: &Trip) -> Result<(), &'static str> {
        require(Self::fits(grid), "grids up to 32 x 32")?;
        require_unit_turns(trip)
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        self.begin(job).or_else(|GaveUp| self.go_on(job, usize::MAX)).ok()?
    }

    fn retrace(&mut self, _: &Grid, trip: &Trip) -> Route {
        Trail::retrace(trip, |position, colour, leaving| {
            let trail = self.trail.each_ref().map(|layers| &layers[colour as usize]);
            first_arrivals(trail, position).nearest(leaving)
        })
    }
}

struct Begin<'a, 'job> {
    open: &'a mut Plane,
    job: &'a mut Job<'job>,
}

impl Kernel for Begin<'_, '_> {
    type Output = Result<Option<u64>, GaveUp>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        *self.open = Plane::of_open_squares(self.job.grid, Position::new(0, 0));
        if self.job.keep_trail {
            return Err(GaveUp);
        }
        lone_path::cost(Field::load(simd, self.open), self.job)
    }
}

/// Runs until the goal is reached, so the ends must be connected.
struct Sweep<'a, 'job> {
    board: &'a mut Board,
    job: &'a mut Job<'job>,
    openings: Headings,
}

impl Kernel for Sweep<'_, '_> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        // As constants, these unroll the judge's case and take the trail out of its loop.
        match (self.job.trip.rider.wheel() as usize, self.job.keep_trail) {
            (5, false) => self.run_as(simd, 5, false),
            (wheel, keep_trail) => self.run_as(simd, wheel, keep_trail),
        }
    }
}

impl Sweep<'_, '_> {
    #[inline(always)]
    fn run_as<S: Simd>(self, simd: S, wheel: usize, keep_trail: bool) -> u64 {
        let Self { board: Board { open, layers, trail }, job, openings } = self;
        let trip = job.trip;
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
                return time + trip.closing_cost(now.headings_at(trip.goal, phase));
            }
            (time, phase) = (time + 1, phase.next());
            let ([even, odd], [even_trail, odd_trail]) = (&mut *layers, &mut *trail);
            let (even, odd) = (&mut even[..wheel], &mut odd[..wheel]);
            let (even_trail, odd_trail) = (
                keep_trail.then_some(&mut even_trail[..]),
                keep_trail.then_some(&mut odd_trail[..]),
            );
            // With a constant phase, each call compiles to straight code.
            let tile = |here| Neighbourhood { open, here, around: None };
            match phase.even_horizontal {
                false => tile(odd).advance(simd, Phase::BOTH[0], even, even_trail),
                true => tile(even).advance(simd, Phase::BOTH[1], odd, odd_trail),
            };
        }
    }
}
