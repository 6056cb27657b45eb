//! One 32-bit word from each of several blocks.

use super::{Bytes, Sets, Vectors, vectors};
use crate::util::words::{Arithmetic, Word};
use core::arch::aarch64::*;
use core::mem::transmute;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl};

/// Four words to a vector. The vectors are independent, so each hides the others' latency.
#[derive(Clone, Copy)]
pub(crate) struct Words<const SETS: usize>([uint32x4_t; SETS]);

/// The `Words` whose vectors are `$value`, an expression in NEON's intrinsics, for each `$set`.
macro_rules! each_set {
    (|$set:ident| $value:expr) => {
        // SAFETY: kernels are built only for targets with NEON.
        unsafe { Words(vectors!(|$set| $value)) }
    };
}

impl Vectors for uint32x4_t {
    // SAFETY: both are 16 plain bytes.
    const ZERO: Self = unsafe { transmute(Bytes::ZERO) };
}

impl<const SETS: usize> Vectors for Words<SETS> {
    const ZERO: Self = Self(Vectors::ZERO);
}

/// Transposes the words of four vectors.
#[cfg_attr(optimised, inline(always))]
fn transpose(rows: [Bytes; 4]) -> [Bytes; 4] {
    // SAFETY: kernels are built only for targets with NEON, and the casts are between vectors of one size.
    unsafe {
        let [a, b, c, d] = transmute::<[Bytes; 4], [uint32x4_t; 4]>(rows);
        let (uint32x4x2_t(low, high), uint32x4x2_t(next_low, next_high)) = (vzipq_u32(a, c), vzipq_u32(b, d));
        transmute::<[uint32x4x2_t; 2], _>([vzipq_u32(low, next_low), vzipq_u32(high, next_high)])
    }
}

impl<const SETS: usize> Words<SETS> {
    /// The four little-endian words of each block.
    #[cfg_attr(optimised, inline(always))]
    pub fn slice(blocks: Sets<SETS>) -> [Self; 4] {
        let sets: Sets<SETS> = vectors!(|set| transpose(blocks[set]));
        vectors!(|word| each_set!(|set| vreinterpretq_u32_u8(sets[set][word].0)))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn unslice(words: [Self; 4]) -> Sets<SETS> {
        // SAFETY: kernels are built only for targets with NEON.
        vectors!(|set| transpose(vectors!(|word| Bytes(unsafe { vreinterpretq_u8_u32(words[word].0[set]) }))))
    }

    /// The two little-endian words of each block, where a vector has two blocks.
    #[cfg_attr(optimised, inline(always))]
    pub fn slice_pairs(blocks: [[Bytes; 2]; SETS]) -> [Self; 2] {
        // SAFETY: the cast is between vectors of one size.
        let words = |set: usize| unsafe { transmute::<[Bytes; 2], [uint32x4_t; 2]>(blocks[set]) };
        [
            each_set!(|set| vuzp1q_u32(words(set)[0], words(set)[1])),
            each_set!(|set| vuzp2q_u32(words(set)[0], words(set)[1])),
        ]
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn unslice_pairs([first, second]: [Self; 2]) -> [[Bytes; 2]; SETS] {
        // SAFETY: kernels are built only for targets with NEON, and the cast is between vectors of one size.
        vectors!(|set| unsafe { transmute::<uint32x4x2_t, [Bytes; 2]>(vzipq_u32(first.0[set], second.0[set])) })
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn from_lanes(lane: impl Fn(usize) -> u32) -> Self {
        each_set!(|set| vld1q_u32([lane(4 * set), lane(4 * set + 1), lane(4 * set + 2), lane(4 * set + 3)].as_ptr()))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn swap_bytes(self) -> Self {
        each_set!(|set| vreinterpretq_u32_u8(vrev32q_u8(vreinterpretq_u8_u32(self.0[set]))))
    }
}

impl Words<4> {
    /// Each byte of the sixteen words, from the least significant.
    #[cfg_attr(optimised, inline(always))]
    pub fn to_planes(self) -> [Bytes; 4] {
        // SAFETY: kernels are built only for targets with NEON, and the cast is between vectors of one size.
        unsafe {
            let [a, b, c, d] = transmute::<[uint32x4_t; 4], [uint8x16_t; 4]>(self.0);
            let (uint8x16x2_t(even, odd), uint8x16x2_t(next_even, next_odd)) = (vuzpq_u8(a, b), vuzpq_u8(c, d));
            let (uint8x16x2_t(a, c), uint8x16x2_t(b, d)) = (vuzpq_u8(even, next_even), vuzpq_u8(odd, next_odd));
            [Bytes(a), Bytes(b), Bytes(c), Bytes(d)]
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn from_planes([a, b, c, d]: [Bytes; 4]) -> Self {
        // SAFETY: as in `to_planes`.
        unsafe {
            let (uint8x16x2_t(even, next_even), uint8x16x2_t(odd, next_odd)) = (vzipq_u8(a.0, c.0), vzipq_u8(b.0, d.0));
            Self(transmute::<[uint8x16x2_t; 2], [uint32x4_t; 4]>([vzipq_u8(even, odd), vzipq_u8(next_even, next_odd)]))
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn to_array(self) -> [u32; 16] {
        // SAFETY: both are 64 plain bytes.
        unsafe { transmute(self.0) }
    }
}

macro_rules! operators {
    ($($Trait:ident $method:ident $intrinsic:ident),+) => {$(
        impl<const SETS: usize> $Trait for Words<SETS> {
            type Output = Self;

            #[cfg_attr(optimised, inline(always))]
            fn $method(self, other: Self) -> Self {
                each_set!(|set| $intrinsic(self.0[set], other.0[set]))
            }
        }
    )+};
}

operators!(BitAnd bitand vandq_u32, BitOr bitor vorrq_u32, BitXor bitxor veorq_u32);

impl<const SETS: usize> Not for Words<SETS> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn not(self) -> Self {
        each_set!(|set| vmvnq_u32(self.0[set]))
    }
}

impl<const SETS: usize> Shl<u32> for Words<SETS> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn shl(self, bits: u32) -> Self {
        each_set!(|set| vshlq_u32(self.0[set], vdupq_n_s32(bits.cast_signed())))
    }
}

impl<const SETS: usize> From<u32> for Words<SETS> {
    #[cfg_attr(optimised, inline(always))]
    fn from(word: u32) -> Self {
        each_set!(|_set| vdupq_n_u32(word))
    }
}

// SAFETY: both are 16 plain bytes.
const ROTATE_BY_A_BYTE: uint8x16_t = unsafe { transmute([3_u8, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14]) };

/// The instructions have their counts in their encoding. The optimiser keeps only the arm that is used.
#[inline]
#[target_feature(enable = "neon")]
fn rotate_left(x: uint32x4_t, bits: u32) -> uint32x4_t {
    macro_rules! by_any_of {
        ($($bits:literal)+) => {
            match bits % 32 {
                // More of a core's pipes can add than can shift.
                1 => insert_right::<31>(vaddq_u32(x, x), x),
                8 => vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(x), ROTATE_BY_A_BYTE)),
                16 => vreinterpretq_u32_u16(vrev32q_u16(vreinterpretq_u16_u32(x))),
                $($bits => insert_right::<{ 32 - $bits }>(vshlq_n_u32::<$bits>(x), x),)+
                _ => x,
            }
        };
    }
    by_any_of!(2 3 4 5 6 7 9 10 11 12 13 14 15 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
}

/// SRI. In a rotation LLVM turns its intrinsic into USRA, which takes twice as long. Without `pure`, rotations also stay
/// in their order, which spares Salsa most of its spills.
#[inline(always)]
fn insert_right<const BITS: i32>(mut high: uint32x4_t, low: uint32x4_t) -> uint32x4_t {
    // SAFETY: kernels are built only for targets with NEON.
    unsafe {
        core::arch::asm!(
            "sri {:v}.4s, {:v}.4s, {}", inout(vreg) high, in(vreg) low, const BITS,
            options(nomem, nostack, preserves_flags),
        );
    }
    high
}

impl<const SETS: usize> Word for Words<SETS> {}

impl<const SETS: usize> Arithmetic for Words<SETS> {
    #[cfg_attr(optimised, inline(always))]
    fn wrapping_add(self, other: Self) -> Self {
        each_set!(|set| vaddq_u32(self.0[set], other.0[set]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn wrapping_sub(self, other: Self) -> Self {
        each_set!(|set| vsubq_u32(self.0[set], other.0[set]))
    }

    /// A negative count shifts right.
    #[cfg_attr(optimised, inline(always))]
    fn rotate_left_by_secret(self, bits: u32) -> Self {
        self << (bits % 32) | self << (bits % 32).wrapping_sub(32)
    }

    #[cfg_attr(optimised, inline(always))]
    fn rotate_left(self, bits: u32) -> Self {
        each_set!(|set| rotate_left(self.0[set], bits))
    }
}
