//! Looking at 32 bytes at once.

use wide::bytemuck::cast;
use wide::i8x16;

/// Bytes in vector registers. A question about them is answered with one bit for each byte, the
/// first byte in the lowest bit.
///
/// Two 16-byte halves need only what every x86-64 and AArch64 processor has, so there is nothing
/// to detect at run time.
#[derive(Clone, Copy)]
pub(crate) struct ByteVector([i8x16; 2]);

impl ByteVector {
    pub(crate) const LEN: usize = 32;

    /// The first bytes of `bytes`, padded with zeros if there are too few.
    #[inline(always)]
    pub(crate) fn load(bytes: &[u8]) -> Self {
        match bytes.first_chunk::<{ Self::LEN }>() {
            Some(&bytes) => Self(cast(bytes)),
            None => Self(cast(padded::<{ Self::LEN }>(bytes))),
        }
    }

    /// Where `byte` is.
    #[inline(always)]
    pub(crate) fn find(self, byte: u8) -> u32 {
        self.ask(|half| half.simd_eq(i8x16::splat(byte as i8)))
    }

    /// Where the bytes are that are not ASCII, or no greater than `byte`.
    #[inline(always)]
    pub(crate) fn find_high_or_up_to(self, byte: u8) -> u32 {
        self.ask(|half| half.simd_lt(i8x16::splat(byte as i8 + 1)))
    }

    #[inline(always)]
    fn ask(self, question: impl Fn(i8x16) -> i8x16) -> u32 {
        let Self([low, high]) = self;
        question(low).to_bitmask() | question(high).to_bitmask() << 16
    }
}

/// Fewer than `N` bytes, and zeros after them.
#[cold]
pub(crate) fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut padded = [0; N];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}
