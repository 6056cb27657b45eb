//! The crates on `cipher` 0.4, under the names that `common/` uses, and what only they have.

#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "../common/mod.rs"]
mod common;
mod password_hashes;

#[cfg(feature = "chacha20poly130504")]
use chacha20poly130504 as chacha20poly1305;
use cipher::generic_array::GenericArray as Array;
use cipher::inout::{InOut, InOutBuf};
use cipher::{Block, BlockDecryptMut as DecryptMode, BlockEncryptMut as EncryptMode, ParBlocks};
use cipher::{BlockBackend, BlockClosure, BlockDecrypt as Decrypt, BlockEncrypt as Encrypt};
pub use common::time_all;
use common::toy::{ByBackend, Toy, ToyBackend};
use {aes_gcm_siv04 as aes_gcm_siv, ghash04 as ghash, polyval04 as polyval};
use {aes_gcm04 as aes_gcm, ocb304 as ocb3, twofish04 as twofish, xts_mode04 as xts};
use {aes04 as aes, aes04::cipher, blowfish04 as blowfish, camellia04 as camellia, cast504 as cast5, cast604 as cast6};
use {aria04 as aria, des04 as des, kuznyechik04 as kuznyechik, sm404 as sm4};
use {blake204 as blake2, pbkdf204 as pbkdf2, ripemd04 as ripemd, sha104 as sha1, sha204 as sha2};
use {cbc04 as cbc, cfb_mode04 as cfb, ctr04 as ctr, salsa2004 as salsa20, serpent04 as serpent};
use {ccm04 as ccm, cmac04 as cmac};
use {chacha2004 as chacha20, poly130504 as poly1305};
use {streebog04 as streebog, whirlpool04 as whirlpool};

const VERSION: &str = "0.4";

trait Length: cipher::ArrayLength<u8> {}
impl<N: cipher::ArrayLength<u8>> Length for N {}

trait Cipher: Encrypt + Decrypt + cipher::BlockCipher {}
impl<C: Encrypt + Decrypt + cipher::BlockCipher> Cipher for C {}

/// Picks the tokens for this version.
macro_rules! by_version {
    ({ $($cipher04:tt)* }, { $($cipher05:tt)* }) => { $($cipher04)* };
}
use by_version;

pub fn show_all() {
    common::show_all();
    password_hashes::show_all();
    println!("{VERSION} Block8 {:?}", aes::Block8::default());
}

impl<N: Length, const DECRYPT: bool, W: cipher::ArrayLength<Array<u8, N>>> cipher::ParBlocksSizeUser
    for ToyBackend<N, W, DECRYPT>
{
    type ParBlocksSize = W;
}

impl<N: Length, const DECRYPT: bool, W: cipher::ArrayLength<Array<u8, N>>> BlockBackend for ToyBackend<N, W, DECRYPT> {
    fn proc_block(&mut self, block: InOut<'_, '_, Block<Self>>) {
        self.process(block);
    }
}

impl<N: Length, W> cipher::BlockCipher for Toy<N, W> {}

impl<N: Length, W: cipher::ArrayLength<Array<u8, N>>> Encrypt for Toy<N, W> {
    fn encrypt_with_backend(&self, f: impl BlockClosure<BlockSize = N>) {
        f.call(&mut self.backend::<false>());
    }
}

impl<N: Length, W: cipher::ArrayLength<Array<u8, N>>> Decrypt for Toy<N, W> {
    fn decrypt_with_backend(&self, f: impl BlockClosure<BlockSize = N>) {
        f.call(&mut self.backend::<true>());
    }
}

impl<N: Length> BlockClosure for ByBackend<'_, N> {
    fn call<B: BlockBackend<BlockSize = N>>(self, backend: &mut B) {
        let Some((first, rest)) = self.0.split_first_mut() else { return };
        backend.proc_block_inplace(first);
        let (batches, tail) = InOutBuf::from(rest).into_chunks();
        batches.into_iter().for_each(|batch: InOut<'_, '_, ParBlocks<B>>| backend.proc_par_blocks(batch));
        backend.proc_tail_blocks(tail);
    }
}
