//! A* on flat arrays for any turn cost, tuned as far as a scalar search goes.
//!
//! A move is some turns and then a step, and a square keeps one cost for each axis. The heuristic
//! is the exact cost on an empty plane. A move raises cost plus heuristic by one of ten amounts, so
//! a FIFO queue for each amount stays sorted and no heap is needed. Ties go last in, first out.

use std::collections::VecDeque;

use turnwise::Trip;

use super::floor::Floor;

#[derive(Clone, Copy)]
struct Node {
    cost: u32,
    /// The square times four, plus the heading.
    state: u32,
    /// How far the goal lies to the south and to the east.
    south: i32,
    east: i32,
}

impl Node {
    /// The steps to the goal along `HEADING`, negative if it lies behind, and the turns to come.
    #[inline(always)]
    fn outlook<const HEADING: usize>(self) -> (i32, u32) {
        let ahead = [-self.south, self.east, self.south, -self.east][HEADING];
        let aside = [self.east, self.south][HEADING % 2];
        (ahead, if ahead < 0 { 2 } else { u32::from(aside != 0) })
    }
}

pub(crate) struct FlatAStar<'a> {
    floor: &'a Floor,
    turn_cost: u32,
    /// By square and axis. A wall holds 0, which nothing improves.
    costs: Vec<u32>,
    touched: Vec<u32>,
    /// The cost plus heuristic of all in `ties`.
    total: u32,
    ties: Vec<Node>,
    /// By the turns that a move added, and whether it led away from the goal.
    later: [VecDeque<(u32, Node)>; 10],
}

impl<'a> FlatAStar<'a> {
    pub(crate) fn new(floor: &'a Floor, turn_cost: u32) -> Self {
        let costs =
            floor.open.iter().flat_map(|&open| [if open { u32::MAX } else { 0 }; 2]).collect();
        let (touched, ties, later) = Default::default();
        Self { floor, turn_cost, costs, touched, total: 0, ties, later }
    }

    /// The cost of a trip that starts facing north and ends facing any way.
    pub(crate) fn cost(&mut self, trip: &Trip) -> Option<u64> {
        if trip.start == trip.goal {
            return Some(0);
        }
        for index in self.touched.drain(..) {
            self.costs[index as usize] = u32::MAX;
        }
        self.ties.clear();
        self.later.iter_mut().for_each(VecDeque::clear);
        let south = trip.goal.row as i32 - trip.start.row as i32;
        let east = trip.goal.col as i32 - trip.start.col as i32;
        let start = Node { cost: 0, state: 4 * self.floor.square(trip.start) as u32, south, east };
        let (_, to_come) = start.outlook::<0>();
        self.total = south.unsigned_abs() + east.unsigned_abs() + to_come * self.turn_cost;
        self.step::<2>(start, 2, to_come);
        self.expand::<0, 1, 3>(start);
        loop {
            let Some(node) = self.ties.pop() else {
                self.next_level()?;
                continue;
            };
            if self.costs[(node.state / 4 * 2 + node.state % 2) as usize] < node.cost {
                continue;
            }
            match node.state % 4 {
                _ if node.south == 0 && node.east == 0 => return Some(node.cost.into()),
                0 => self.expand::<0, 1, 3>(node),
                1 => self.expand::<1, 2, 0>(node),
                2 => self.expand::<2, 3, 1>(node),
                _ => self.expand::<3, 0, 2>(node),
            }
        }
    }

    #[inline(always)]
    fn expand<const AHEAD: usize, const RIGHT: usize, const LEFT: usize>(&mut self, node: Node) {
        let (_, to_come) = node.outlook::<AHEAD>();
        self.step::<RIGHT>(node, 1, to_come);
        self.step::<LEFT>(node, 1, to_come);
        self.step::<AHEAD>(node, 0, to_come);
    }

    #[inline(always)]
    fn step<const HEADING: usize>(&mut self, from: Node, turns: u32, were_to_come: u32) {
        let square = (from.state as usize / 4).wrapping_add(self.floor.steps()[HEADING]);
        let (index, cost) = (2 * square + HEADING % 2, from.cost + turns * self.turn_cost + 1);
        if cost >= self.costs[index] {
            return;
        }
        self.costs[index] = cost;
        self.touched.push(index as u32);
        let (south, east) =
            (from.south - [-1, 0, 1, 0][HEADING], from.east - [0, 1, 0, -1][HEADING]);
        let node = Node { cost, state: (4 * square + HEADING) as u32, south, east };
        let (ahead, to_come) = node.outlook::<HEADING>();
        let (added, away) = (turns + to_come - were_to_come, u32::from(ahead < 0));
        match added * self.turn_cost + 2 * away {
            0 => self.ties.push(node),
            rise => self.later[(2 * added + away) as usize].push_back((self.total + rise, node)),
        }
    }

    fn next_level(&mut self) -> Option<()> {
        self.total = self.later.iter().filter_map(|queue| Some(queue.front()?.0)).min()?;
        for queue in self.later.iter_mut().rev() {
            while let Some(&(_, node)) = queue.front().filter(|entry| entry.0 == self.total) {
                self.ties.push(node);
                queue.pop_front();
            }
        }
        Some(())
    }
}
