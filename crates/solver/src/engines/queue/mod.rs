//! Breadth-first search on a packed visited bitset and a flat ring buffer, for both problems.

mod abbott;
mod arrivals;
mod ring;

use self::arrivals::{Arrivals, State};
use super::{Job, Search, require_unit_turns};
use crate::bitset::BitSet;
use crate::geometry::Headings;
use crate::route::Trail;
use crate::stats::Tally;
use crate::{Distances, Grid, Heading, Position, Route, Trip};

#[derive(Default)]
pub(crate) struct Queue {
    pub(crate) abbott: abbott::AbbottSearch,
    arrivals: Arrivals,
    /// For routes: the states that were first arrivals.
    trail: BitSet,
}

impl Search for Queue {
    fn accepts(&self, _: &Grid, trip: &Trip) -> Result<(), &'static str> {
        require_unit_turns(trip)
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        job.axis_by_axis(|job, openings| {
            let Self { arrivals, trail, .. } = self;
            let Job { grid, trip, .. } = *job;
            arrivals.begin(grid, trip.start, openings);
            let (wheel, goal) = (trip.rider.wheel(), Some(grid.cell(trip.goal)));
            let (time, last_steps) = if job.keep_trail {
                trail.reset(State::count(grid));
                arrivals.run(grid, wheel, goal, job.tally, |state, _| trail.set(state.index()))
            } else {
                arrivals.run(grid, wheel, goal, job.tally, |_, _| {})
            }?;
            Some(u64::from(time) + trip.closing_cost(last_steps))
        })
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        Trail::retrace(trip, |position, colour, leaving| {
            let state = |heading| State::new(grid.cell(position), colour, heading);
            Headings::filter(|heading| self.trail.get(state(heading).index())).nearest(leaving)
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
        let (origin, stride, cols) = (grid.cell(Position::new(0, 0)), grid.stride(), grid.cols());
        let mut table = vec![[u32::MAX; 4]; grid.rows() as usize * stride];
        if grid.is_open(goal) {
            let turns = Heading::ALL.map(|away| Heading::ALL.map(|h| h.turns_to(away.reverse())));
            self.arrivals.begin(grid, goal, Headings::matching(arrive.map(Heading::reverse)));
            self.arrivals.run(grid, 1, None, tally, |state, time| {
                let (costs, turns) = (&mut table[state.cell() - origin], turns[state.heading()]);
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
