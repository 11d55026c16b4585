//! Breadth-first search on a packed visited bitset and a flat ring buffer, for both problems.

pub(super) mod abbott;
mod arrivals;
mod ring;
mod table;

use self::arrivals::{Arrivals, cell_of};
use super::contract::{AbbottSearch, Job, Search, TableSearch, TripSearch};
use super::rules::Rules;
use crate::route::Trail;
use crate::{Grid, Route, Trip};

#[derive(Default)]
pub(crate) struct Queue {
    abbott: abbott::Forward,
    arrivals: Arrivals,
}

impl Search for Queue {
    fn trips(&mut self) -> Option<&mut dyn TripSearch> {
        Some(self)
    }

    fn tables(&mut self) -> Option<&mut dyn TableSearch> {
        Some(self)
    }

    fn abbott(&mut self) -> Option<&mut dyn AbbottSearch> {
        Some(&mut self.abbott)
    }
}

impl TripSearch for Queue {
    fn supports(&self) -> Rules {
        Rules::WHEEL
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        job.axis_by_axis(|job, openings| {
            let Job { grid, trip, .. } = *job;
            let goal = cell_of(grid, trip.goal);
            self.arrivals.begin(grid, trip.start, openings);
            let time = self.arrivals.time_to(grid, trip.rider.wheel(), goal, job.tally)?;
            Some(u64::from(time) + trip.closing_cost(self.arrivals.first_on(goal, 0)))
        })
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        Trail::retrace(grid, trip, |position, colour, leaving| {
            self.arrivals.first_on(cell_of(grid, position), colour).nearest(leaving)
        })
    }
}
