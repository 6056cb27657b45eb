//! POLYVAL (RFC 8452), with a bare key. GCM-SIV has a new one for each message, so a table of powers would not repay.

use super::Universal;
use crate::util::blocks::{Block, number};

#[derive(Clone, Copy)]
pub(crate) struct Polyval;

impl Universal for Polyval {
    type Key = Block;
    type Sum = Block;

    #[inline(always)]
    fn prepare(key: &Block) -> u128 {
        number(key)
    }

    #[inline(always)]
    fn lengths([header, text]: [u64; 2]) -> u128 {
        u128::from(8 * text) << 64 | u128::from(8 * header)
    }

    #[inline(always)]
    fn value(sum: &Block) -> u128 {
        number(sum)
    }
}

/// `mulX_POLYVAL` of RFC 8452, in constant time.
#[inline(always)]
pub fn times_x(element: u128) -> u128 {
    const MODULUS: u128 = 0xc2 << 120 | 1;
    element << 1 ^ (element.cast_signed() >> 127).cast_unsigned() & MODULUS
}
