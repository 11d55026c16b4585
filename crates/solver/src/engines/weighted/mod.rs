//! A* search, for any turn cost.
//!
//! A state is a square, the heading of the step that entered it, and the detours still owed to the
//! wheel. A move is some turns and then a step. The estimate knows about turns and colours, so on
//! clear ground the search goes straight to the goal.

mod estimate;
mod settled;
mod table;

use self::estimate::{ahead, detours_owed, estimate, estimate_facing};
use self::settled::Settled;
use super::radix_heap::RadixHeap;
use super::{GaveUp, Job, Search};
use crate::route::Trail;
use crate::{Grid, Heading, Position, Route, Trip};

#[derive(Clone, Copy)]
struct Node {
    cell: u32,
    owed: u8,
    heading: Heading,
    /// The heading of the state that this one came from.
    before: Heading,
}

/// States by their cost so far plus their estimate.
type Open = RadixHeap<Node>;

#[derive(Default)]
pub(crate) struct Weighted {
    open: Open,
    settled: Settled,
    /// The heading of the best ride's last step.
    last_step: Option<Heading>,
}

impl Search for Weighted {
    fn accepts(&self, _: &Grid, _: &Trip) -> Result<(), &'static str> {
        Ok(())
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        self.search_within(job, usize::MAX).ok()?
    }

    fn retrace(&mut self, _: &Grid, trip: &Trip) -> Route {
        let mut next = self.last_step;
        Trail::retrace(trip, |position, colour, _| {
            let owed = detours_owed(trip.rider, colour, position.manhattan(trip.goal));
            next.replace(self.settled.before(self.settled.state(position, owed, next?)))
        })
    }
}

impl Weighted {
    /// The least cost, unless finding it takes more than `budget` states.
    pub(super) fn search_within(
        &mut self,
        job: &mut Job<'_>,
        mut budget: usize,
    ) -> Result<Option<u64>, GaveUp> {
        let Job { grid, trip, keep_trail, .. } = *job;
        let turn_cost = u64::from(trip.rider.turn_cost());
        self.begin(grid, trip, keep_trail);

        let mut best = None;
        while let Some(total) = self.open.next_level() {
            let budget_before = budget;
            while best.is_none_or(|best| total < best) {
                let Some(node) = self.open.pop_level() else { break };
                let position = grid.position(node.cell as usize);
                let state = self.settled.state(position, node.owed.into(), node.heading);
                if !self.settled.insert(state) {
                    continue;
                }
                budget = budget.checked_sub(1).ok_or(GaveUp)?;
                if keep_trail {
                    self.settled.set_before(state, node.before);
                }
                if position != trip.goal || node.owed > 0 {
                    self.expand(grid, trip, node, position, total);
                    continue;
                }
                let cost = total + turn_cost * u64::from(trip.closing_turns(node.heading));
                if best.is_none_or(|best| cost < best) {
                    (best, self.last_step) = (Some(cost), Some(node.heading));
                }
            }
            job.tally.level(|| budget_before - budget);
            if best.is_some_and(|best| best <= total) {
                break;
            }
        }
        Ok(best)
    }

    fn begin(&mut self, grid: &Grid, trip: &Trip, keep_trail: bool) {
        let Trip { start, goal, rider, .. } = *trip;
        self.settled.reset(grid, rider, keep_trail);
        self.open.reset(0);
        let owed = detours_owed(rider, 0, start.manhattan(goal));
        for heading in Heading::ALL {
            let turning = u64::from(trip.opening_turns(heading)) * u64::from(rider.turn_cost());
            let node =
                Node { cell: grid.cell(start) as u32, owed: owed as u8, heading, before: heading };
            self.open
                .push(turning + estimate_facing(rider, ahead(start, goal), heading, owed), node);
        }
    }

    /// Opens the states one step from `node`, whose cost plus estimate is `total`.
    #[inline(always)]
    fn expand(&mut self, grid: &Grid, trip: &Trip, node: Node, position: Position, total: u64) {
        let (rider, owed) = (trip.rider, u32::from(node.owed));
        let ahead = ahead(position, trip.goal);
        let so_far = total - estimate_facing(rider, ahead, node.heading, owed);
        let mut step = |heading: Heading, turns: u64| {
            let cell = (node.cell as usize).wrapping_add_signed(grid.steps()[heading as usize]);
            if !grid.open().get(cell) {
                return;
            }
            let (forward, aside) = (ahead[heading as usize], ahead[heading.right() as usize]);
            let paid = owed.checked_sub(1).unwrap_or(rider.detour_period() - 1);
            let owed = if forward > 0 { owed } else { paid };
            let (down, right) = heading.offset();
            let next = Position::new(
                position.row.wrapping_add_signed(down),
                position.col.wrapping_add_signed(right),
            );
            if !self.settled.contains(self.settled.state(next, owed, heading)) {
                let cost = so_far + turns * u64::from(rider.turn_cost()) + 1;
                let node =
                    Node { cell: cell as u32, owed: owed as u8, heading, before: node.heading };
                self.open.push(cost + estimate(rider, forward - 1, aside, owed), node);
            }
        };
        // Turning back can only pay as a way to change the colour.
        if rider.detour_period() > 1 {
            step(node.heading.reverse(), 2);
        }
        step(node.heading.left(), 1);
        step(node.heading.right(), 1);
        // Last, so that it is the first of its ties to be tried.
        step(node.heading, 0);
    }
}
