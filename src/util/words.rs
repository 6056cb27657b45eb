//! 32-bit words, and their conversions from and to bytes. There must be four bytes for each word.

use core::array::from_fn;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl};

/// A `u32`, or one from each of several blocks. Rounds that are written over this serve both.
pub(crate) trait Arithmetic: Copy + From<u32> + BitXor<Output = Self> {
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    /// By the low five bits of a count that may be secret.
    fn rotate_left_by_secret(self, bits: u32) -> Self;

    /// By a public count.
    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        self.rotate_left_by_secret(bits)
    }

    #[inline(always)]
    fn rotate_right(self, bits: u32) -> Self {
        self.rotate_left(32 - bits)
    }
}

/// The same with all the logic that an S-box circuit needs.
pub(crate) trait Word:
    Arithmetic + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> + Shl<u32, Output = Self>
{
}

impl Word for u32 {}

impl Arithmetic for u32 {
    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn rotate_left_by_secret(self, bits: u32) -> Self {
        self.rotate_left(bits)
    }
}

#[inline(always)]
pub(crate) fn from_le<const WORDS: usize>(bytes: &[u8]) -> [u32; WORDS] {
    from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]))
}

#[inline(always)]
pub(crate) fn from_be<const WORDS: usize>(bytes: &[u8]) -> [u32; WORDS] {
    from_fn(|index| u32::from_be_bytes(bytes.as_chunks().0[index]))
}

#[inline(always)]
pub(crate) fn to_le<const WORDS: usize, const BYTES: usize>(words: [u32; WORDS]) -> [u8; BYTES] {
    const { assert!(BYTES == 4 * WORDS) };
    let mut bytes = [0; BYTES];
    for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
        *chunk = word.to_le_bytes();
    }
    bytes
}

#[inline(always)]
pub(crate) fn to_be<const WORDS: usize, const BYTES: usize>(words: [u32; WORDS]) -> [u8; BYTES] {
    to_le::<WORDS, BYTES>(from_fn(|index| words[index].swap_bytes()))
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn xor<W: Arithmetic>([a, b, c, d]: [W; 4], other: [u32; 4]) -> [W; 4] {
    [a ^ other[0].into(), b ^ other[1].into(), c ^ other[2].into(), d ^ other[3].into()]
}

/// `bytes`, followed by zeros.
#[inline(always)]
pub(crate) fn padded<const BYTES: usize>(bytes: &[u8]) -> [u8; BYTES] {
    let mut padded = [0; BYTES];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}
