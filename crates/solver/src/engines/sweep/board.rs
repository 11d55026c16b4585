//! The sweep of a grid that fits in one tile, as every judge's Monocycle maze does.

use super::field::Field;
use super::layer::{Layer, Neighbourhood, first_arrivals};
use super::plane::{Plane, SIDE};
use super::{Phase, dead_ends, flood};
use crate::engines::contract::{GaveUp, Job, Search, TripSearch, require};
use crate::engines::rules::Rules;
use crate::geometry::Headings;
use crate::route::Trail;
use crate::simd::{Simd, vectorize};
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
    /// Takes in the grid. Gives the least cost if that needs no search and no route is wanted.
    pub(in crate::engines) fn begin(&mut self, job: &mut Job<'_>) -> Result<Option<u64>, GaveUp> {
        vectorize!(job.isa, up to avx2, |simd| self.load(simd, job))
    }

    /// The least cost, unless a flood fill of `rounds`, of about two steps each, falls short.
    pub(in crate::engines) fn go_on(
        &mut self,
        job: &mut Job<'_>,
        rounds: usize,
    ) -> Result<Option<u64>, GaveUp> {
        if !vectorize!(job.isa, up to avx2, |simd| flood::connected(simd, &self.open, job.trip, rounds))?
        {
            return Ok(None);
        }
        Ok(job.axis_by_axis(|job, openings| Some(self.time_to_goal(job, openings))))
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
        self.begin(job).or_else(|GaveUp| self.go_on(job, usize::MAX)).ok()?
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        Trail::retrace(grid, trip, |position, colour, leaving| {
            let trail = self.trail.each_ref().map(|layers| &layers[colour as usize]);
            first_arrivals(trail, position).nearest(leaving)
        })
    }
}

impl Board {
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, job: &mut Job<'_>) -> Result<Option<u64>, GaveUp> {
        self.open = Plane::of_open_squares(job.grid, Position::new(0, 0));
        if job.keep_trail {
            return Err(GaveUp);
        }
        dead_ends::cost(Field::load(simd, &self.open), job)
    }

    /// Sweeps until the goal is reached, so the ends must be connected.
    fn time_to_goal(&mut self, job: &mut Job<'_>, openings: Headings) -> u64 {
        // As constants, these unroll the judge's case and take the trail out of its loop.
        vectorize!(job.isa, up to avx2, |simd| match (job.trip.rider.wheel(), job.keep_trail) {
            (5, false) => self.sweep(simd, job, openings, 5, false),
            (wheel, keep_trail) => self.sweep(simd, job, openings, wheel as usize, keep_trail),
        })
    }

    #[inline(always)]
    fn sweep<S: Simd>(
        &mut self,
        simd: S,
        job: &mut Job<'_>,
        openings: Headings,
        wheel: usize,
        keep_trail: bool,
    ) -> u64 {
        let Self { open, layers, trail } = self;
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
