//! Writes of a block that the optimiser must not split.

#![allow(unsafe_code)]

/// Writes sixteen little-endian bytes with one store. A vector load right after two narrower stores would wait until
/// they, and so all earlier work, had finished.
#[inline(always)]
pub fn store_whole(bytes: &mut [u8; 16], value: u128) {
    cfg_if::cfg_if! {
        if #[cfg(x86_64_kernels)] {
            use core::arch::x86_64::{__m128i, _mm_set_epi64x};
            #[repr(C, packed)]
            struct Unaligned(__m128i);
            // SAFETY: kernels are built only for targets with SSE2, and the packed wrapper needs no alignment.
            unsafe {
                let mut vector = _mm_set_epi64x((value >> 64) as i64, value as i64);
                // This keeps the compiler from taking the vector apart again.
                core::arch::asm!("/* {} */", inout(xmm_reg) vector, options(pure, nomem, nostack, preserves_flags));
                bytes.as_mut_ptr().cast::<Unaligned>().write(Unaligned(vector));
            }
        } else {
            *bytes = value.to_le_bytes();
        }
    }
}

/// XOR in a vector register, for blocks that kernels read and write.
#[inline(always)]
pub(crate) fn xor_whole(a: &super::blocks::Block, b: &super::blocks::Block) -> super::blocks::Block {
    cfg_if::cfg_if! {
        if #[cfg(x86_64_kernels)] {
            use core::arch::x86_64::{__m128i, _mm_xor_si128};
            use core::mem::transmute;
            // SAFETY: kernels are built only for targets with SSE2, and both types are 16 plain bytes.
            cipher::Array(unsafe {
                let (a, b) = (transmute::<[u8; 16], __m128i>(a.0), transmute::<[u8; 16], __m128i>(b.0));
                transmute::<__m128i, [u8; 16]>(_mm_xor_si128(a, b))
            })
        } else {
            super::blocks::xor(a, b)
        }
    }
}
