//! Camellia's four S-boxes, each as the AES S-box between two affine maps.

use crate::util::gf256::{AES_SBOX, Affine};
use crate::util::{Aligned, table};

/// The pre-filter and post-filter of s1, from Kivilinna's thesis, table 1.
const PRE: Affine = Affine::new([0xad, 0x05, 0x6b, 0x0e, 0x51, 0xf1, 0x8a, 0x09], 0x45);
const POST: Affine = Affine::new([0xf0, 0xf3, 0x0e, 0xe0, 0xf9, 0x86, 0xd7, 0xa4], 0x3c);

/// The filters of s1 to s4. RFC 3713 makes s2 and s3 by rotating the output of s1, and s4 by rotating its input.
pub(super) const PRE_FILTERS: [Affine; 4] = [PRE, PRE, PRE, Affine::rotate_left(1).then(PRE)];
pub(super) const POST_FILTERS: [Affine; 4] =
    [POST, POST.then(Affine::rotate_left(1)), POST.then(Affine::rotate_left(7)), POST];

/// Which S-box each byte of the F-function's input meets, from the most significant.
pub(super) const SBOX_OF_BYTE: [usize; 8] = [0, 1, 2, 3, 1, 2, 3, 0];

/// The P-function: each byte's result is added to the bytes marked here.
pub(super) const DIFFUSION: [u64; 8] = [
    0x0101_0100_0100_0001,
    0x0001_0101_0101_0000,
    0x0100_0101_0001_0100,
    0x0101_0001_0000_0101,
    0x0001_0101_0001_0101,
    0x0100_0101_0100_0101,
    0x0101_0001_0101_0001,
    0x0101_0100_0101_0100,
];

/// Whether the P-function adds one byte to another. Both count from the most significant.
#[cfg(any(x86_64_kernels, aarch64_kernels))]
pub(super) const fn feeds(from: usize, to: usize) -> bool {
    DIFFUSION[from] >> (56 - 8 * to) & 1 == 1
}

pub(super) static S1: [u8; 256] = {
    let (pre, core, post) = (PRE.table(), AES_SBOX, POST.table());
    table!(|x| post[core[pre[x] as usize] as usize]; 0, 256)
};

/// For each byte of the F-function's input, its share of the output.
pub(super) static TABLES: Aligned<[[u64; 256]; 8]> = Aligned({
    let s1 = S1;
    let sboxes = [
        s1,
        table!(|x| s1[x].rotate_left(1); 0, 256),
        table!(|x| s1[x].rotate_left(7); 0, 256),
        table!(|x| s1[(x as u8).rotate_left(1) as usize]; 0, 256),
    ];
    table!(|byte| {
        let (sbox, diffusion) = (&sboxes[SBOX_OF_BYTE[byte]], DIFFUSION[byte]);
        table!(|x| sbox[x] as u64 * diffusion; 0, 256)
    }; [0; 256], 8)
});
