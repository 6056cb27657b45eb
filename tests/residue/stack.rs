//! Making and using any type fits a small thread. An overflow ends the program, and names the case.

use crate::common::algorithms::{Listed, each_block_cipher, each_hash, each_stream_cipher};
use crate::common::{blocks, runnable_names};
use widecipher::KernelSelect;
use widecipher::aead::AeadInOut;
use widecipher::cipher::consts::U16;
use widecipher::cipher::*;
use widecipher::digest::Digest;
use widecipher::hash::{Argon2, Argon2Variant};
use widecipher::modes::{BlockCipher, CbcEssiv, Ccm, Cmac, Ctr64BE, Essiv, Gcm, GcmSiv, Lrw, Ocb, Xts, cbc, cfb};
use widecipher::stream::{Rabbit, RabbitKey};

/// The limits that docs/security.md states.
const STACK: usize = if cfg!(debug_assertions) { 128 << 10 } else { 64 << 10 };
static KEY: [u8; 144] = [7; 144];

/// `work` gets more than a batch of zeros, and must change them.
fn fits(name: String, work: impl FnOnce(&mut [u8]) + Send) {
    let mut data = vec![0; 2048 + 7 * 16];
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .name(name.clone())
            .stack_size(STACK)
            .spawn_scoped(scope, || work(&mut data))
            .unwrap();
    });
    assert!(data.iter().any(|byte| *byte != 0), "{name}");
}

fn block_cipher<C: BlockCipher>(name: &str, key: &[u8]) {
    let iv = &Block::<C>::default();
    for kernel in runnable_names(name, C::kernels()) {
        fits(format!("{name}, {kernel}"), |data| {
            let cipher = C::with_kernel(key, kernel).unwrap();
            cipher.clone().decrypt_blocks(blocks(data));
            Ctr64BE::inner_iv_init(&cipher, iv).apply_keystream(&mut data[1..]);
            cbc::Decryptor::inner_iv_init(&cipher, iv).decrypt_blocks(blocks(data));
            cfb::Encryptor::inner_iv_init(&cipher, iv).encrypt(&mut data[..40]);
        });
    }
    fits(format!("{name} in CTR"), |data| Ctr64BE::<C>::new_from_slices(key, iv).unwrap().apply_keystream(data));
    fits(format!("{name} in CBC"), |data| {
        cbc::Encryptor::<C>::new(&Default::default(), iv).encrypt_blocks(blocks(data));
    });
    fits(format!("{name} in CFB"), |data| cfb::BufDecryptor::<C>::new_from_slices(key, iv).unwrap().decrypt(data));
    fits(format!("{name} in the cbc crate"), |data| {
        ::cbc::Decryptor::<C>::new(&Default::default(), iv).decrypt_blocks(blocks(data));
    });
}

/// By default, and pinned to each kernel.
fn sector_mode<M: KernelSelect + Clone>(
    name: String,
    key: &[u8],
    new: fn(&[u8]) -> Result<M, widecipher::Error>,
    run: fn(&M, &mut [u8]) -> Result<(), widecipher::Error>,
) {
    fits(name.clone(), |data| run(&new(key).unwrap().clone(), data).unwrap());
    for kernel in runnable_names(&name, M::kernels()) {
        fits(format!("{name}, {kernel}"), |data| run(&M::with_kernel(key, kernel).unwrap(), data).unwrap());
    }
}

/// A refusal goes deepest, since it clears the stack.
fn seal_and_refuse(mode: &impl AeadInOut, data: &mut [u8]) {
    let tag = mode.encrypt_inout_detached(&Default::default(), &KEY, data.into()).unwrap();
    mode.decrypt_inout_detached(&Default::default(), b"", data.into(), &tag).unwrap_err();
}

fn authenticated<M: AeadInOut + KeyInit + Clone>(name: String, key: &[u8]) {
    fits(name, |data| seal_and_refuse(&M::new_from_slice(key).unwrap().clone(), data));
}

fn tweaked_modes<C: BlockCipher<BlockSize = U16>>(name: &str, key: usize) {
    sector_mode(format!("Xts<{name}>"), &KEY[..2 * key], Xts::<C>::new_from_slice, |xts, data| {
        xts.encrypt_sector(&mut data[1..], 0)
    });
    sector_mode(format!("Lrw<{name}>"), &KEY[..key + 16], Lrw::<C>::new_from_slice, |lrw, data| lrw.decrypt(data, 1));
    authenticated::<Gcm<C>>(format!("Gcm<{name}>"), &KEY[..key]);
    authenticated::<Ocb<C>>(format!("Ocb<{name}>"), &KEY[..key]);
    fits(format!("Xts<{name}> from two ciphers"), |data| {
        Xts::new(C::new(&Default::default()), C::new(&Default::default())).decrypt_sector(data, 0).unwrap();
    });
}

fn essiv<C: Essiv>(name: &str, key: usize) {
    sector_mode(format!("CbcEssiv<{name}>"), &KEY[..key], CbcEssiv::<C>::new_from_slice, |essiv, data| {
        essiv.decrypt_area(data, 16, 0)
    });
}

#[test]
fn block_ciphers_and_their_modes() {
    macro_rules! check {
        (
            id: $id:ident, type: $Type:ty, role: Lead, bench: $bench:tt, twin: $twin:tt,
            block: $block:tt, essiv: [$($IvCipher:ty)?], $($rest:tt)*
        ) => {
            let (name, key) = (<$Type>::ENTRY.type_name(), <$Type>::ENTRY.sample_key_length);
            block_cipher::<$Type>(name, &KEY[..key]);
            check!(@tweaked $block, $Type, name, key);
            $(let _: Option<$IvCipher>; essiv::<$Type>(name, key);)?
        };
        // These share a lead's schedule and code.
        (id: $id:ident, type: $Type:ty, $($rest:tt)*) => {
            fits(stringify!($id).into(), |data| <$Type>::new(&Default::default()).encrypt_blocks(blocks(data)));
        };
        (@tweaked 16, $Type:ty, $name:ident, $key:ident) => { tweaked_modes::<$Type>($name, $key) };
        (@tweaked 8, $($rest:tt)*) => {};
    }
    each_block_cipher!(check);
}

/// Over the largest schedule of each size of block.
#[test]
fn chacha20_poly1305() {
    authenticated::<widecipher::XChaCha20Poly1305>("XChaCha20Poly1305".into(), &KEY[..32]);
}

/// It has a second schedule on the stack.
#[test]
fn gcm_siv() {
    authenticated::<GcmSiv<widecipher::Twofish>>("GcmSiv<Twofish>".into(), &KEY[..32]);
}

#[test]
fn ccm_and_cmac() {
    use widecipher::digest::Mac;
    authenticated::<Ccm<widecipher::Twofish>>("Ccm<Twofish>".into(), &KEY[..32]);
    fits("Cmac<Blowfish>".into(), |data| {
        let cmac = Cmac::<widecipher::Blowfish>::new_from_slice(&KEY[..56]).unwrap();
        let tag = cmac.clone().chain_update(&data).finalize();
        data[..8].copy_from_slice(tag.as_bytes());
    });
}

#[test]
fn ciphers_by_name() {
    use widecipher::{AnyCipher, CipherName};
    for name in CipherName::all().filter(|name| name.block_size() == 16) {
        let key = &KEY[..name.key_lengths().last().unwrap()];
        fits(format!("Xts<&AnyCipher> with {name}"), |data| {
            let (cipher, tweak) = (AnyCipher::new(name, key).unwrap(), AnyCipher::new(name, key).unwrap());
            Xts::new(&cipher, &tweak).encrypt_sector(data, 0).unwrap();
        });
    }
}

#[test]
fn the_constant_time_wrapper() {
    type Largest = widecipher::ConstantTime<widecipher::Blowfish>;
    block_cipher::<Largest>("ConstantTime<Blowfish>", &KEY[..56]);
    essiv::<Largest>("ConstantTime<Blowfish>", 56);
}

#[test]
fn stream_ciphers() {
    macro_rules! check {
        (id: $id:ident, type: $Type:ty, $($rest:tt)*) => {
            let entry = <$Type>::ENTRY;
            let (key, iv) = (&KEY[..entry.sample_key_length], &KEY[..entry.iv_lengths.longest]);
            for kernel in runnable_names(<$Type>::ENTRY.type_name(), <$Type>::kernels()) {
                fits(format!("{}, {kernel}", entry.id), |data| {
                    <$Type>::with_kernel(key, iv, kernel).unwrap().clone().apply_keystream(&mut data[..2100]);
                });
            }
        };
    }
    each_stream_cipher!(check);
}

#[test]
fn a_rabbit_key() {
    for kernel in runnable_names("Rabbit", Rabbit::kernels()) {
        fits(format!("RabbitKey, {kernel}"), |data| {
            RabbitKey::with_kernel(&KEY[..16], kernel).unwrap().clone().with_iv(&[1; 8].into()).apply_keystream(data);
        });
    }
}

#[test]
fn hashes() {
    macro_rules! check {
        (id: $id:ident, type: $Type:ty, $($rest:tt)*) => {
            for kernel in runnable_names(<$Type>::ENTRY.type_name(), <$Type>::kernels()) {
                fits(format!("{}, {kernel}", stringify!($id)), |data| {
                    let mut digests = [Default::default(); 2];
                    <$Type>::digest_many_with_kernel(kernel, &[data, b""], &mut digests).unwrap();
                    let digest = <$Type>::with_kernel(kernel).unwrap().chain_update(digests[0]).finalize();
                    let job = widecipher::hash::Pbkdf2Job::new(&digest, b"salt", 2, &mut data[..100]);
                    <$Type>::pbkdf2_many_with_kernel(kernel, &mut [job]).unwrap();
                });
            }
        };
    }
    each_hash!(check);
    for kernel in runnable_names("Argon2", Argon2::kernels()) {
        let argon2 = Argon2::new(Argon2Variant::Id, 8, 1, 1).unwrap().with_kernel(kernel).unwrap();
        fits(format!("Argon2, {kernel}"), |data| argon2.derive(b"", &[0; 8], &mut vec![0; 9 << 10], data).unwrap());
    }
}
