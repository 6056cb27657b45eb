//! A vector of sixteen bytes.

use crate::util::gf256::NibbleTables;
use core::arch::aarch64::*;
use core::mem::transmute;
use core::ops::{BitAnd, BitOr, BitXor, BitXorAssign};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Bytes(pub uint8x16_t);

/// Methods that are one intrinsic on `self` and the other vectors.
macro_rules! intrinsics {
    ($($(#[$meta:meta])* $vis:vis fn $name:ident($($other:ident),*) = $intrinsic:expr;)+) => {$(
        $(#[$meta])*
        #[cfg_attr(optimised, inline(always))]
        $vis fn $name(self $(, $other: Self)*) -> Self {
            // SAFETY: kernels are built only for targets with NEON.
            Self(unsafe { $intrinsic(self.0 $(, $other.0)*) })
        }
    )+};
}

impl super::Vectors for Bytes {
    const ZERO: Self = Self::ZERO;
}

impl Bytes {
    pub const ZERO: Self = Self::new([0; 16]);

    #[cfg_attr(optimised, inline(always))]
    pub const fn new(bytes: [u8; 16]) -> Self {
        // SAFETY: both are 16 plain bytes.
        unsafe { transmute(bytes) }
    }

    #[cfg_attr(optimised, inline(always))]
    pub const fn to_array(self) -> [u8; 16] {
        // SAFETY: both are 16 plain bytes.
        unsafe { transmute(self) }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn splat(byte: u8) -> Self {
        // SAFETY: kernels are built only for targets with NEON.
        Self(unsafe { vdupq_n_u8(byte) })
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn splat_word(word: u32) -> Self {
        // SAFETY: kernels are built only for targets with NEON.
        Self(unsafe { vreinterpretq_u8_u32(vdupq_n_u32(word)) })
    }

    /// The same eight bytes in each half.
    #[cfg_attr(optimised, inline(always))]
    pub fn twice(half: u64) -> Self {
        // SAFETY: kernels are built only for targets with NEON.
        Self(unsafe { vreinterpretq_u8_u64(vdupq_n_u64(half)) })
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn halves(self) -> [u64; 2] {
        // SAFETY: both are 16 plain bytes.
        unsafe { transmute(self) }
    }

    /// The same value, hidden from the optimiser, which would otherwise make a constant again for each use.
    #[cfg_attr(optimised, inline(always))]
    pub fn opaque(mut self) -> Self {
        // SAFETY: there is no instruction.
        unsafe { core::arch::asm!("/* {:v} */", inout(vreg) self.0, options(pure, nomem, nostack, preserves_flags)) };
        self
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn shift_right<const BITS: i32>(self) -> Self {
        // SAFETY: kernels are built only for targets with NEON.
        Self(unsafe { vshrq_n_u8::<BITS>(self.0) })
    }

    /// With the bits of `other` where `mask` has ones. From the intrinsic, LLVM often copies the mask and overwrites that.
    #[cfg_attr(optimised, inline(always))]
    pub fn overwritten(mut self, other: Self, mask: Self) -> Self {
        // SAFETY: kernels are built only for targets with NEON.
        unsafe {
            core::arch::asm!(
                "bit {:v}.16b, {:v}.16b, {:v}.16b", inout(vreg) self.0, in(vreg) other.0, in(vreg) mask.0,
                options(nomem, nostack, preserves_flags),
            );
        }
        self
    }

    /// All ones in each byte whose top bit is set.
    #[cfg_attr(optimised, inline(always))]
    pub fn top_bits(self) -> Self {
        // SAFETY: kernels are built only for targets with NEON.
        Self(unsafe { vcltzq_s8(vreinterpretq_s8_u8(self.0)) })
    }

    /// The high half of `self`, and then the low half of `next`.
    #[cfg_attr(optimised, inline(always))]
    pub fn straddle(self, next: Self) -> Self {
        // SAFETY: kernels are built only for targets with NEON.
        Self(unsafe { vextq_u8::<8>(self.0, next.0) })
    }

    /// The bytes of the two vectors in turn.
    #[cfg_attr(optimised, inline(always))]
    pub fn interleave(self, other: Self) -> [Self; 2] {
        // SAFETY: kernels are built only for targets with NEON.
        unsafe { [Self(vzip1q_u8(self.0, other.0)), Self(vzip2q_u8(self.0, other.0))] }
    }

    /// Two vectors that XOR to an affine map of each byte. AESE and AESD add their operands themselves.
    #[cfg_attr(optimised, inline(always))]
    pub fn filter_terms(self, [low, high]: &NibbleTables) -> [Self; 2] {
        [Self::new(*low).shuffle(self & Self::splat(15)), Self::new(*high).shuffle(self.shift_right::<4>())]
    }

    /// An affine map of each byte.
    #[cfg_attr(optimised, inline(always))]
    pub fn filter(self, tables: &NibbleTables) -> Self {
        let [low, high] = self.filter_terms(tables);
        low ^ high
    }

    /// The whole carry-less products of the low halves' bytes, and of the high halves', as 16-bit words.
    #[cfg_attr(optimised, inline(always))]
    pub fn carry_less_products(self, other: Self) -> [Self; 2] {
        // SAFETY: kernels are built only for targets with NEON, and the cast is between vectors of one size.
        unsafe {
            let (a, b) = (vreinterpretq_p8_u8(self.0), vreinterpretq_p8_u8(other.0));
            transmute([vmull_p8(vget_low_p8(a), vget_low_p8(b)), vmull_high_p8(a, b)])
        }
    }

    intrinsics! {
        pub fn wrapping_add(other) = vaddq_u8;
        /// Adds 32-bit words.
        pub fn add_words(other) = add_words;
        /// The low byte of each carry-less product.
        pub fn carry_less_mul(other) = carry_less_mul;
        /// The byte of `self` that each of `indices` names, or zero.
        pub fn shuffle(indices) = vqtbl1q_u8;
        /// Replaces each low bit with the top bit of `below`.
        pub fn carry_in(below) = vsriq_n_u8::<7>;
        /// All ones in each byte that shares a bit with `bits`.
        pub fn has_any(bits) = vtstq_u8;
        /// Shifts each byte left by its own count, or right if that is negative.
        pub fn shift_each(counts) = shift_each;
        /// Every second byte of `self`, and then of `next`.
        pub fn even_bytes(next) = vuzp1q_u8;
        pub fn odd_bytes(next) = vuzp2q_u8;
        pub fn reverse_each_word() = vrev32q_u8;
        pub fn reverse_each_half() = vrev64q_u8;
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn carry_less_mul(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
    vreinterpretq_u8_p8(vmulq_p8(vreinterpretq_p8_u8(a), vreinterpretq_p8_u8(b)))
}

#[inline]
#[target_feature(enable = "neon")]
fn shift_each(x: uint8x16_t, counts: uint8x16_t) -> uint8x16_t {
    vshlq_u8(x, vreinterpretq_s8_u8(counts))
}

#[inline]
#[target_feature(enable = "neon")]
fn add_words(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
    vreinterpretq_u8_u32(vaddq_u32(vreinterpretq_u32_u8(a), vreinterpretq_u32_u8(b)))
}

impl BitAnd for Bytes {
    type Output = Self;
    intrinsics! { fn bitand(other) = vandq_u8; }
}

impl BitOr for Bytes {
    type Output = Self;
    intrinsics! { fn bitor(other) = vorrq_u8; }
}

impl BitXor for Bytes {
    type Output = Self;
    intrinsics! { fn bitxor(other) = veorq_u8; }
}

impl BitXorAssign for Bytes {
    #[cfg_attr(optimised, inline(always))]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}
