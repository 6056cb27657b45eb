//! The arithmetic of GHASH and POLYVAL on PMULL, which their own kernel shares with that of AES-GCM.
//!
//! [`Powers`] holds the key to the powers 1 to `WIDTH`, and then each one's halves added, for Karatsuba's middle term.

use super::universal::ghash::Powers;
use crate::cpu::proof::Armv8Aes;
use crate::util::neon::Bytes;
use crate::util::table;

pub(crate) const WIDTH: usize = 8;

/// From a block to the number that it stands for. GHASH `REFLECTS` it, and POLYVAL does not.
#[inline(always)]
fn element<const REFLECTS: bool>(block: &[u8; 16]) -> Bytes {
    let block = Bytes::new(*block);
    if REFLECTS { block.shuffle(const { Bytes::new(table!(|byte| 15 - byte as u8; 0, 16)) }) } else { block }
}

#[inline(always)]
pub(crate) fn halves_added(x: Bytes) -> Bytes {
    x ^ x.straddle(x)
}

/// A sum of products that has not been reduced.
pub(crate) struct Products {
    pmull: Armv8Aes,
    low: Bytes,
    middle: Bytes,
    high: Bytes,
}

impl Products {
    #[inline(always)]
    pub fn new(pmull: Armv8Aes) -> Self {
        Self { pmull, low: Bytes::ZERO, middle: Bytes::ZERO, high: Bytes::ZERO }
    }

    /// Adds `x` times the key to the power `exponent`.
    #[inline(always)]
    pub fn add(&mut self, x: Bytes, powers: &Powers, exponent: usize) {
        let (power, its_halves) = (Bytes::new(powers.0[exponent - 1].0), Bytes::new(powers.0[WIDTH + exponent - 1].0));
        self.low ^= self.pmull.multiply::<false>(x, power);
        self.middle ^= self.pmull.multiply::<true>(halves_added(x), its_halves);
        self.high ^= self.pmull.multiply::<true>(x, power);
    }

    /// The sum over x^128, as in the portable code.
    #[inline(always)]
    pub fn reduce(self) -> Bytes {
        let middle = self.middle ^ self.low ^ self.high;
        self.high ^ self.over_x_64(middle ^ self.over_x_64(self.low))
    }

    #[inline(always)]
    fn over_x_64(&self, value: Bytes) -> Bytes {
        value.straddle(value)
            ^ self.pmull.multiply::<false>(value, const { Bytes::new((0xc2_u128 << 56).to_le_bytes()) })
    }
}

/// The hash after up to `WIDTH` more blocks, with one reduction.
#[inline(always)]
pub(crate) fn absorb<const REFLECTS: bool>(
    pmull: Armv8Aes,
    powers: &Powers,
    hash: Bytes,
    blocks: &[[u8; 16]],
) -> Bytes {
    let Some((first, later)) = blocks.split_first() else { return hash };
    let mut products = Products::new(pmull);
    for (exponent, block) in (1..WIDTH).zip(later.iter().rev()) {
        products.add(element::<REFLECTS>(block), powers, exponent);
    }
    // Last, since only this product waits for the hash.
    products.add(element::<REFLECTS>(first) ^ hash, powers, blocks.len());
    products.reduce()
}
