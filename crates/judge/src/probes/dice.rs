//! Seeded choices, made from a generator's raw words so that they are the same everywhere.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub(super) struct Dice(Pcg32);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// A number under `bound`.
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// A seed for a family of mazes.
    pub(super) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A side from 1 to `most`. Each number of bits is as likely as any other, so that small mazes
    /// are many and large ones still come.
    pub(super) fn side(&mut self, most: u32) -> u32 {
        let top = most >> self.below(most.ilog2() + 1);
        top - self.below(top.div_ceil(2))
    }
}
