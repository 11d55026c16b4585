//! Vectors in plain Rust, for every processor.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr};

use super::{Block, Kernel, Simd, Vector};

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Portable {
    #[inline(never)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

impl Simd for Portable {
    type Vector = Words;

    #[inline(always)]
    fn load(self, block: &Block) -> Words {
        Words(block.0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Words([u64; 4]);

/// The first and the last column of the four rows in a word.
const WEST_EDGE: u64 = 0x0001_0001_0001_0001;
const EAST_EDGE: u64 = WEST_EDGE << 15;

impl Words {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|i| combine(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn zip_bytes(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        self.zip(other, |a, b| {
            let (a, b) = (a.to_le_bytes(), b.to_le_bytes());
            u64::from_le_bytes(from_fn(|i| combine(a[i], b[i])))
        })
    }
}

impl BitAnd for Words {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Words {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Vector for Words {
    #[inline(always)]
    fn store(self) -> Block {
        Block(self.0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn occupied_rows(self) -> u32 {
        let is_occupied = |row: usize| (self.0[row / 4] >> (16 * (row % 4))) as u16 != 0;
        (0..16).map(|row| (0b11 * u32::from(is_occupied(row))) << (2 * row)).sum()
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self.0 == other.0
    }

    #[inline(always)]
    fn north(self, behind: Self) -> Self {
        let [_, b, c, d] = self.0;
        self.zip(Self([b, c, d, behind.0[0]]), |word, below| word >> 16 | below << 48)
    }

    #[inline(always)]
    fn east(self, behind: Self) -> Self {
        self.zip(behind, |word, behind| (word & !EAST_EDGE) << 1 | (behind & EAST_EDGE) >> 15)
    }

    #[inline(always)]
    fn south(self, behind: Self) -> Self {
        let [a, b, c, _] = self.0;
        self.zip(Self([behind.0[3], a, b, c]), |word, above| word << 16 | above >> 48)
    }

    #[inline(always)]
    fn west(self, behind: Self) -> Self {
        self.zip(behind, |word, behind| (word & !WEST_EDGE) >> 1 | (behind & WEST_EDGE) << 15)
    }

    #[inline(always)]
    fn min_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, u8::min)
    }

    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, u8::saturating_add)
    }

    #[inline(always)]
    fn saturating_sub_bytes(self, other: Self) -> Self {
        self.zip_bytes(other, u8::saturating_sub)
    }

    #[inline(always)]
    fn bytes_at_least(self, other: Self) -> Self {
        self.zip_bytes(other, |a, b| if a >= b { u8::MAX } else { 0 })
    }

    #[inline(always)]
    fn pick_bytes(self, indices: Self) -> Self {
        self.zip(indices, |word, indices| {
            let (bytes, indices) = (word.to_le_bytes(), indices.to_le_bytes());
            u64::from_le_bytes(from_fn(|i| bytes[usize::from(indices[i] % 8)]))
        })
    }

    #[inline(always)]
    fn rotate_words<const BY: usize>(self) -> Self {
        Self(from_fn(|i| self.0[(i + 4 - BY) % 4]))
    }
}
