//! The first pass: the graph of junctions, walked as Dijkstra's search spreads from the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::corridor::Profile;
use super::streets::{Spot, Streets};
use crate::Heading;
use crate::bitset::grow_zeroed;
use crate::engines::Job;
use crate::simd::{Kernel, Simd};

pub(super) const GOAL: usize = 0;
pub(super) const START: usize = 1;

/// A corridor, from one of its ends.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// The node at the other end, or [`Link::NOWHERE`].
    far: u32,
    pub(super) cost: u32,
    /// The heading on reaching the other end.
    pub(super) arrival: Heading,
    /// What crossing adds to the colour.
    pub(super) colours: u8,
    pub(super) profile: Profile,
}

impl Link {
    const NOWHERE: u32 = u32::MAX;

    /// The node at the other end, unless this is a wall or a dead end.
    #[inline(always)]
    pub(super) fn far(&self) -> Option<usize> {
        (self.far != Self::NOWHERE).then_some(self.far as usize)
    }
}

/// A junction, the start or the goal.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) spot: Spot,
    /// The least cost to the goal without colours, from the best heading.
    pub(super) distance: u32,
    /// One bit for each axis on which that cost is had. The other axis costs 1 more.
    axes: u8,
    /// One bit for each heading whose corridor has not been walked.
    unwalked: u8,
    pub(super) links: [Link; 4],
}

#[derive(Default)]
pub(super) struct Graph {
    pub(super) streets: Streets,
    /// In the order found.
    pub(super) nodes: Vec<Node>,
    /// The node of each junction. An entry holds only if that node is on that junction, so the
    /// table is never cleared.
    node_of: Vec<u32>,
    /// A distance in the upper half, and a node in the lower.
    heap: BinaryHeap<Reverse<u64>>,
}

/// Settles every node that is at most `slack` further from the goal than the start is. Says
/// whether the start is connected.
pub(super) struct Explore<'a, 'job> {
    pub(super) graph: &'a mut Graph,
    pub(super) job: &'a mut Job<'job>,
    pub(super) slack: u32,
}

impl Kernel for Explore<'_, '_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> bool {
        self.graph.explore(self.job, self.slack)
    }
}

impl Graph {
    #[inline(always)]
    fn explore(&mut self, job: &mut Job<'_>, slack: u32) -> bool {
        let ends = [job.trip.goal, job.trip.start].map(|end| Spot::new(job.grid, end));
        self.streets.set_ends(ends);
        grow_zeroed(&mut self.node_of, self.streets.junction_count());
        self.nodes.clear();
        for end in ends {
            self.add_node(job, end);
        }
        (self.nodes[GOAL].distance, self.nodes[GOAL].axes) = (0, 0b11);
        self.heap.clear();
        self.heap.push(Reverse(GOAL as u64));

        while let Some(Reverse(entry)) = self.heap.pop() {
            let (distance, node) = ((entry >> 32) as u32, entry as u32 as usize);
            if distance > self.nodes[START].distance.saturating_add(slack) {
                break;
            }
            if distance == self.nodes[node].distance {
                job.tally.level(|| 1);
                self.settle(job, node);
            }
        }
        self.nodes[START].distance != u32::MAX
    }

    /// A corridor that is already walked leads to a settled node, so only the others need a look.
    #[inline(always)]
    fn settle(&mut self, job: &Job<'_>, node: usize) {
        while self.nodes[node].unwalked != 0 {
            let Node { spot, distance, axes, unwalked, .. } = self.nodes[node];
            let heading = Heading::from_index(unwalked.trailing_zeros() as usize);
            let (corridor, end, arrival) = self.streets.walk(job.grid, spot, heading);
            let [outward, inward] = corridor.profiles();
            let (cost, colours) =
                (corridor.cost(), (corridor.steps % job.trip.rider.wheel()) as u8);
            let far = self.node_on(job, end);
            self.attach(node, heading, Link { far, cost, arrival, colours, profile: outward });
            if far == Link::NOWHERE {
                continue;
            }
            let back = Link {
                far: node as u32,
                cost,
                arrival: heading.reverse(),
                colours,
                profile: inward,
            };
            self.attach(far as usize, arrival.reverse(), back);

            let distance = distance + u32::from(axes >> heading.axis() & 1 == 0) + cost;
            let reached = &mut self.nodes[far as usize];
            if distance < reached.distance {
                (reached.distance, reached.axes) = (distance, 0);
                self.heap.push(Reverse(u64::from(distance) << 32 | u64::from(far)));
            }
            reached.axes |= u8::from(distance == reached.distance) << arrival.axis();
        }
    }

    #[inline(always)]
    fn attach(&mut self, node: usize, heading: Heading, link: Link) {
        let node = &mut self.nodes[node];
        node.links[heading as usize] = link;
        node.unwalked &= !(1 << heading as u8);
    }

    /// The node on `spot`, which is added if it is new, or [`Link::NOWHERE`] for a dead end.
    #[inline(always)]
    fn node_on(&mut self, job: &Job<'_>, spot: Spot) -> u32 {
        if let Some(end) = [GOAL, START].into_iter().find(|&end| self.nodes[end].spot == spot) {
            return end as u32;
        }
        let Some(junction) = self.streets.junction(spot) else { return Link::NOWHERE };
        if self.nodes.get(self.node_of[junction] as usize).is_none_or(|node| node.spot != spot) {
            self.node_of[junction] = self.add_node(job, spot);
        }
        self.node_of[junction]
    }

    #[inline(always)]
    fn add_node(&mut self, job: &Job<'_>, spot: Spot) -> u32 {
        let mut unwalked = 0;
        for (heading, step) in job.grid.steps().into_iter().enumerate() {
            let neighbour = (spot.cell as usize).wrapping_add_signed(step);
            unwalked |= u8::from(job.grid.open().get(neighbour)) << heading;
        }
        let (arrival, profile) = (Heading::North, Profile::default());
        let wall = Link { far: Link::NOWHERE, cost: 0, arrival, colours: 0, profile };
        self.nodes.push(Node { spot, distance: u32::MAX, axes: 0, unwalked, links: [wall; 4] });
        self.nodes.len() as u32 - 1
    }
}
