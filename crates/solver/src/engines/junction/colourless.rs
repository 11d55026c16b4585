//! The first pass: distances without colours, by Dijkstra's search from the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{GOAL, Graph, START};
use super::index::CorridorIndex;
use crate::Heading;
use crate::buffers::grow_filled;
use crate::engines::contract::Job;

/// What the search knows of a node. The default is a node that it has not reached.
#[derive(Clone, Copy, Default)]
struct Mark {
    /// The least cost to the goal from the best heading, inverted so that 0 is unreached.
    nearness: u32,
    /// One bit for each axis on which that cost is had. The other axis costs 1 more.
    axes: u8,
    /// One bit for each heading that leads to a settled node.
    came_by: u8,
}

#[derive(Default)]
pub(super) struct Colourless {
    marks: Vec<Mark>,
    /// Marks from here on are the default.
    reached_end: usize,
    /// A distance in the upper half, and a node in the lower.
    heap: BinaryHeap<Reverse<u64>>,
}

impl Colourless {
    /// `u32::MAX` if the node was not reached.
    #[inline(always)]
    pub(super) fn distance(&self, node: usize) -> u32 {
        !self.marks[node].nearness
    }

    /// Offers `node` a `distance` that is had on `axes`.
    #[inline(always)]
    fn offer(&mut self, node: usize, distance: u32, axes: u8, came_by: u8) {
        let mark = &mut self.marks[node];
        self.reached_end = self.reached_end.max(node + 1);
        if !distance > mark.nearness {
            (mark.nearness, mark.axes) = (!distance, 0);
            self.heap.push(Reverse(u64::from(distance) << 32 | node as u64));
        }
        mark.axes |= if !distance == mark.nearness { axes } else { 0 };
        mark.came_by |= came_by;
    }

    #[inline(always)]
    fn settle(&mut self, graph: &mut Graph, index: &CorridorIndex, job: &Job<'_>, node: usize) {
        let Mark { nearness, axes, came_by } = self.marks[node];
        let mut exits = graph.nodes[node].exits_beyond(came_by);
        while exits != 0 {
            let heading = Heading::from_index(exits.trailing_zeros() as usize);
            exits &= exits - 1;
            let link = graph.link(job.grid, index, job.trip.rider.wheel(), node, heading);
            if let Some(far) = link.far() {
                let distance = !nearness + u32::from(axes >> heading.axis() & 1 == 0) + link.cost();
                self.offer(
                    far,
                    distance,
                    1 << link.arrival().axis(),
                    1 << link.arrival().reverse() as u8,
                );
            }
        }
    }

    /// Settles every node that is at most `slack` further from the goal than the start is. Gives
    /// the start's distance.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        graph: &mut Graph,
        index: &CorridorIndex,
        job: &mut Job<'_>,
        slack: u32,
    ) -> Option<u32> {
        graph.set_ends(job.grid, index, job.trip);
        self.marks[..std::mem::take(&mut self.reached_end)].fill(Mark::default());
        grow_filled(&mut self.marks, index.junction_count() + 2);
        self.heap.clear();
        self.offer(GOAL, 0, 0b11, 0);

        while let Some(Reverse(entry)) = self.heap.pop() {
            let (distance, node) = ((entry >> 32) as u32, entry as u32 as usize);
            if distance > self.distance(START).saturating_add(slack) {
                break;
            }
            if distance == self.distance(node) {
                job.tally.level(|| 1);
                self.settle(graph, index, job, node);
            }
        }
        Some(self.distance(START)).filter(|&distance| distance != u32::MAX)
    }
}
