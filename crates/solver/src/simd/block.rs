//! 256 bits, in memory and in a register, with the operations on bytes that the `junction` engine uses.

use std::ops::{BitAnd, BitOr};

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};

/// 256 bits in memory. The lowest bits of the first word come first in every view of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct Block(pub(crate) [u64; 4]);

impl Block {
    pub(crate) const ZERO: Self = Self([0; 4]);

    /// A block in which every byte is `byte`.
    #[inline(always)]
    pub(crate) const fn splat(byte: u8) -> Self {
        Self([u64::from_le_bytes([byte; 8]); 4])
    }
}

/// A [`Block`] in a register: four words of eight bytes.
#[derive(Clone, Copy)]
pub(crate) struct Vector<S: Simd>(u64x4<S>);

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub(crate) fn load(simd: S, block: &Block) -> Self {
        Self(u64x4::load_array_ref(simd, &block.0))
    }

    #[inline(always)]
    pub(crate) fn store(self) -> Block {
        Block(self.0.to_array())
    }

    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> bool {
        self.bytes().simd_eq(other.bytes()).all_true()
    }

    #[inline(always)]
    fn bytes(self) -> u8x32<S> {
        self.0.bitcast()
    }

    #[inline(always)]
    pub(crate) fn min_bytes(self, other: Self) -> Self {
        Self(self.bytes().min(other.bytes()).bitcast())
    }

    #[inline(always)]
    pub(crate) fn saturating_add_bytes(self, other: Self) -> Self {
        Self(self.bytes().saturating_add(other.bytes()).bitcast())
    }

    #[inline(always)]
    pub(crate) fn saturating_sub_bytes(self, other: Self) -> Self {
        Self(self.bytes().saturating_sub(other.bytes()).bitcast())
    }

    /// 255 where the byte of `self` is at least that of `other`, and 0 elsewhere.
    #[inline(always)]
    pub(crate) fn bytes_at_least(self, other: Self) -> Self {
        Self(self.bytes().simd_ge(other.bytes()).to_vector().bitcast())
    }

    /// For each byte of `indices`, which must be below 8, that byte of the same word of `self`.
    #[inline(always)]
    pub(crate) fn pick_bytes(self, indices: Self) -> Self {
        // A shuffle indexes sixteen bytes, so every second word counts from 8.
        const EIGHTS: u64 = 0x0808_0808_0808_0808;
        let indices = indices | Self::load(self.0.simd, &Block([0, EIGHTS, 0, EIGHTS]));
        Self(self.0.swizzle_dyn_within_blocks(indices.bytes()))
    }

    /// Moves word `i` to `(i + BY) % 4`.
    #[inline(always)]
    pub(crate) fn rotate_words<const BY: usize>(self) -> Self {
        Self(self.0.rotate_elements_right::<BY>())
    }
}

impl<S: Simd> BitAnd for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: Simd> BitOr for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::simd::{Backend, vectorize};

    fn bytes(block: Block) -> [u8; 32] {
        from_fn(|i| block.0[i / 8].to_le_bytes()[i % 8])
    }

    fn check_operations<S: Simd>(simd: S, first: Block, second: Block) {
        let (a, b) = (Vector::load(simd, &first), Vector::load(simd, &second));
        let [w, x, y, z] = first.0;
        assert_eq!((a.equals(a), a.equals(b)), (true, false));

        let (p, q) = (bytes(first), bytes(second));
        assert_eq!(bytes(a.min_bytes(b).store()), from_fn(|i| p[i].min(q[i])));
        assert_eq!(
            bytes(a.saturating_add_bytes(b).store()),
            from_fn(|i| p[i].saturating_add(q[i]))
        );
        assert_eq!(
            bytes(a.saturating_sub_bytes(b).store()),
            from_fn(|i| p[i].saturating_sub(q[i]))
        );
        assert_eq!(bytes(a.bytes_at_least(b).store()), from_fn(|i| 255 * u8::from(p[i] >= q[i])));
        assert_eq!(a.bytes_at_least(a).store(), Block::splat(255));
        let picked = a.pick_bytes(b & Vector::load(simd, &Block::splat(7)));
        assert_eq!(bytes(picked.store()), from_fn(|i| p[i / 8 * 8 + usize::from(q[i] % 8)]));

        assert_eq!(a.rotate_words::<1>().store().0, [z, w, x, y]);
        assert_eq!(a.rotate_words::<2>().store().0, [y, z, w, x]);
        assert_eq!(a.rotate_words::<3>().store().0, [x, y, z, w]);
    }

    #[test]
    fn every_operation_means_what_it_says() {
        let scrambled =
            |n: u64| n.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_pow(3);
        let block = |seed: u64| Block(from_fn(|i| scrambled(4 * seed + i as u64)));
        for seed in 1..200 {
            for backend in Backend::all() {
                vectorize!(backend, |simd| check_operations(simd, block(seed), block(seed + 1000)));
            }
        }
    }
}
