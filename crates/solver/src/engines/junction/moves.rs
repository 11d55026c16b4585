//! The moves at one node, made by all its labels at once.
//!
//! The labels are one vector: a word for each heading, and in it a byte for each colour.

use super::corridor::{BOUNCES, DEPTHS, IMPOSSIBLE, ZIGZAGS};
use super::link::Link;
use crate::Rider;
use crate::simd::{Block, Simd, Vector};

/// For [`Vector::pick_bytes`]: the indices that add to every colour, by wheel and by the amount.
static ROTATIONS: [[u64; 8]; Rider::MAX_WHEEL as usize + 1] = {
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

pub(super) struct Moves<'a, S: Simd> {
    simd: S,
    links: &'a [Link; 4],
    rotations: &'static [u64; 8],
    /// A word for each heading, unless no detour can change the colour.
    detour_costs: Option<Vector<S>>,
}

impl<'a, S: Simd> Moves<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, links: &'a [Link; 4], rider: Rider) -> Self {
        let mut detour_costs = None;
        if rider.detour_period() > 1 {
            let mut costs = Block::ZERO;
            for (word, link) in costs.0.iter_mut().zip(links) {
                *word = u64::from_le_bytes(link.profile().detours());
            }
            detour_costs = Some(Vector::load(simd, &costs));
        }
        Self { simd, links, rotations: &ROTATIONS[rider.wheel() as usize], detour_costs }
    }

    /// Lets `labels` turn and bounce until nothing changes.
    #[inline(always)]
    pub(super) fn relax_on_node(&self, mut labels: Vector<S>) -> Vector<S> {
        loop {
            let quarter = labels.rotate_words::<1>().min_bytes(labels.rotate_words::<3>());
            let half = labels.rotate_words::<2>();
            let turned = labels
                .min_bytes(quarter.saturating_add_bytes(self.splat(1)))
                .min_bytes(half.saturating_add_bytes(self.splat(2)));
            labels = turned.min_bytes(self.after_one_detour(turned, BOUNCES).rotate_words::<2>());
            if labels.equals(turned) {
                return labels;
            }
        }
    }

    /// Sends `labels` across all four corridors, each with at most one zigzag. `reduced_cost` is what a
    /// corridor adds to a label, plus 1. What arrives at `limit` or above becomes [`IMPOSSIBLE`].
    #[inline(always)]
    pub(super) fn cross(
        &self,
        labels: Vector<S>,
        reduced_cost: impl Fn(&Link) -> u8,
        limit: u8,
    ) -> Block {
        let (mut reduced_costs, mut rotations) = (Block::ZERO, Block::ZERO);
        for (heading, link) in self.links.iter().enumerate() {
            reduced_costs.0[heading] = u64::from_le_bytes([reduced_cost(link); 8]);
            rotations.0[heading] = self.rotations[link.colours()];
        }
        let arriving = labels
            .min_bytes(self.after_one_detour(labels, ZIGZAGS))
            .pick_bytes(Vector::load(self.simd, &rotations))
            .saturating_add_bytes(Vector::load(self.simd, &reduced_costs))
            .saturating_sub_bytes(self.splat(1));
        (arriving | arriving.bytes_at_least(self.splat(limit))).store()
    }

    /// The least labels after exactly one detour of a `kind`, by the heading that it began with.
    #[inline(always)]
    fn after_one_detour(&self, labels: Vector<S>, kind: usize) -> Vector<S> {
        let mut least = self.splat(IMPOSSIBLE);
        let Some(costs) = self.detour_costs else { return least };
        let (two_on, mut rotated) =
            (Vector::load(self.simd, &Block([self.rotations[2]; 4])), labels);
        for depth in 0..DEPTHS {
            rotated = rotated.pick_bytes(two_on);
            let cost = costs.pick_bytes(self.splat((kind + depth) as u8));
            least = least.min_bytes(rotated.saturating_add_bytes(cost));
        }
        least
    }

    #[inline(always)]
    fn splat(&self, byte: u8) -> Vector<S> {
        Vector::load(self.simd, &Block::splat(byte))
    }
}
