//! A flood fill of a grid that fits in one tile.

use super::field::Field;
use super::plane::Plane;
use crate::Trip;
use crate::engines::contract::GaveUp;
use crate::simd::Simd;

/// Says whether the ends of `trip` are connected, unless that takes over `rounds` of two steps.
#[inline(always)]
pub(super) fn connected<S: Simd>(
    simd: S,
    open: &Plane,
    trip: &Trip,
    rounds: usize,
) -> Result<bool, GaveUp> {
    let open = Field::load(simd, open);
    let (mut reached, goal) = (open.only(trip.start), open.only(trip.goal));
    for _ in 0..rounds {
        let before = reached;
        reached = reached.round(
            #[inline(always)]
            |reached| reached.spread(open),
        );
        if !(reached & goal).is_empty() {
            return Ok(true);
        }
        if reached.is_settled(before) {
            return Ok(false);
        }
    }
    Err(GaveUp)
}
