//! A* search, for any rules. This file has the search between two squares when every step costs 1.
//!
//! A state is a square, the heading of the step that entered it, and the detours that the wheel
//! still needs. A move is some turns and then a step. The heuristic knows about turns and colours,
//! so on clear ground the search goes straight to the goal.
//!
//! It uses partial expansion: it follows straight successors of equal f, and defers the turning
//! ones, which often are never needed.

mod general;
mod heuristic;
mod settled;
mod table;

use self::general::General;
use self::heuristic::{ahead, heuristic, heuristic_facing};
use self::settled::Settled;
use super::contract::{GaveUp, Job, MultiJob, MultiSearch, Search, TableSearch, TripSearch};
use super::radix_heap::RadixHeap;
use super::rules::Rules;
use crate::route::Trail;
use crate::{Grid, Heading, MultiTrip, Position, Route, Trip};

#[derive(Clone, Copy)]
struct Node {
    cell: u32,
    detours: u8,
    heading: Heading,
    /// The heading of the state that this one came from.
    before: Heading,
    /// If not 0, this state and those straight behind it, this many in all, are settled but have
    /// not yet tried to turn.
    unturned: u8,
}

impl Node {
    #[inline(always)]
    fn new(cell: usize, detours: u32, heading: Heading, before: Heading) -> Self {
        Self { cell: cell as u32, detours: detours as u8, heading, before, unturned: 0 }
    }
}

/// States by their cost so far plus their heuristic.
type Open = RadixHeap<Node>;

#[derive(Default)]
pub(crate) struct Weighted {
    open: Open,
    settled: Settled,
    /// The cost of the best ride so far, and the heading of its last step.
    best: Option<(u64, Heading)>,
    general: Option<Box<General>>,
    /// Whether that one had the last trip.
    handed_over: bool,
}

impl Search for Weighted {
    fn trips(&mut self) -> Option<&mut dyn TripSearch> {
        Some(self)
    }

    fn multi_trips(&mut self) -> Option<&mut dyn MultiSearch> {
        Some(self)
    }

    fn tables(&mut self) -> Option<&mut dyn TableSearch> {
        Some(self)
    }
}

impl TripSearch for Weighted {
    fn supports(&self) -> Rules {
        Rules::TURN_COST | Rules::WHEEL | Rules::STEP_COSTS
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        if !job.grid.has_step_costs() {
            self.begin(job);
            if let Ok(cost) = self.go_on(job, budget(job)) {
                return cost;
            }
        }
        self.handed_over = true;
        job.as_multi(|job| MultiSearch::search(self, job))
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        if self.handed_over {
            return MultiSearch::retrace(self, grid, &MultiTrip::of(trip));
        }
        let mut next = self.best.map(|(_, last_step)| last_step);
        Trail::retrace(grid, trip, |position, colour, _| {
            let detours = trip.rider.detours_needed(colour + position.manhattan(trip.goal));
            next.replace(self.settled.before(self.settled.state(position, detours, next?)))
        })
    }
}

impl MultiSearch for Weighted {
    fn supports(&self) -> Rules {
        TripSearch::supports(self)
    }

    fn search(&mut self, job: &mut MultiJob<'_>) -> Option<u64> {
        self.general.get_or_insert_default().search(job)
    }

    fn retrace(&mut self, grid: &Grid, trip: &MultiTrip<'_>) -> Route {
        self.general.as_ref().expect("it has searched").retrace(grid, trip)
    }
}

impl Weighted {
    /// The least cost, unless finding it takes over `budget` more expansions.
    pub(super) fn go_on(
        &mut self,
        job: &mut Job<'_>,
        mut budget: usize,
    ) -> Result<Option<u64>, GaveUp> {
        while let Some(total) = self.open.next_level().filter(|&total| self.could_improve(total)) {
            let mut states = 0;
            while budget > 0 && self.could_improve(total) {
                let Some(node) = self.open.pop_level() else { break };
                let settled = self.visit(job, node, total);
                states += settled;
                budget -= usize::from(settled > 0 || node.unturned > 0);
            }
            job.tally.level(|| states);
            if budget == 0 {
                return Err(GaveUp);
            }
        }
        Ok(self.best.map(|(cost, _)| cost))
    }

    #[inline(always)]
    fn could_improve(&self, total: u64) -> bool {
        self.best.is_none_or(|(best, _)| total < best)
    }

    /// Deals with a node from the heap, and returns the number of states that this settled.
    #[inline(always)]
    fn visit(&mut self, job: &Job<'_>, mut node: Node, total: u64) -> usize {
        let Job { grid, trip, keep_trail, .. } = *job;
        let mut position = grid.position(node.cell as usize);
        let (settled, behind) = if node.unturned > 0 {
            (0, node.unturned - 1)
        } else if self.settle(position, node, keep_trail) {
            let steps = self.follow_straight(job, &mut node, &mut position);
            (1 + usize::from(steps), steps)
        } else {
            return 0;
        };
        self.defer_turns(grid, node, behind, total);

        if position != trip.goal || node.detours > 0 {
            self.expand(grid, trip, node, position, total);
        } else {
            let closing =
                u64::from(trip.closing_turns(node.heading)) * u64::from(trip.rider.turn_cost());
            if self.could_improve(total + closing) {
                self.best = Some((total + closing, node.heading));
            }
        }
        settled
    }

    pub(super) fn begin(&mut self, job: &Job<'_>) {
        let Job { grid, trip, keep_trail, .. } = *job;
        let Trip { start, goal, rider, .. } = *trip;
        (self.best, self.handed_over) = (None, false);
        self.settled.reset(grid, rider.detour_period(), keep_trail);
        self.open.reset(0);
        let detours = rider.detours_needed(start.manhattan(goal));
        for heading in Heading::ALL {
            let turning = u64::from(trip.opening_turns(heading)) * u64::from(rider.turn_cost());
            let total = turning + heuristic_facing(rider, ahead(start, goal), heading, detours);
            self.open.push(total, Node::new(grid.cell(start), detours, heading, heading));
        }
    }

    /// Says whether `node`, which is on `position`, is new.
    #[inline(always)]
    fn settle(&mut self, position: Position, node: Node, keep_trail: bool) -> bool {
        let state = self.settled.state(position, node.detours.into(), node.heading);
        let new = self.settled.insert(state);
        if keep_trail && new {
            self.settled.set_before(state, node.before);
        }
        new
    }

    /// Moves `node` straight towards the goal, which leaves its total as it is, and settles each
    /// state on the way. Returns the number of steps.
    #[inline(always)]
    fn follow_straight(&mut self, job: &Job<'_>, node: &mut Node, position: &mut Position) -> u8 {
        let Job { grid, trip, keep_trail, .. } = *job;
        let most =
            ahead(*position, trip.goal)[node.heading as usize].clamp(0, u8::MAX.into()) as u8;
        let step = grid.steps()[node.heading as usize];
        for steps in 0..most {
            let cell = (node.cell as usize).wrapping_add_signed(step);
            let (next, landing) = (
                Node::new(cell, node.detours.into(), node.heading, node.heading),
                position.wrapping_step(node.heading),
            );
            if !grid.open().get(cell) || !self.settle(landing, next, keep_trail) {
                return steps;
            }
            (*node, *position) = (next, landing);
        }
        most
    }

    /// Leaves for later the turns of the `count` states straight behind `node`.
    #[inline(always)]
    fn defer_turns(&mut self, grid: &Grid, node: Node, count: u8, total: u64) {
        if count > 0 {
            let cell = node.cell.wrapping_add_signed(-grid.steps()[node.heading as usize] as i32);
            self.open.push(total, Node { cell, unturned: count, ..node });
        }
    }

    /// Opens the states one step from `node`, whose cost plus heuristic is `total`.
    #[inline(always)]
    fn expand(&mut self, grid: &Grid, trip: &Trip, node: Node, position: Position, total: u64) {
        let (rider, detours) = (trip.rider, u32::from(node.detours));
        let ahead = ahead(position, trip.goal);
        let so_far = total - heuristic_facing(rider, ahead, node.heading, detours);
        let mut step = |heading: Heading, turns: u64| {
            let cell = (node.cell as usize).wrapping_add_signed(grid.steps()[heading as usize]);
            if !grid.open().get(cell) {
                return;
            }
            let (forward, aside) = (ahead[heading as usize], ahead[heading.right() as usize]);
            let fewer = detours.checked_sub(1).unwrap_or(rider.detour_period() - 1);
            let detours = if forward > 0 { detours } else { fewer };
            if !self.settled.contains(self.settled.state(
                position.wrapping_step(heading),
                detours,
                heading,
            )) {
                let cost = so_far + turns * u64::from(rider.turn_cost()) + 1;
                let total = cost + heuristic(rider, forward - 1, aside, detours);
                self.open.push(total, Node::new(cell, detours, heading, node.heading));
            }
        };
        // Turning back can only pay as a way to change the colour.
        if rider.detour_period() > 1 {
            step(node.heading.reverse(), 2);
        }
        step(node.heading.left(), 1);
        step(node.heading.right(), 1);
        // Last, so that it is the first of its ties to be tried.
        if node.unturned == 0 {
            step(node.heading, 0);
        }
    }
}

/// The expansions after which a better heuristic is worth its price, if there is one to be had.
fn budget(job: &Job<'_>) -> usize {
    const LEAST: usize = 64;
    let steps = job.trip.start.manhattan(job.trip.goal) as usize;
    if General::has_lower_bounds(job.grid, job.trip.rider) { LEAST + steps } else { usize::MAX }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stats;
    use crate::simd::Backend;
    use crate::stats::Tally;

    #[test]
    fn a_full_search_spends_one_expansion_on_each_state() {
        let grid = Grid::from_fn(9, 9, |at| at.col != 7).unwrap();
        let trip = Trip::new(Position::new(0, 0), Position::new(8, 8));
        let tally = &mut Tally(Some(Stats::default()));
        let mut job =
            Job { grid: &grid, trip: &trip, keep_trail: false, isa: Backend::portable(), tally };
        let mut search = Weighted::default();
        search.begin(&job);
        let mut expansions = 0;
        while search.go_on(&mut job, 1).is_err() {
            expansions += 1;
        }
        // Each way along 110 pairs of neighbours, and the two headings that no step gives the start.
        assert_eq!((expansions, job.tally.0.unwrap().states), (222, 222));
    }
}
