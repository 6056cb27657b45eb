//! Arithmetic in GF(2^128), for the masks of XTS and LRW.

/// Times x, modulo x^128 + x^7 + x^2 + x + 1, in constant time.
#[inline(always)]
pub fn double(x: u128) -> u128 {
    x << 1 ^ ((x >> 64) as i64 >> 63 & 0x87) as u64 as u128
}
