//! Arithmetic in GF(2^128), for the masks of XTS and LRW.

/// Times x, modulo x^128 + x^7 + x^2 + x + 1, in constant time.
#[inline(always)]
pub fn double(x: u128) -> u128 {
    x << 1 ^ ((x >> 64) as i64 >> 63 & 0x87) as u64 as u128
}

/// Times x^`power`, in a time that depends only on that.
#[inline]
pub(crate) fn double_repeatedly(mut x: u128, mut power: usize) -> u128 {
    while power > 0 {
        // The bits that leave, times the polynomial, fit in one word.
        let bits = power.min(56);
        let carries = (x >> 64) as u64 >> (64 - bits);
        x = x << bits ^ u128::from(carries ^ carries << 1 ^ carries << 2 ^ carries << 7);
        power -= bits;
    }
    x
}
