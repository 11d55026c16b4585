//! A* under all the rules at once: step costs, a wheel, and several starts and goals.
//!
//! A state is a square, the heading of the step that entered it, and a colour. The heuristic is the
//! cost of reaching the goals' bounding box on an endless plane whose steps all have the least
//! cost. It is a true distance in a graph that contains the real one, so it is consistent.
//!
//! A wheel multiplies the states, so it pays to search without one first. The heuristic is then the
//! greater of the two.

use super::settled::Settled;
use crate::engines::bounding_box::BoundingBox;
use crate::engines::contract::MultiJob;
use crate::engines::minplus::{LowerBounds, MinPlus};
use crate::engines::radix_heap::RadixHeap;
use crate::table_query::Direction;
use crate::{Grid, Heading, MultiTrip, Position, Rider, Route};

#[derive(Clone, Copy)]
struct Node {
    at: Position,
    colour: u8,
    heading: Heading,
    /// The heading of the state that this one came from.
    before: Heading,
}

#[derive(Default)]
pub(super) struct General {
    colourless: MinPlus,
    search: AStar,
}

#[derive(Default)]
struct AStar {
    open: RadixHeap<Node>,
    settled: Settled,
    /// The cost of the best ride so far, and its last state.
    best: Option<(u64, Node)>,
}

struct Heuristic<'a> {
    goals: BoundingBox,
    least_step: u64,
    rider: Rider,
    colourless: Option<LowerBounds<'a>>,
    /// With a wheel and one goal, the colour says how many detours are still needed.
    counts_detours: bool,
}

impl Heuristic<'_> {
    #[inline(always)]
    fn of(&self, at: Position, heading: Heading, colour: u8) -> u64 {
        let (mut steps, mut turns) = self.goals.steps_and_turns(at, heading);
        if self.counts_detours {
            let detours = self.rider.detours_needed(steps + u32::from(colour));
            (steps, turns) = (steps + 2 * detours, if detours > 0 { 2 } else { turns });
        }
        let turning = u64::from(turns) * u64::from(self.rider.turn_cost());
        let colourless = self.colourless.as_ref().map_or(0, |bounds| bounds.of(at, heading));
        colourless.max(u64::from(steps) * self.least_step + turning)
    }
}

impl General {
    pub(super) fn has_lower_bounds(grid: &Grid, rider: Rider) -> bool {
        rider.wheel() > 1 && MinPlus::fits(grid)
    }

    pub(super) fn search(&mut self, job: &mut MultiJob<'_>) -> Option<u64> {
        let MultiJob { grid, trip: &MultiTrip { goals, rider, .. }, .. } = *job;
        let mut colourless = None;
        if Self::has_lower_bounds(grid, rider)
            && let Ok(bounds) = self.colourless.lower_bounds(job)
        {
            colourless = Some(bounds?);
        }
        let counts_detours = goals.len() == 1 && rider.wheel() > 1;
        let (goals, least_step) = (BoundingBox::of(goals), grid.least_step().into());
        self.search.run(job, &Heuristic { goals, least_step, rider, colourless, counts_detours })
    }

    pub(super) fn retrace(&self, grid: &Grid, trip: &MultiTrip<'_>) -> Route {
        self.search.retrace(grid, trip)
    }
}

impl AStar {
    fn run(&mut self, job: &mut MultiJob<'_>, heuristic: &Heuristic<'_>) -> Option<u64> {
        let MultiJob { grid, trip, keep_trail, .. } = *job;
        let turn_cost = u64::from(trip.rider.turn_cost());
        self.best = None;
        self.settled.reset(grid, trip.rider.wheel(), keep_trail);
        self.open.reset(0);
        for &at in trip.starts {
            for heading in Heading::ALL {
                let turns = trip.facing.map_or(0, |facing| facing.turns_to(heading));
                let total = u64::from(turns) * turn_cost + heuristic.of(at, heading, 0);
                self.open.push(total, Node { at, colour: 0, heading, before: heading });
            }
        }
        while let Some(total) = self.open.next_level().filter(|&total| self.could_improve(total)) {
            let mut states = 0;
            while let Some(node) = self.open.pop_level().filter(|_| self.could_improve(total)) {
                let state = self.settled.state(node.at, node.colour.into(), node.heading);
                if self.settled.insert(state) {
                    if keep_trail {
                        self.settled.set_before(state, node.before);
                    }
                    self.expand(grid, trip, heuristic, node, total);
                    states += 1;
                }
            }
            job.tally.level(|| states);
        }
        self.best.map(|(cost, _)| cost)
    }

    #[inline(always)]
    fn could_improve(&self, total: u64) -> bool {
        self.best.is_none_or(|(best, _)| total < best)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        grid: &Grid,
        trip: &MultiTrip<'_>,
        heuristic: &Heuristic<'_>,
        node: Node,
        total: u64,
    ) {
        let (before, turn_cost) = (node.heading, u64::from(trip.rider.turn_cost()));
        let to_come = heuristic.of(node.at, before, node.colour);
        if to_come <= turn_cost && node.colour == 0 && trip.goals.binary_search(&node.at).is_ok() {
            let turns = trip.arrive.map_or(0, |arrive| before.turns_to(arrive));
            let cost = total - to_come + u64::from(turns) * turn_cost;
            if self.could_improve(cost) {
                self.best = Some((cost, node));
            }
            return;
        }
        let colour =
            if u32::from(node.colour) + 1 < trip.rider.wheel() { node.colour + 1 } else { 0 };
        let moves = [(before.reverse(), 2), (before.left(), 1), (before.right(), 1), (before, 0)];
        // Turning back can only pay as a way to change the colour.
        for &(heading, turns) in &moves[usize::from(trip.rider.detour_period() == 1)..] {
            if let Some((at, step)) = Direction::Forward.step(grid, node.at, heading)
                && !self.settled.contains(self.settled.state(at, colour.into(), heading))
            {
                let cost = total - to_come + turns * turn_cost + step;
                let total = cost + heuristic.of(at, heading, colour);
                self.open.push(total, Node { at, colour, heading, before });
            }
        }
    }

    fn retrace(&self, grid: &Grid, trip: &MultiTrip<'_>) -> Route {
        let (_, Node { mut at, mut heading, .. }) = self.best.expect("the search found a ride");
        let (mut colour, mut steps) = (0, Vec::new());
        // Beginning on a start is cheaper than riding through it.
        while colour != 0 || trip.starts.binary_search(&at).is_err() {
            steps.push(heading);
            let before = self.settled.before(self.settled.state(at, colour, heading));
            (at, heading) = (at.wrapping_step(heading.reverse()), before);
            colour = colour.checked_sub(1).unwrap_or(trip.rider.wheel() - 1);
        }
        steps.reverse();
        Route::along(grid, at, &steps, [trip.facing, trip.arrive], trip.rider.turn_cost())
    }
}
