//! Keeps heavy batches from running side by side.

use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex};

use super::{lock, lock_when};

/// The weight that may be in work at once: two grids of 4096 x 4096. A heavier batch runs alone.
const LIMIT: u64 = 36_000_000;

/// How many threads can each keep their buffers between batches of this weight.
pub(crate) fn side_by_side(weight: u64) -> NonZeroUsize {
    NonZeroUsize::new((LIMIT / weight.max(1)) as usize).unwrap_or(NonZeroUsize::MIN)
}

#[derive(Default)]
pub(super) struct Budget {
    in_use: Mutex<u64>,
    released: Condvar,
}

/// A part of the [`Budget`], given back on drop.
pub(super) struct Claim<'a> {
    budget: &'a Budget,
    weight: u64,
}

impl Budget {
    /// Waits until there is room for `weight`.
    pub(super) fn claim(&self, weight: u64) -> Claim<'_> {
        let fits = |&in_use: &u64| in_use == 0 || in_use + weight <= LIMIT;
        *lock_when(&self.in_use, &self.released, fits) += weight;
        Claim { budget: self, weight }
    }
}

impl Claim<'_> {
    /// Whether the budget would be broken if each of `threads` kept buffers of this size.
    pub(super) fn exceeds_share(&self, threads: usize) -> bool {
        self.weight > LIMIT / threads as u64
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        *lock(&self.budget.in_use) -= self.weight;
        self.budget.released.notify_one();
    }
}
