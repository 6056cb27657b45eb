//! Kuznyechik, RFC 7801.

mod bitsliced;
mod linear;
mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::{ROWS, expand};
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::{ROWS, expand};
    } else {
        static ROWS: &[KuznyechikRow] = &[bitsliced::ROW, portable::ROW];
        fn expand(keys: &mut RoundKeys, _layouts: u8) {
            portable::expand::<u128>(keys);
        }
    }
}

use crate::adapter::{block_cipher, conversions};
use crate::engine::block::backend::ThroughRow;
use crate::engine::block::{Algorithm, BlockRow, Instance, Needs, block_table};
use cipher::consts::U16;
use core::mem::MaybeUninit;
use portable::RoundKeys;

struct KuznyechikAlgorithm;

type KuznyechikRow = BlockRow<RoundKeys, U16>;

block_table!(algorithm: KuznyechikAlgorithm, rows: ROWS, costs: KUZNYECHIK);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features and width, and all read the ten round keys.
unsafe impl Algorithm for KuznyechikAlgorithm {
    type BlockSize = U16;
    type Schedule = RoundKeys;
    type Inlined = ThroughRow;

    #[inline(always)]
    fn expand(schedule: &mut MaybeUninit<RoundKeys>, key: &[u8], needs: Needs) {
        let keys = schedule.write([[0; 16]; 10]);
        keys[..2].as_flattened_mut().copy_from_slice(key);
        expand(keys, needs.layouts);
    }
}

block_cipher! {
    /// Kuznyechik (GOST R 34.12-2015, RFC 7801), as in VeraCrypt's volumes.
    pub struct Kuznyechik(KuznyechikAlgorithm);
    block_size: U16, key_size: U32, key_lengths: (32, "32"),
    directions: [encrypt, decrypt], with_256_bit_key: Kuznyechik,
    timing: never_tables,
}

block_cipher! {
    /// [`Kuznyechik`] for code that only encrypts blocks. It is no smaller or quicker.
    pub struct KuznyechikEnc(KuznyechikAlgorithm);
    block_size: U16, key_size: U32, key_lengths: (32, "32"),
    directions: [encrypt],
    timing: never_tables,
}

block_cipher! {
    /// [`Kuznyechik`] for code that only decrypts blocks. It is no smaller or quicker.
    pub struct KuznyechikDec(KuznyechikAlgorithm);
    block_size: U16, key_size: U32, key_lengths: (32, "32"),
    directions: [decrypt],
    timing: never_tables,
}

conversions!(from: KuznyechikEnc, into: [Kuznyechik, KuznyechikDec], by: Instance::clone);
