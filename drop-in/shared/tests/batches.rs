//! That runs of blocks reach a cipher whole. `tools/drop-in --compare` checks the bytes, which would not show it.

use std::cell::Cell;
use widecipher::cipher::consts::{U16, U32};
use widecipher::cipher::*;
use widecipher_stand_in::cipher05::{cbc, cfb, ctr, xts};

/// Two batches, and a tail that is worth a call.
const BLOCKS: usize = 2 * 32 + 20;

/// Another crate's cipher, which counts the blocks that it is given singly and in all.
#[derive(Default)]
struct Counting {
    singly: Cell<usize>,
    in_all: Cell<usize>,
}

impl BlockSizeUser for Counting {
    type BlockSize = U16;
}

impl ParBlocksSizeUser for Counting {
    type ParBlocksSize = U32;
}

macro_rules! direction {
    ($Cipher:ident $with_backend:ident $Closure:ident, $Backend:ident $block:ident $batch:ident $tail:ident) => {
        impl $Cipher for Counting {
            fn $with_backend(&self, f: impl $Closure<BlockSize = U16>) {
                f.call(self);
            }
        }

        impl $Backend for Counting {
            fn $block(&self, _: InOut<'_, '_, Block<Self>>) {
                self.singly.update(|count| count + 1);
                self.in_all.update(|count| count + 1);
            }

            fn $batch(&self, _: InOut<'_, '_, ParBlocks<Self>>) {
                self.in_all.update(|count| count + 32);
            }

            fn $tail(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                self.in_all.update(|count| count + blocks.len());
            }
        }
    };
}

direction! {
    BlockCipherEncrypt encrypt_with_backend BlockCipherEncClosure,
    BlockCipherEncBackend encrypt_block encrypt_par_blocks encrypt_tail_blocks
}

direction! {
    BlockCipherDecrypt decrypt_with_backend BlockCipherDecClosure,
    BlockCipherDecBackend decrypt_block decrypt_par_blocks decrypt_tail_blocks
}

/// How many blocks the cipher got singly, and in all.
fn counts(work: impl FnOnce(&Counting, &mut [u8])) -> (usize, usize) {
    let cipher = Counting::default();
    work(&cipher, &mut [0; 16 * BLOCKS]);
    (cipher.singly.get(), cipher.in_all.get())
}

#[test]
fn ctr_and_cbc_pass_batches_and_tails() {
    let iv = Default::default();
    let ctr = counts(|cipher, data| {
        ctr::Ctr128BE::from_core(ctr::CtrCore::inner_iv_init(cipher, &iv)).apply_keystream(data);
    });
    let cbc = counts(|cipher, data| {
        cbc::Decryptor::inner_iv_init(cipher, &iv).decrypt_blocks(Array::slice_as_chunks_mut(data).0);
    });
    assert_eq!([ctr, cbc], [(0, BLOCKS); 2]);
}

#[test]
fn buffered_cfb_passes_only_its_first_and_last_blocks_singly() {
    let cfb = counts(|cipher, data| cfb::BufDecryptor::inner_iv_init(cipher, &Default::default()).decrypt(data));
    assert_eq!(cfb, (2, BLOCKS + 1));
}

#[test]
fn xts_passes_only_its_tweak_singly() {
    let xts = counts(|cipher, data| xts::Xts128::new(cipher, cipher).decrypt_sector(data, Default::default()));
    assert_eq!(xts, (1, BLOCKS + 1));
}
