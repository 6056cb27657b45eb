//! Several words, or vectors of them, that go through the same steps.

use super::words::Arithmetic;
use core::ops::BitXor;

#[derive(Clone, Copy)]
pub(crate) struct Lanes<W, const COUNT: usize>(pub [W; COUNT]);

/// `$lanes`, with each replaced by `$value`. The optimiser often leaves `map` and `from_fn` as calls.
macro_rules! each_lane {
    ($lanes:ident, |$at:ident| $value:expr) => {{
        let (mut result, mut $at) = ($lanes, 0);
        while $at < COUNT {
            result.0[$at] = $value;
            $at += 1;
        }
        result
    }};
}

impl<W: Arithmetic, const COUNT: usize> From<u32> for Lanes<W, COUNT> {
    #[cfg_attr(optimised, inline(always))]
    fn from(word: u32) -> Self {
        Self([word.into(); COUNT])
    }
}

impl<W: Arithmetic, const COUNT: usize> BitXor for Lanes<W, COUNT> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn bitxor(self, other: Self) -> Self {
        each_lane!(self, |at| self.0[at] ^ other.0[at])
    }
}

impl<W: Arithmetic, const COUNT: usize> Arithmetic for Lanes<W, COUNT> {
    #[cfg_attr(optimised, inline(always))]
    fn wrapping_add(self, other: Self) -> Self {
        each_lane!(self, |at| self.0[at].wrapping_add(other.0[at]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn wrapping_sub(self, other: Self) -> Self {
        each_lane!(self, |at| self.0[at].wrapping_sub(other.0[at]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn rotate_left_by_secret(self, bits: u32) -> Self {
        each_lane!(self, |at| self.0[at].rotate_left_by_secret(bits))
    }
}
