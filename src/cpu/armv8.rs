//! The instructions that an [`Armv8Aes`] proves. Each becomes one instruction in a function that is compiled for them.

#![allow(unsafe_code)]

use super::proof::Armv8Aes;
use crate::util::neon::Bytes;
use core::arch::aarch64::*;

/// Safe methods on vectors, each with one choice. `#[target_feature]` would make them unsafe in generic code.
macro_rules! instructions {
    ($($(#[$meta:meta])* fn $name:ident<$CHOICE:ident>($($vector:ident),+) $body:block)+) => {
        impl Armv8Aes {$(
            $(#[$meta])*
            #[inline(always)]
            pub fn $name<const $CHOICE: bool>(self, $($vector: Bytes),+) -> Bytes {
                #[inline]
                #[target_feature(enable = "aes")]
                fn instruction<const $CHOICE: bool>($($vector: uint8x16_t),+) -> uint8x16_t $body
                // SAFETY: the token proves these instructions. Rust's feature `aes` includes PMULL.
                Bytes(unsafe { instruction::<$CHOICE>($($vector.0),+) })
            }
        )+}
    };
}

instructions! {
    /// ShiftRows and SubBytes of `a ^ b`, or their inverses.
    fn substitute<INVERSE>(a, b) {
        if INVERSE { vaesdq_u8(a, b) } else { vaeseq_u8(a, b) }
    }

    fn mix_columns<INVERSE>(x) {
        if INVERSE { vaesimcq_u8(x) } else { vaesmcq_u8(x) }
    }

    /// The carry-less product of the low halves, or of the high ones.
    fn multiply<HIGH>(a, b) {
        let (a, b) = (vreinterpretq_p64_u8(a), vreinterpretq_p64_u8(b));
        let low = |x| vgetq_lane_p64::<0>(x);
        vreinterpretq_u8_p128(if HIGH { vmull_high_p64(a, b) } else { vmull_p64(low(a), low(b)) })
    }
}
