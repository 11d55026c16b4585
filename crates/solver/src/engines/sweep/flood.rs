//! A flood fill of a grid that fits in one tile.

use super::field::Field;
use super::plane::Plane;
use crate::Trip;
use crate::engines::GaveUp;
use crate::simd::{Kernel, Simd};

/// Says whether the ends of the trip are connected.
pub(super) struct Flood<'a> {
    pub(super) open: &'a Plane,
    pub(super) trip: &'a Trip,
    /// When to give up. A round goes two steps.
    pub(super) rounds: usize,
}

impl Kernel for Flood<'_> {
    type Output = Result<bool, GaveUp>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let open = Field::load(simd, self.open);
        let (mut wet, goal) = (open.only(self.trip.start), open.only(self.trip.goal));
        for _ in 0..self.rounds {
            let before = wet;
            wet = wet.round(
                #[inline(always)]
                |wet| wet.spread(open),
            );
            if !(wet & goal).is_empty() {
                return Ok(true);
            }
            if wet.is_settled(before) {
                return Ok(false);
            }
        }
        Err(GaveUp)
    }
}
