//! The second pass: colours, carried from the start through the nodes that can still matter.
//!
//! A label is the time of a state, plus its node's distance to the goal, minus the start's. That is
//! about the time wasted so far, so it fits a byte, and all the labels of a node fit one vector:
//! a word for each heading, a byte for each colour.

use std::collections::BinaryHeap;

use super::colourless::Colourless;
use super::corridor::{DEPTHS, IMPOSSIBLE};
use super::graph::{GOAL, Link, Node, START};
use crate::buffers::{clear_with_room, grow_zeroed};
use crate::engines::Job;
use crate::geometry::Headings;
use crate::simd::{Block, Kernel, Simd, Vector};
use crate::{Heading, Rider};

/// Added to every label. A node's distance leaves out a turn on it, so a ride can seem to gain 1.
const BIAS: u8 = 1;

const UNREACHED: Block = Block::splat(IMPOSSIBLE);

const OTHER_HEADINGS: [Block; 4] = [
    Block([0, !0, !0, !0]),
    Block([!0, 0, !0, !0]),
    Block([!0, !0, 0, !0]),
    Block([!0, !0, !0, 0]),
];

/// For [`Vector::pick_bytes`]: the indices that add to every colour, by wheel and by the amount.
const ROTATIONS: [[u64; 8]; Rider::MAX_WHEEL as usize + 1] = {
    let mut table = [[0; 8]; Rider::MAX_WHEEL as usize + 1];
    let mut entry = 64;
    while entry < table.len() * 64 {
        let (wheel, amount, colour) = (entry / 64, entry / 8 % 8, entry % 8);
        let from = if colour < wheel { (colour + 8 * wheel - amount) % wheel } else { colour };
        table[wheel][amount] |= (from as u64) << (8 * colour);
        entry += 1;
    }
    table
};

#[derive(Default)]
pub(super) struct Labels {
    /// Each node's index into `held` and `holders`. Most are never reached, and share index 0.
    entry_of: Vec<u32>,
    held: Vec<Block>,
    /// The node, and whether it is in `changed`.
    holders: Vec<(u32, bool)>,
    /// A distance in the upper half, and a node in the lower. The furthest comes out first, so
    /// that a node tends to hear from all before it.
    changed: BinaryHeap<u64>,
}

/// Gives the time that the best ride takes beyond the start's distance, if that is at most `slack`.
pub(super) struct Spread<'a, 'job> {
    pub(super) labels: &'a mut Labels,
    pub(super) job: &'a mut Job<'job>,
    pub(super) nodes: &'a [Node],
    pub(super) colourless: &'a Colourless,
    pub(super) slack: u32,
}

impl Kernel for Spread<'_, '_> {
    type Output = Option<u32>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Option<u32> {
        let Self { labels: store, job, nodes, colourless, slack } = self;
        let rider = job.trip.rider;
        let rotations = &ROTATIONS[rider.wheel() as usize];
        store.reset(nodes.len());
        for heading in Headings::matching(job.trip.facing).iter() {
            store.deliver(simd, colourless, START, heading, u64::MAX << 8 | u64::from(BIAS));
        }

        let too_late = slack as u8 + BIAS + 1;
        let mut best = too_late;
        while let Some(entry) = store.changed.pop() {
            let node = entry as u32 as usize;
            let entry = store.entry_of[node] as usize;
            store.holders[entry].1 = false;
            let (links, distance) = (&nodes[node].links, colourless.distance(node));
            let mut labels = turn(simd, simd.load(&store.held[entry]));
            let detours = Detours::new(simd, links, rider);
            if rider.detour_period() > 1 {
                labels = detours.bounce(labels);
            }
            store.held[entry] = labels.store();
            job.tally.level(|| count_below(labels.store(), best));
            if node == GOAL {
                for heading in Headings::matching(job.trip.arrive).iter() {
                    best = best.min(store.get(GOAL, heading, 0));
                }
            }
            if rider.detour_period() > 1 {
                labels = labels.min_bytes(detours.cheapest(labels, DEPTHS));
            }

            // Cross all four corridors at once.
            let (mut wasted, mut rotation) = (UNREACHED, Block::ZERO);
            for (heading, link) in links.iter().enumerate() {
                let beyond = colourless.distance(link.far().unwrap_or(node));
                let waste = link.far().map_or(u32::MAX, |_| link.cost + beyond + 1 - distance);
                wasted.0[heading] = Block::splat(waste.min(IMPOSSIBLE.into()) as u8).0[0];
                rotation.0[heading] = rotations[usize::from(link.colours % 8)];
            }
            labels =
                labels.pick_bytes(simd.load(&rotation)).saturating_add_bytes(simd.load(&wasted));
            labels = labels.saturating_sub_bytes(simd.load(&Block::splat(1)));
            labels = labels | labels.bytes_at_least(simd.load(&Block::splat(best)));
            for (link, arriving) in links.iter().zip(labels.store().0) {
                if arriving != u64::MAX {
                    let far = link.far().expect("labels cross only real corridors");
                    store.deliver(simd, colourless, far, link.arrival, arriving);
                }
            }
        }
        (best < too_late).then(|| u32::from(best - BIAS))
    }
}

impl Labels {
    #[inline]
    pub(super) fn get(&self, node: usize, heading: Heading, colour: u32) -> u8 {
        self.held[self.entry_of[node] as usize].0[heading as usize].to_le_bytes()[colour as usize]
    }

    #[inline(always)]
    fn reset(&mut self, nodes: usize) {
        for (node, _) in self.holders.drain(..) {
            self.entry_of[node as usize] = 0;
        }
        grow_zeroed(&mut self.entry_of, nodes);
        clear_with_room(&mut self.held, nodes + 1);
        self.held.push(UNREACHED);
        self.holders.push((0, false));
    }

    /// Offers `node` the labels `arriving` for one heading.
    #[inline(always)]
    fn deliver<S: Simd>(
        &mut self,
        simd: S,
        colourless: &Colourless,
        node: usize,
        heading: Heading,
        arriving: u64,
    ) {
        if self.entry_of[node] == 0 {
            self.entry_of[node] = self.held.len() as u32;
            self.held.push(UNREACHED);
            self.holders.push((node as u32, false));
        }
        let entry = self.entry_of[node] as usize;
        let held = simd.load(&self.held[entry]);
        let offer = simd.load(&Block([arriving; 4])) | simd.load(&OTHER_HEADINGS[heading as usize]);
        let least = held.min_bytes(offer);
        self.held[entry] = least.store();
        if !least.equals(held) && !std::mem::replace(&mut self.holders[entry].1, true) {
            self.changed.push(u64::from(colourless.distance(node)) << 32 | node as u64);
        }
    }
}

/// Lets every state turn, once or twice.
#[inline(always)]
fn turn<S: Simd>(simd: S, labels: S::Vector) -> S::Vector {
    let quarter = labels.rotate_words::<1>().min_bytes(labels.rotate_words::<3>());
    let quarter = quarter.saturating_add_bytes(simd.load(&Block::splat(1)));
    let half = labels.rotate_words::<2>().saturating_add_bytes(simd.load(&Block::splat(2)));
    labels.min_bytes(quarter).min_bytes(half)
}

fn count_below(labels: Block, limit: u8) -> usize {
    labels.0.into_iter().flat_map(u64::to_le_bytes).filter(|&label| label < limit).count()
}

/// The detours of one node's corridors.
struct Detours<S: Simd> {
    simd: S,
    /// A word for each heading: the costs of its bounces, then those of its zigzags.
    costs: S::Vector,
    rotations: &'static [u64; 8],
}

impl<S: Simd> Detours<S> {
    #[inline(always)]
    fn new(simd: S, links: &[Link; 4], rider: Rider) -> Self {
        let mut costs = Block::ZERO;
        for (word, link) in costs.0.iter_mut().zip(links) {
            let (bounces, zigzags) = (link.profile.bounces(), link.profile.zigzags());
            *word = u64::from(u32::from_le_bytes(bounces))
                | u64::from(u32::from_le_bytes(zigzags)) << 32;
        }
        Self { simd, costs: simd.load(&costs), rotations: &ROTATIONS[rider.wheel() as usize] }
    }

    /// The labels after exactly one detour, out of those whose costs begin at byte `first`.
    #[inline(always)]
    fn cheapest(&self, labels: S::Vector, first: usize) -> S::Vector {
        let two_on = self.simd.load(&Block([self.rotations[2]; 4]));
        let (mut rotated, mut least) = (labels, self.simd.load(&UNREACHED));
        for byte in first..first + DEPTHS {
            rotated = rotated.pick_bytes(two_on);
            let cost = self.costs.pick_bytes(self.simd.load(&Block::splat(byte as u8)));
            least = least.min_bytes(rotated.saturating_add_bytes(cost));
        }
        least
    }

    /// Lets `labels`, which have turned, bounce and turn until nothing changes.
    #[inline(always)]
    fn bounce(&self, mut labels: S::Vector) -> S::Vector {
        loop {
            let bounced = labels.min_bytes(self.cheapest(labels, 0).rotate_words::<2>());
            if bounced.equals(labels) {
                return labels;
            }
            labels = turn(self.simd, bounced);
        }
    }
}
