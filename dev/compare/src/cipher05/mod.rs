//! The crates on `cipher` 0.5, under the names that `common/` uses, and what only they have.

#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "../common/mod.rs"]
mod common;
mod password_hashes;
mod random;
mod weak_keys;

use crate::output::bytes;
use cipher::array::ArraySize as Length;
use cipher::consts::{U1, U24};
use cipher::{Array, Block, InOut, InOutBuf, IvState, KeyInit, KeyIvInit, ParBlocks, SetIvState, StreamCipherCore};
use cipher::{BlockCipherDecBackend, BlockCipherDecClosure, BlockCipherEncBackend, BlockCipherEncClosure};
use cipher::{BlockCipherDecrypt as Decrypt, BlockCipherEncrypt as Encrypt};
use cipher::{BlockModeDecBackend, BlockModeDecClosure, BlockModeEncBackend, BlockModeEncClosure};
use cipher::{BlockModeDecrypt as DecryptMode, BlockModeEncrypt as EncryptMode, StreamCipherSeekCore};
use common::toy::{ByBackend, Toy, ToyBackend};
use {aes_gcm_siv05 as aes_gcm_siv, ghash05 as ghash, polyval05 as polyval};
use {aes_gcm05 as aes_gcm, ocb305 as ocb3, twofish05 as twofish, xts_mode05 as xts};
use {aes05 as aes, aes05::cipher, blowfish05 as blowfish, camellia05 as camellia, cast505 as cast5, cast605 as cast6};
use {aria05 as aria, des05 as des, kuznyechik05 as kuznyechik, sm405 as sm4};
use {blake205 as blake2, pbkdf205 as pbkdf2, ripemd05 as ripemd, sha105 as sha1, sha205 as sha2};
use {cbc05 as cbc, cfb_mode05 as cfb, ctr05 as ctr, salsa2005 as salsa20, serpent05 as serpent};
use {ccm05 as ccm, cmac05 as cmac};
use {chacha20poly130505 as chacha20poly1305, chacha2005 as chacha20, poly130505 as poly1305};
use {streebog05 as streebog, whirlpool05 as whirlpool};

const VERSION: &str = "0.5";

trait Cipher: Encrypt + Decrypt {}
impl<C: Encrypt + Decrypt> Cipher for C {}

/// Picks the tokens for this version.
macro_rules! by_version {
    ({ $($cipher04:tt)* }, { $($cipher05:tt)* }) => { $($cipher05)* };
}
use by_version;

pub fn time_all() {
    common::time_all();
    random::time_all();
}

pub fn show_all() {
    common::show_all();
    password_hashes::show_all();
    random::show_all();
    weak_keys::show_all();
    println!("{VERSION} hardware_accelerated {}", aes::hardware_accelerated());
    let _: xts::Array<u8, U1> = xts::array::Array::default();
    show_own_backend::<aria::Aria<15>>();
    show_own_backend::<blowfish::Blowfish>();
    show_own_backend::<camellia::Camellia<U24, 34>>();
    show_own_backend::<cast5::Cast5>();
    show_own_backend::<cast6::Cast6>();
    show_own_backend::<des::Des>();
    show_own_backend::<des::TdesEde2>();
    show_own_backend::<des::TdesEde3>();
    show_own_backend::<des::TdesEee2>();
    show_own_backend::<des::TdesEee3>();
    show_own_backend::<serpent::Serpent>();
    show_own_backend::<sm4::Sm4>();
    show_own_backend::<twofish::Twofish>();
    show_any_rounds(&aria::Aria256::new(&Default::default()));

    type Aes = aes::Aes128;
    // Three blocks leave room in a batch for more keystream, which must not outlive the IV.
    show_new_iv::<ctr::CtrCore<serpent::Serpent, ctr::flavors::Ctr128BE>>(|mode, blocks| {
        mode.write_keystream_block(&mut blocks[0]);
        mode.apply_keystream_blocks(blocks);
    });
    show_new_iv::<cbc::Encryptor<Aes>>(|mode, blocks| mode.encrypt_blocks(blocks));
    show_new_iv::<cbc::Decryptor<Aes>>(|mode, blocks| mode.decrypt_blocks(blocks));
    show_new_iv::<cfb::Encryptor<Aes>>(|mode, blocks| mode.encrypt_blocks(blocks));
    show_new_iv::<cfb::Decryptor<Aes>>(|mode, blocks| mode.decrypt_blocks(blocks));
    show_new_iv::<ctr::CtrCore<Aes, ctr::flavors::Ctr32BE>>(|mode, blocks| {
        mode.apply_keystream_blocks(blocks);
        println!("{VERSION} position {} {:?}", mode.get_block_pos(), mode.remaining_blocks());
    });
    let nonce = <ctr::flavors::Ctr64LE as ctr::CtrFlavor<_>>::from_nonce(&aes::Block::default());
    println!("{VERSION} nonce {nonce:?}");
}

fn show_own_backend<C: KeyInit + BlockCipherEncBackend<ParBlocksSize = U1> + BlockCipherDecBackend>() {
    let (cipher, mut blocks) = (C::new(&common::array(&bytes(64))), [Block::<C>::default(), Block::<C>::default()]);
    cipher.encrypt_block_inplace(&mut blocks[0]);
    cipher.decrypt_block_inplace(&mut blocks[1]);
    println!("{VERSION} own backend {blocks:?}");
}

fn show_any_rounds<const RK: usize>(cipher: &aria::Aria<RK>) {
    let mut block = Default::default();
    Decrypt::decrypt_block(&cipher.clone(), &mut block);
    println!("{VERSION} Aria<{RK}> {block:?}");
}

fn show_new_iv<M: KeyIvInit + SetIvState>(process: fn(&mut M, &mut [aes::Block])) {
    let mut mode = M::new(&Default::default(), &Default::default());
    let mut blocks = [aes::Block::default(); 3];
    process(&mut mode, &mut blocks);
    mode.set_iv(&common::array(&bytes(16)));
    mode.peek(|mode| process(mode, &mut blocks));
    process(&mut mode, &mut blocks);
    println!("{VERSION} set_iv {blocks:?} {:?}", IvState::iv_state(&mode));
}

impl<N: Length, W: Length, const DECRYPT: bool> cipher::ParBlocksSizeUser for ToyBackend<N, W, DECRYPT> {
    type ParBlocksSize = W;
}

macro_rules! direction {
    (
        decrypts: $decrypt:literal, cipher: $Cipher:ident, with_backend: $with_backend:ident,
        closures: [$Closure:ident, $ModeClosure:ident], backends: [$Backend:ident, $ModeBackend:ident],
        methods: [$block:ident, $batch:ident, $tail:ident],
    ) => {
        impl<N: Length, W: Length> $Backend for ToyBackend<N, W, $decrypt> {
            fn $block(&self, block: InOut<'_, '_, Block<Self>>) {
                self.process(block);
            }
        }

        impl<N: Length, W: Length> $Cipher for Toy<N, W> {
            fn $with_backend(&self, f: impl $Closure<BlockSize = N>) {
                f.call(&self.backend::<$decrypt>());
            }
        }

        direction!(@closure $Closure, $Backend, &B, $block, $batch, $tail);
        direction!(@closure $ModeClosure, $ModeBackend, &mut B, $block, $batch, $tail);
    };

    (@closure $Closure:ident, $Backend:ident, $Reference:ty, $block:ident, $batch:ident, $tail:ident) => {
        impl<N: Length> $Closure for ByBackend<'_, N> {
            fn call<B: $Backend<BlockSize = N>>(self, backend: $Reference) {
                let Some((first, rest)) = self.0.split_first_mut() else { return };
                backend.$block(first.into());
                let (batches, tail) = InOutBuf::from(rest).into_chunks();
                batches.into_iter().for_each(|batch: InOut<'_, '_, ParBlocks<B>>| backend.$batch(batch));
                backend.$tail(tail);
            }
        }
    };
}

direction! {
    decrypts: false, cipher: Encrypt, with_backend: encrypt_with_backend,
    closures: [BlockCipherEncClosure, BlockModeEncClosure], backends: [BlockCipherEncBackend, BlockModeEncBackend],
    methods: [encrypt_block, encrypt_par_blocks, encrypt_tail_blocks],
}

direction! {
    decrypts: true, cipher: Decrypt, with_backend: decrypt_with_backend,
    closures: [BlockCipherDecClosure, BlockModeDecClosure], backends: [BlockCipherDecBackend, BlockModeDecBackend],
    methods: [decrypt_block, decrypt_par_blocks, decrypt_tail_blocks],
}
