//! The S-box π of Kuznyechik and Streebog, as a table and as a circuit.
//!
//! The circuit follows Biryukov, Perrin and Udovenko, "Reverse-engineering the S-box of Streebog, Kuznyechik and
//! STRIBOBr1" (2016), under their names. With products in GF(16):
//!
//! ```text
//! (l, r) = α(x)
//! l'     = ν₀(l) if r = 0, or else ν₁(l / r)
//! r'     = σ(r · φ(l'))
//! π(x)   = ω(l', r')
//! ```

#[cfg(x86_64_kernels)]
pub(crate) mod nibbles;

use crate::util::bitslice::{Planes, apply, through_box};
use crate::util::gf256::{self, Affine};
use crate::util::table;

/// RFC 7801, section 4.1.
#[rustfmt::skip]
pub(crate) const PI: [u8; 256] = [
    252, 238, 221,  17, 207, 110,  49,  22, 251, 196, 250, 218,  35, 197,   4,  77,
    233, 119, 240, 219, 147,  46, 153, 186,  23,  54, 241, 187,  20, 205,  95, 193,
    249,  24, 101,  90, 226,  92, 239,  33, 129,  28,  60,  66, 139,   1, 142,  79,
      5, 132,   2, 174, 227, 106, 143, 160,   6,  11, 237, 152, 127, 212, 211,  31,
    235,  52,  44,  81, 234, 200,  72, 171, 242,  42, 104, 162, 253,  58, 206, 204,
    181, 112,  14,  86,   8,  12, 118,  18, 191, 114,  19,  71, 156, 183,  93, 135,
     21, 161, 150,  41,  16, 123, 154, 199, 243, 145, 120, 111, 157, 158, 178, 177,
     50, 117,  25,  61, 255,  53, 138, 126, 109,  84, 198, 128, 195, 189,  13,  87,
    223, 245,  36, 169,  62, 168,  67, 201, 215, 121, 214, 246, 124,  34, 185,   3,
    224,  15, 236, 222, 122, 148, 176, 188, 220, 232,  40,  80,  78,  51,  10,  74,
    167, 151,  96, 115,  30,   0,  98,  68,  26, 184,  56, 130, 100, 159,  38,  65,
    173,  69,  70, 146,  39,  94,  85,  47, 140, 163, 165, 125, 105, 213, 149,  59,
      7,  88, 179,  64, 134, 172,  29, 247,  48,  55, 107, 228, 136, 217, 231, 137,
    225,  27, 131,  73,  76,  63, 248, 254, 141,  83, 170, 144, 202, 216, 133,  97,
     32, 113, 103, 164,  45,  43,   9,  91, 203, 155,  37, 208, 190, 229, 108,  82,
     89, 166, 116, 210, 230, 244, 180, 192, 209, 102, 175, 194,  57,  75,  99, 182,
];

#[cfg(any(x86_64_kernels, aarch64_kernels))]
pub(crate) const INVERSE_PI: [u8; 256] = gf256::invert_permutation(&PI);

/// These have `l` in the low nibble, and `r` in the high one.
pub(crate) const ALPHA: Affine = Affine::new([0x07, 0xa3, 0x41, 0xa9, 0x20, 0x11, 0x47, 0x81], 0);
pub(crate) const OMEGA: Affine = Affine::new([0x10, 0x20, 0x04, 0x12, 0x01, 0x92, 0x44, 0x98], 0);

pub(crate) type NibbleBox = [u8; 16];

pub(crate) const NU_0: NibbleBox = [2, 5, 3, 11, 6, 9, 14, 10, 0, 4, 15, 1, 8, 13, 12, 7];
pub(crate) const NU_1: NibbleBox = [7, 6, 12, 9, 0, 15, 8, 1, 4, 5, 11, 14, 13, 2, 3, 10];
pub(crate) const PHI: NibbleBox = [11, 2, 11, 8, 12, 4, 1, 12, 6, 3, 5, 8, 14, 3, 6, 11];
pub(crate) const SIGMA: NibbleBox = [12, 13, 0, 4, 8, 11, 10, 14, 3, 9, 5, 2, 15, 1, 6, 7];

/// Of a permutation.
pub(crate) const fn inverse(forward: NibbleBox) -> NibbleBox {
    let (mut inverse, mut x) = ([0; 16], 0);
    while x < 16 {
        inverse[forward[x] as usize] = x as u8;
        x += 1;
    }
    inverse
}

/// The powers of x modulo x⁴ + x³ + 1, and then zero.
pub(crate) const POWERS: NibbleBox = {
    let (mut powers, mut power, mut exponent) = ([0; 16], 0x10, 0);
    while exponent < 15 {
        powers[exponent] = power >> 4;
        power = gf256::multiply(power, 2, 0x90);
        exponent += 1;
    }
    powers
};

pub(crate) const LOGARITHMS: NibbleBox = inverse(POWERS);

const RECIPROCALS: NibbleBox = table!(|x| if x == 0 { 0 } else { POWERS[(15 - LOGARITHMS[x] as usize) % 15] }; 0, 16);

/// Four planes, from the least significant bit.
type Nibble = [u64; 4];

#[inline(always)]
fn product([a, b, c, d]: Nibble, factor: Nibble) -> Nibble {
    let step = |[w, x, y, z]: Nibble, bit: u64| [z ^ a & bit, w ^ b & bit, x ^ c & bit, y ^ z ^ d & bit];
    step(step(step(step([0; 4], factor[3]), factor[2]), factor[1]), factor[0])
}

#[inline(always)]
fn unless_zero(r: Nibble, usual: Nibble, if_zero: Nibble) -> Nibble {
    let is_usual = r[0] | r[1] | r[2] | r[3];
    let choose = |bit: usize| if_zero[bit] ^ (if_zero[bit] ^ usual[bit]) & is_usual;
    [choose(0), choose(1), choose(2), choose(3)]
}

#[inline(always)]
fn split([a, b, c, d, e, f, g, h]: Planes) -> (Nibble, Nibble) {
    ([a, b, c, d], [e, f, g, h])
}

#[inline(always)]
fn join([a, b, c, d]: Nibble, [e, f, g, h]: Nibble) -> Planes {
    [a, b, c, d, e, f, g, h]
}

pub(crate) fn pi(x: Planes) -> Planes {
    let (l, r) = split(apply(ALPHA, x));
    let quotient = product(l, through_box!(RECIPROCALS, r));
    let l = unless_zero(r, through_box!(NU_1, quotient), through_box!(NU_0, l));
    apply(OMEGA, join(l, through_box!(SIGMA, product(r, through_box!(PHI, l)))))
}

pub(crate) fn inverse_pi(x: Planes) -> Planes {
    const OVER_PHI: NibbleBox = table!(|l| RECIPROCALS[PHI[l] as usize]; 0, 16);
    let (l, r) = split(apply(const { OMEGA.inverse() }, x));
    let r = product(through_box!(inverse(SIGMA), r), through_box!(OVER_PHI, l));
    let l = unless_zero(r, product(through_box!(inverse(NU_1), l), r), through_box!(inverse(NU_0), l));
    apply(const { ALPHA.inverse() }, join(l, r))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::bitslice::{slice_word, unslice_word};

    #[test]
    fn the_circuits_agree_with_the_table() {
        let through = |circuit: fn(Planes) -> Planes, x: u8| unslice_word(circuit(slice_word(x.into()))) as u8;
        for (x, y) in (0..=255).zip(PI) {
            assert_eq!((through(pi, x), through(inverse_pi, y)), (y, x));
        }
    }
}
