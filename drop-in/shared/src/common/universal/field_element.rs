//! Arithmetic in POLYVAL's field.

use super::Block;
use core::fmt;
use core::ops::{Add, Mul, MulAssign};
use widecipher::stand_in::{RawPolyval, times_x};

/// An element of POLYVAL's field, as 16 little-endian bytes. All of its arithmetic is constant-time.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct FieldElement(u128);

impl FieldElement {
    /// With its bytes in the other order, which is that of GHASH.
    #[inline]
    #[must_use]
    pub fn reverse(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// Times x.
    #[inline]
    #[must_use]
    pub fn mulx(self) -> Self {
        Self(times_x(self.0))
    }
}

macro_rules! conversions {
    ($($From:ty => $To:ty: |$value:ident| $result:expr;)+) => {$(
        impl From<$From> for $To {
            #[inline]
            fn from($value: $From) -> Self {
                $result
            }
        }
    )+};
}

conversions! {
    u128 => FieldElement: |number| Self(number);
    [u8; 16] => FieldElement: |bytes| Self(u128::from_le_bytes(bytes));
    Block => FieldElement: |block| block.0.into();
    &Block => FieldElement: |block| block.0.into();
    FieldElement => u128: |element| element.0;
    FieldElement => [u8; 16]: |element| element.0.to_le_bytes();
    FieldElement => Block: |element| element.0.to_le_bytes().into();
    &FieldElement => Block: |element| (*element).into();
}

impl Add for FieldElement {
    type Output = Self;

    #[inline]
    #[allow(clippy::suspicious_arithmetic_impl, reason = "the field has characteristic 2")]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

/// The `dot` of RFC 8452, which is the product over x<sup>128</sup>.
impl Mul for FieldElement {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let mut hash = RawPolyval::new(&other.into());
        hash.update_padded(&Block::from(self));
        hash.value().into()
    }
}

impl MulAssign for FieldElement {
    #[inline]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl fmt::Debug for FieldElement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FieldElement({:032x})", self.0.swap_bytes())
    }
}

#[cfg(feature = "zeroize")]
impl super::super::traits::cipher::zeroize::Zeroize for FieldElement {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}
