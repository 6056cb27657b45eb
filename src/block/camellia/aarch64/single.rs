//! One block of Camellia in constant time, with TBL. It needs no optional instruction, and serves key set-up too.

use crate::block::camellia::portable::{Subkeys, two_rounds};
use crate::block::camellia::sbox::{S1, SBOX_OF_BYTE, feeds};
use crate::util::neon::{Bytes, look_up};
use crate::util::table;

/// The layout bit of the row that lends its rounds to key set-up.
pub(super) const TBL_ROUNDS: u8 = 1;

/// The shifts left and right that rotate each byte as its S-box needs.
const fn rotations(by_sbox: [u8; 4]) -> [Bytes; 2] {
    let left = table!(|lane| by_sbox[SBOX_OF_BYTE[7 - lane % 8]]; 0, 16);
    [Bytes::new(left), Bytes::new(table!(|lane| left[lane].wrapping_sub(8); 0, 16))]
}

/// The P-function adds up to six bytes into each. Every half of these shuffles gives each byte one of them, or zero.
const TERMS: [Bytes; 3] = {
    let (mut shuffles, mut to) = ([[0xff; 16]; 3], 0);
    while to < 8 {
        let (mut from, mut count) = (0, 0);
        while from < 8 {
            if feeds(from, to) {
                shuffles[count / 2][count % 2 * 8 + 7 - to] = 7 - from as u8;
                count += 1;
            }
            from += 1;
        }
        to += 1;
    }
    table!(|at| Bytes::new(shuffles[at]); Bytes::ZERO, 3)
};

/// The F-function of an input that already has its subkey added.
#[cfg_attr(optimised, inline(always))]
fn f(x: u64) -> u64 {
    let rotate = |x: Bytes, [left, right]: [Bytes; 2]| x.shift_each(left) | x.shift_each(right);
    let [y] = look_up(&S1, [rotate(Bytes::twice(x), const { rotations([0, 0, 0, 1]) })]);
    let y = rotate(y, const { rotations([0, 1, 7, 0]) });
    let [low, high] = (y.shuffle(TERMS[0]) ^ y.shuffle(TERMS[1]) ^ y.shuffle(TERMS[2])).halves();
    low ^ high
}

pub(super) fn process<const DECRYPT: bool>(subkeys: &Subkeys, block: [u8; 16]) -> [u8; 16] {
    subkeys.process::<DECRYPT>(block, f)
}

#[inline(always)]
pub(crate) fn vector_rounds(layouts: u8) -> Option<impl Fn([u64; 2], &[u64; 2]) -> [u64; 2]> {
    (layouts & TBL_ROUNDS != 0).then_some(|halves, subkeys: &[u64; 2]| two_rounds(halves, subkeys, f))
}
