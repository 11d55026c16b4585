//! Dijkstra's search on flat arrays, with Dial's ring of buckets in place of a heap. That is its
//! fastest form when moves have small costs.

use std::mem;

use turnwise::{Position, Trip};

use super::floor::Floor;

/// More than any move costs.
const BUCKETS: usize = 256;

/// A state is `square << 5 | colour << 2 | heading`.
pub(crate) struct FlatDijkstra {
    costs: Vec<u32>,
    buckets: [Vec<u32>; BUCKETS],
    queued: usize,
}

impl Default for FlatDijkstra {
    fn default() -> Self {
        Self { costs: Vec::new(), buckets: [const { Vec::new() }; BUCKETS], queued: 0 }
    }
}

impl FlatDijkstra {
    /// The cost of a trip that starts facing north and ends facing any way.
    pub(crate) fn cost<const WHEEL: usize>(&mut self, floor: &Floor, trip: &Trip) -> Option<u64> {
        let (goal, steps) = (floor.square(trip.goal), floor.steps());
        self.begin(4 * WHEEL * floor.open.len());
        self.relax::<WHEEL>((floor.square(trip.start), 0, 0), 0);
        let step = |square: usize, heading: usize| {
            (square.wrapping_add(steps[heading]), floor.step_costs[4 * square + heading])
        };
        self.run::<WHEEL>(trip.rider.turn_cost(), step, goal).map(u64::from)
    }

    /// The cost to the nearest goal, by square and heading.
    pub(crate) fn table(&mut self, floor: &Floor, goals: &[Position], turn_cost: u32) -> Vec<u32> {
        self.begin(4 * floor.open.len());
        for &goal in goals {
            (0..4).for_each(|heading| self.relax::<1>((floor.square(goal), 0, heading), 0));
        }
        let steps = floor.steps();
        let step_back = |square: usize, heading: usize| {
            let behind = square.wrapping_sub(steps[heading]);
            (behind, floor.step_costs[4 * behind + heading])
        };
        self.run::<1>(turn_cost, step_back, usize::MAX);
        mem::take(&mut self.costs)
    }

    fn begin(&mut self, states: usize) {
        self.costs.clear();
        self.costs.resize(states, u32::MAX);
        self.buckets.iter_mut().for_each(Vec::clear);
        self.queued = 0;
    }

    #[inline(always)]
    fn run<const WHEEL: usize>(
        &mut self,
        turn_cost: u32,
        step: impl Fn(usize, usize) -> (usize, u8),
        goal: usize,
    ) -> Option<u32> {
        assert!((1..BUCKETS as u32).contains(&turn_cost), "a turn must fit the ring");
        let (mut level, mut cost) = (Vec::new(), 0);
        while self.queued > 0 {
            mem::swap(&mut level, &mut self.buckets[cost as usize % BUCKETS]);
            self.queued -= level.len();
            for state in level.drain(..).map(|state| state as usize) {
                let (square, colour, heading) = (state >> 5, (state >> 2 & 7) % WHEEL, state & 3);
                if self.costs[(square * WHEEL + colour) * 4 + heading] < cost {
                    continue;
                } else if square == goal && colour == 0 {
                    return Some(cost);
                }
                if let (next, more @ 1..) = step(square, heading) {
                    self.relax::<WHEEL>(
                        (next, (colour + 1) % WHEEL, heading),
                        cost + u32::from(more),
                    );
                }
                self.relax::<WHEEL>((square, colour, heading ^ 1), cost + turn_cost);
                self.relax::<WHEEL>((square, colour, heading ^ 3), cost + turn_cost);
            }
            cost += 1;
        }
        None
    }

    #[inline(always)]
    fn relax<const WHEEL: usize>(
        &mut self,
        (square, colour, heading): (usize, usize, usize),
        cost: u32,
    ) {
        let known = &mut self.costs[(square * WHEEL + colour) * 4 + heading];
        if cost < *known {
            *known = cost;
            self.buckets[cost as usize % BUCKETS]
                .push((square << 5 | colour << 2 | heading) as u32);
            self.queued += 1;
        }
    }
}
