//! Breadth-first search on a packed visited bitset and a flat ring buffer, for both problems.

mod abbott;
mod arrivals;
mod ring;

use self::arrivals::{Arrivals, cell_of};
use super::{Job, Search, require_unit_turns};
use crate::geometry::Headings;
use crate::route::Trail;
use crate::stats::Tally;
use crate::{Distances, Grid, Heading, Position, Route, Trip};

#[derive(Default)]
pub(crate) struct Queue {
    pub(crate) abbott: abbott::AbbottSearch,
    arrivals: Arrivals,
}

impl Search for Queue {
    fn accepts(&self, _: &Grid, trip: &Trip) -> Result<(), &'static str> {
        require_unit_turns(trip)
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        job.axis_by_axis(|job, openings| {
            let Job { grid, trip, .. } = *job;
            let goal = cell_of(grid, trip.goal);
            self.arrivals.begin(grid, trip.start, openings);
            let time =
                self.arrivals.run(grid, trip.rider.wheel(), Some(goal), job.tally, |_, _| {})?;
            Some(u64::from(time) + trip.closing_cost(self.arrivals.first_on(goal, 0)))
        })
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        Trail::retrace(trip, |position, colour, leaving| {
            self.arrivals.first_on(cell_of(grid, position), colour).nearest(leaving)
        })
    }
}

impl Queue {
    /// Rides away from the goal, since a ride run backwards costs the same with every heading
    /// reversed.
    pub(crate) fn distances(
        &mut self,
        grid: &Grid,
        goal: Position,
        arrive: Option<Heading>,
        tally: &mut Tally,
    ) -> Distances {
        let (stride, cols) = (grid.stride(), grid.cols());
        let mut table = vec![[u32::MAX; 4]; grid.rows() as usize * stride];
        if grid.is_open(goal) {
            let turns = Heading::ALL.map(|away| Heading::ALL.map(|h| h.turns_to(away.reverse())));
            self.arrivals.begin(grid, goal, Headings::matching(arrive.map(Heading::reverse)));
            self.arrivals.run(grid, 1, None, tally, |state, time| {
                let (costs, turns) = (&mut table[state.cell()], turns[state.heading()]);
                *costs = std::array::from_fn(|heading| costs[heading].min(time + turns[heading]));
            });
        }
        for row in 1..grid.rows() as usize {
            table.copy_within(row * stride..(row + 1) * stride - 1, row * cols as usize);
        }
        table.truncate(grid.squares());
        Distances::from_u32(grid, table.into_flattened())
    }
}
