//! 256-bit vectors, with the instructions chosen at run time.
//!
//! A [`Kernel`] is written once against [`Simd`] and compiled for each instruction set. Whatever it
//! calls with a vector must be `#[inline(always)]`, or it is compiled without those instructions.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;

use std::ops::{BitAnd, BitOr};

/// 256 bits in memory. The lowest bits of the first word come first in every view of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct Block(pub(crate) [u64; 4]);

impl Block {
    pub(crate) const ZERO: Self = Self([0; 4]);

    /// Sixteen rows of sixteen bits.
    #[inline(always)]
    pub(crate) fn from_rows(rows: [u16; 16]) -> Self {
        let mut words = [0; 4];
        for (word, rows) in words.iter_mut().zip(rows.as_chunks::<4>().0) {
            let [a, b, c, d] = [rows[0], rows[1], rows[2], rows[3]];
            *word = u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48;
        }
        Self(words)
    }

    /// A block in which every byte is `byte`.
    #[inline(always)]
    pub(crate) const fn splat(byte: u8) -> Self {
        Self([u64::from_le_bytes([byte; 8]); 4])
    }

    #[inline(always)]
    pub(crate) fn get(&self, bit: usize) -> bool {
        self.0[bit / 64 % 4] >> (bit % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, bit: usize) {
        self.0[bit / 64 % 4] |= 1 << (bit % 64);
    }

    pub(crate) fn count_ones(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// An instruction set. Holding a value proves that the processor has it.
pub(crate) trait Simd: Copy {
    type Vector: Vector;

    fn load(self, block: &Block) -> Self::Vector;
}

/// A [`Block`] in a register.
pub(crate) trait Vector: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn store(self) -> Block;

    /// The bits of `self` that are not in `other`.
    fn without(self, other: Self) -> Self;

    fn equals(self, other: Self) -> bool;

    // As sixteen rows of sixteen bits.

    /// Two set bits for each row that is not empty, the first row lowest.
    fn occupied_rows(self) -> u32;

    /// Moves the picture by one, and fills the gap from the edge of the block that lies `behind`.
    fn north(self, behind: Self) -> Self;
    fn east(self, behind: Self) -> Self;
    fn south(self, behind: Self) -> Self;
    fn west(self, behind: Self) -> Self;

    // As four words of eight bytes.

    fn min_bytes(self, other: Self) -> Self;
    fn saturating_add_bytes(self, other: Self) -> Self;
    fn saturating_sub_bytes(self, other: Self) -> Self;

    /// 255 where the byte of `self` is at least that of `other`, and 0 elsewhere.
    fn bytes_at_least(self, other: Self) -> Self;

    /// For each byte of `indices`, which must be below 8, that byte of the same word of `self`.
    fn pick_bytes(self, indices: Self) -> Self;

    /// Moves word `i` to `(i + BY) % 4`, for `BY` from 1 to 3.
    fn rotate_words<const BY: usize>(self) -> Self;
}

/// Work that is compiled once for each instruction set.
pub(crate) trait Kernel {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// The instruction set that a solver uses.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

/// The best that the processor has.
impl Default for Isa {
    fn default() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }
}

impl Isa {
    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => portable::Portable.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(kernel),
        }
    }
}
