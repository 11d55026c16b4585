//! Vectors in AVX2. This is the crate's only `unsafe` code.
//!
//! No operation here takes a pointer, so the one thing that could go wrong is to run on a processor
//! without AVX2. An [`Avx2`] comes only from [`Avx2::detect`], and a [`Ymm`] only from an `Avx2` or
//! another `Ymm`, so holding either proves that it has been checked.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr};

use super::{Block, Kernel, Simd, Vector};

/// Proof of AVX2, and of the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = [
            is_x86_feature_detected!("avx2"),
            is_x86_feature_detected!("bmi1"),
            is_x86_feature_detected!("bmi2"),
            is_x86_feature_detected!("lzcnt"),
            is_x86_feature_detected!("popcnt"),
        ];
        (present == [true; 5]).then_some(Self(()))
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn run_with_features<K: Kernel>(avx2: Avx2, kernel: K) -> K::Output {
            kernel.run(avx2)
        }
        // SAFETY: `self` exists, so `detect` found every one of these features.
        unsafe { run_with_features(self, kernel) }
    }
}

impl Simd for Avx2 {
    type Vector = Ymm;

    #[inline(always)]
    fn load(self, block: &Block) -> Ymm {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        Ymm(unsafe { transmute::<Block, __m256i>(*block) })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ymm(__m256i);

/// Evaluates AVX2 intrinsics inside a method of [`Ymm`].
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: the method has a `Ymm`, which proves AVX2.
        unsafe { $intrinsics }
    };
}

impl BitAnd for Ymm {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(avx2!(_mm256_and_si256(self.0, other.0)))
    }
}

impl BitOr for Ymm {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(avx2!(_mm256_or_si256(self.0, other.0)))
    }
}

impl Vector for Ymm {
    #[inline(always)]
    fn store(self) -> Block {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        unsafe { transmute::<__m256i, Block>(self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn occupied_rows(self) -> u32 {
        !avx2!(_mm256_movemask_epi8(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()))) as u32
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        avx2!(_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, other.0))) == -1
    }

    #[inline(always)]
    fn north(self, behind: Self) -> Self {
        // Byte shifts stay within each half, so first line up the halves that come next.
        let below = avx2!(_mm256_permute2x128_si256::<0x21>(self.0, behind.0));
        Self(avx2!(_mm256_alignr_epi8::<2>(below, self.0)))
    }

    #[inline(always)]
    fn east(self, behind: Self) -> Self {
        Self(avx2!(_mm256_slli_epi16::<1>(self.0))) | Self(avx2!(_mm256_srli_epi16::<15>(behind.0)))
    }

    #[inline(always)]
    fn south(self, behind: Self) -> Self {
        let above = avx2!(_mm256_permute2x128_si256::<0x21>(behind.0, self.0));
        Self(avx2!(_mm256_alignr_epi8::<14>(self.0, above)))
    }

    #[inline(always)]
    fn west(self, behind: Self) -> Self {
        Self(avx2!(_mm256_srli_epi16::<1>(self.0))) | Self(avx2!(_mm256_slli_epi16::<15>(behind.0)))
    }

    #[inline(always)]
    fn min_bytes(self, other: Self) -> Self {
        Self(avx2!(_mm256_min_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_add_bytes(self, other: Self) -> Self {
        Self(avx2!(_mm256_adds_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn saturating_sub_bytes(self, other: Self) -> Self {
        Self(avx2!(_mm256_subs_epu8(self.0, other.0)))
    }

    #[inline(always)]
    fn bytes_at_least(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi8(self.min_bytes(other).0, other.0)))
    }

    #[inline(always)]
    fn pick_bytes(self, indices: Self) -> Self {
        // The instruction indexes sixteen bytes, so every second word counts from 8.
        const EIGHTS: i64 = 0x0808_0808_0808_0808;
        let indices = indices | Self(avx2!(_mm256_setr_epi64x(0, EIGHTS, 0, EIGHTS)));
        Self(avx2!(_mm256_shuffle_epi8(self.0, indices.0)))
    }

    #[inline(always)]
    fn rotate_words<const BY: usize>(self) -> Self {
        Self(match BY {
            1 => avx2!(_mm256_permute4x64_epi64::<0b10_01_00_11>(self.0)),
            2 => avx2!(_mm256_permute4x64_epi64::<0b01_00_11_10>(self.0)),
            _ => avx2!(_mm256_permute4x64_epi64::<0b00_11_10_01>(self.0)),
        })
    }
}
