//! Turns signs into bit planes: a bit-matrix transposition.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x64, u16x32};

/// A word for each heading and turn, with a bit for each of 64 cells.
pub(super) type SignWords = [[u64; 3]; 4];

/// The signs of 128 cells, as words for the even cells and words for the odd ones.
#[inline(always)]
pub(super) fn transpose<S: Simd>(cells: [u16x32<S>; 4]) -> [SignWords; 2] {
    let [a, b, c, d] = cells;
    let ((even_front, odd_front), (even_back, odd_back)) = (a.deinterleave(b), c.deinterleave(d));
    [words(even_front, even_back), words(odd_front, odd_back)]
}

#[cfg_attr(optimised, inline(always))]
fn words<S: Simd>(front: u16x32<S>, back: u16x32<S>) -> SignWords {
    let simd = front.simd;
    let low = simd.narrow_u16x32(front, back);
    let high = simd.relaxed_narrow_u16x32(front >> 8, back >> 8);
    [turns(low, 0), turns(low, 4), turns(high, 0), turns(high, 4)]
}

/// Three bits of each byte, from `first` on.
#[inline(always)]
fn turns<S: Simd>(bytes: u8x64<S>, first: u32) -> [u64; 3] {
    [gather(bytes, first), gather(bytes, first + 1), gather(bytes, first + 2)]
}

#[cfg_attr(optimised, inline(always))]
fn gather<S: Simd>(bytes: u8x64<S>, bit: u32) -> u64 {
    // Only the top bit of each byte is read, so a shift in wider lanes does no harm.
    let on_top: i8x64<S> = (bytes.bitcast::<u16x32<S>>() << (7 - bit)).bitcast();
    on_top.simd_lt(0).to_bitmask()
}
