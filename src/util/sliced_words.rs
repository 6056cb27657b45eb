//! One 32-bit word from each of 64 blocks, held one bit to a `u64`.

use super::bitslice::{Planes, spread_bit};
use super::words::Arithmetic;
use core::hint::black_box;
use core::ops::BitXor;

/// From the least significant bit.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Sliced(pub [u64; 32]);

impl Sliced {
    /// The little-endian words of a batch, where they lie. Copies of them would take much of a kernel's stack.
    #[allow(unsafe_code)]
    #[inline]
    pub fn words_of<const BYTES: usize, const WORDS: usize>(batch: &mut [Planes; BYTES]) -> &mut [Self; WORDS] {
        const { assert!(BYTES == 4 * WORDS) };
        // SAFETY: both are the same number of `u64`.
        unsafe { &mut *batch.as_mut_ptr().cast() }
    }

    /// From the least significant.
    #[inline]
    pub fn from_bytes(bytes: [Planes; 4]) -> Self {
        Self(*bytes.as_flattened().first_chunk().expect("four bytes have 32 bits"))
    }

    #[inline]
    pub fn bytes(&self) -> &[Planes; 4] {
        self.0.as_chunks().0.first_chunk().expect("32 bits are four bytes")
    }

    #[inline]
    pub fn reverse_bytes(&mut self) {
        self.0.as_chunks_mut::<8>().0.reverse();
    }

    /// The sum, or with `flip` all ones the difference.
    #[inline(never)]
    fn ripple(mut self, other: &Self, flip: u64) -> Self {
        let mut carry = flip;
        for (a, b) in self.0.iter_mut().zip(&other.0) {
            let differs = *a ^ b ^ flip;
            (*a, carry) = (differs ^ carry, *a ^ differs & (*a ^ carry));
        }
        self
    }
}

impl From<u32> for Sliced {
    /// The compiler must not know that each bit's word is all zeros or all ones, or it may branch on it.
    #[inline(never)]
    fn from(word: u32) -> Self {
        black_box(Self(super::table!(|bit| spread_bit(word.into(), bit); 0, 32)))
    }
}

impl BitXor for Sliced {
    type Output = Self;

    #[inline]
    fn bitxor(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a ^= b);
        self
    }
}

impl Arithmetic for Sliced {
    #[inline]
    fn wrapping_add(self, other: Self) -> Self {
        self.ripple(&other, 0)
    }

    #[inline]
    fn wrapping_sub(self, other: Self) -> Self {
        self.ripple(&other, u64::MAX)
    }

    #[inline(never)]
    fn rotate_left_by_secret(mut self, bits: u32) -> Self {
        for step in 0..5 {
            let (rotated, is_taken) = (self.rotate_left(1 << step), black_box(spread_bit(bits.into(), step)));
            self.0.iter_mut().zip(&rotated.0).for_each(|(a, b)| *a ^= (*a ^ b) & is_taken);
        }
        self
    }

    #[inline]
    fn rotate_left(self, bits: u32) -> Self {
        let (mut rotated, bits) = (self, bits as usize % 32);
        rotated.0[bits..].copy_from_slice(&self.0[..32 - bits]);
        rotated.0[..bits].copy_from_slice(&self.0[32 - bits..]);
        rotated
    }
}
