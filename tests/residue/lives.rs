//! The life of every type. No value is moved here, not even by `unwrap`, since that copy would be the caller's own.

use super::remains::{Work, leaves, remains};
use crate::common::algorithms::{Listed, each_block_cipher, each_hash, each_stream_cipher};
use crate::common::{LONG_CTR_BYTES, blocks, runnable_names};
use std::hint::black_box;
use widecipher::aead::AeadInOut;
use widecipher::cipher::consts::U16;
use widecipher::cipher::*;
use widecipher::hash::{Argon2, Argon2Variant};
use widecipher::modes::{BlockCipher, CbcEssiv, Ccm, Cmac, Ctr64BE, Essiv, Gcm, GcmSiv, Lrw, Ocb, Xts, cbc, cfb};
use widecipher::stream::{Rabbit, RabbitKey};

/// Less than the shortest message, or in a debug build, which keeps several copies of a block, than the second.
const SPILLED: usize = if cfg!(debug_assertions) { 200 } else { 40 };

/// The faults found so far.
#[derive(Default)]
struct Faults(Vec<String>);

impl Faults {
    /// Making, cloning and dropping must leave nothing at all.
    fn of_keying(&mut self, name: &str, work: Work<'_>) {
        let found = remains(0, work);
        if found.on_the_stack > 0 || found.in_registers > 0 {
            self.0.push(format!("{name}, keying: {found:?}"));
        }
    }

    /// Compiled code may spill a block or two of data, but not the key, a schedule, a batch or a scratch list.
    fn of_use(&mut self, name: &str, work: Work<'_>) {
        let caches_rounds = name.contains("Aes") && (name.ends_with("CTR") || name.starts_with("Gcm"));
        for length in [48, 240, if caches_rounds { LONG_CTR_BYTES } else { 2048 + 240 }] {
            let found = remains(length, work);
            if found.on_the_stack > SPILLED || found.has_the_key || found.in_registers > 0 {
                self.0.push(format!("{name}, {length} bytes: {found:?}"));
            }
        }
    }
}

impl Drop for Faults {
    fn drop(&mut self) {
        assert!(self.0.is_empty() || std::thread::panicking(), "{}", self.0.join("\n"));
    }
}

fn sized<N: array::ArraySize>(key: &[u8]) -> &Array<u8, N> {
    &Array::slice_as_chunks(key).0[0]
}

fn clone_and_drop<T: Clone>(value: &T) {
    black_box(&black_box(value).clone());
}

fn made<T, E: std::fmt::Debug>(result: &Result<T, E>) -> &T {
    result.as_ref().unwrap()
}

fn block_cipher<C: BlockCipher>(faults: &mut Faults, name: &str, length: usize) {
    let iv = &Block::<C>::default();
    faults.of_keying(name, &|key, _| clone_and_drop(&C::new(sized(key))));
    faults.of_keying(name, &|key, _| _ = black_box(&C::new_from_slice(&key[..length])));
    faults.of_keying(&format!("{name} in CTR"), &|key, _| clone_and_drop(&Ctr64BE::<C>::new(sized(key), iv)));
    faults.of_keying(&format!("{name} in CBC"), &|key, _| clone_and_drop(&cbc::Decryptor::<C>::new(sized(key), iv)));
    faults.of_keying(&format!("{name} in CFB"), &|key, _| clone_and_drop(&cfb::BufEncryptor::<C>::new(sized(key), iv)));
    faults.of_use(&format!("{name} in CFB"), &|key, data| cfb::Encryptor::<C>::new(sized(key), iv).encrypt(data));
    faults.of_use(&format!("{name} in CFB"), &|key, data| {
        // From past the bytes that make the key, or a spilled block of ciphertext would be taken for it.
        let ciphertext: &[u8; 47] = key.last_chunk().unwrap();
        cfb::Decryptor::<C>::new(sized(key), iv).decrypt_b2b(ciphertext, &mut data[..47]).unwrap()
    });
    for kernel in runnable_names(name, C::kernels()) {
        faults
            .of_keying(&format!("{name}, {kernel}"), &|key, _| _ = black_box(&C::with_kernel(&key[..length], kernel)));
        let mut check = |mode: &str, run: &dyn Fn(&C, &mut [u8])| {
            faults.of_use(&format!("{name}, {kernel}, {mode}"), &|key, data| {
                run(made(&C::with_kernel(&key[..length], kernel)), data)
            })
        };
        check("ECB", &|cipher, data| cipher.decrypt_blocks(blocks(data)));
        check("CTR", &|cipher, data| Ctr64BE::inner_iv_init(cipher, iv).apply_keystream(&mut data[1..]));
        check("CBC encryption", &|cipher, data| {
            cbc::Encryptor::inner_iv_init(cipher, iv).encrypt_blocks(blocks(&mut data[..48]))
        });
        check("CBC decryption", &|cipher, data| cbc::Decryptor::inner_iv_init(cipher, iv).decrypt_blocks(blocks(data)));
        check("CFB encryption", &|cipher, data| cfb::BufEncryptor::inner_iv_init(cipher, iv).encrypt(&mut data[..47]));
        check("CFB decryption", &|cipher, data| cfb::BufDecryptor::inner_iv_init(cipher, iv).decrypt(&mut data[1..]));
    }
}

fn tweaked_modes<C: BlockCipher<BlockSize = U16>>(faults: &mut Faults, name: &str, length: usize) {
    let (xts, lrw) = (&format!("Xts<{name}>"), &format!("Lrw<{name}>"));
    faults.of_keying(xts, &|key, _| clone_and_drop(made(&Xts::<C>::new_from_slice(&key[..2 * length]))));
    faults.of_keying(xts, &|key, _| _ = black_box(&Xts::new(C::new(sized(key)), C::new(sized(&key[32..])))));
    faults.of_keying(lrw, &|key, _| clone_and_drop(made(&Lrw::<C>::new_from_slice(&key[..length + 16]))));
    faults.of_keying(lrw, &|key, _| _ = black_box(&Lrw::new(C::new(sized(key)), key.last_chunk().unwrap())));
    faults.of_use(xts, &|key, data| {
        made(&Xts::<C>::new_from_slice(&key[..2 * length])).decrypt_area(data, 16, 0).unwrap()
    });
    faults.of_use(xts, &|key, data| {
        made(&Xts::<C>::new_from_slice(&key[..2 * length])).decrypt_sector(&mut data[1..], 0).unwrap()
    });
    faults.of_use(lrw, &|key, data| made(&Lrw::<C>::new_from_slice(&key[..length + 16])).decrypt(data, 1).unwrap());
    over_a_cipher::<C, Gcm<C>>(faults, &format!("Gcm<{name}>"), length);
    over_a_cipher::<C, Ocb<C>>(faults, &format!("Ocb<{name}>"), length);
}

fn there_and_back(mode: &impl AeadInOut, key: &[u8], data: &mut [u8]) {
    let nonce = &Default::default();
    let tag = &mode.encrypt_inout_detached(nonce, &key[40..], (&mut data[1..]).into());
    mode.decrypt_inout_detached(nonce, &key[40..], (&mut data[1..]).into(), made(tag)).unwrap();
}

fn authenticated<M: AeadInOut + KeyInit + Clone>(faults: &mut Faults, name: &str, length: usize) {
    faults.of_keying(name, &|key, _| clone_and_drop(&M::new(sized(key))));
    faults.of_keying(name, &|key, _| _ = black_box(&M::new_from_slice(&key[..length])));
    faults.of_use(name, &|key, data| there_and_back(&M::new(sized(key)), key, data));
}

fn over_a_cipher<C: KeyInit, M: AeadInOut + KeyInit + From<C> + Clone>(faults: &mut Faults, name: &str, length: usize) {
    authenticated::<M>(faults, name, length);
    faults.of_keying(name, &|key, _| _ = black_box(&M::from(C::new(sized(key)))));
}

#[test]
fn gcm_siv() {
    use widecipher::KernelSelect;
    fn check<C: BlockCipher<BlockSize = U16>>(faults: &mut Faults, name: &str) {
        let (name, length) = (&format!("GcmSiv<{name}>"), C::key_size());
        over_a_cipher::<C, GcmSiv<C>>(faults, name, length);
        for kernel in runnable_names(name, C::kernels()) {
            faults.of_use(&format!("{name}, {kernel}"), &|key, data| {
                there_and_back(made(&GcmSiv::<C>::with_kernel(&key[..length], kernel)), key, data)
            });
            // The keys of a message are short enough to pass for spilled data, so this looks for each half of each.
            let cipher = C::with_kernel(&[1; 32][..length], kernel).unwrap();
            let siv = &GcmSiv::from(cipher.clone());
            for count in 0..2 + length as u128 / 8 {
                let mut block = count.to_le_bytes().into();
                cipher.encrypt_block(&mut block);
                if leaves(&block[..8], 240, &|key, data| there_and_back(siv, key, data)) {
                    faults.0.push(format!("{name}, {kernel}: part {count} of the derived keys"));
                }
            }
        }
    }
    let faults = &mut Faults::default();
    check::<widecipher::Aes256>(faults, "Aes256");
    check::<widecipher::Camellia128>(faults, "Camellia128");
}

#[cfg(feature = "stand-in")]
#[test]
fn the_hashes_of_the_stand_ins() {
    use widecipher::stand_in::{RawGhash, RawPolyval};
    let faults = &mut Faults::default();
    faults.of_keying("POLYVAL", &|key, _| clone_and_drop(&RawPolyval::new(sized(key))));
    faults.of_keying("GHASH", &|key, _| clone_and_drop(&RawGhash::new(sized(key))));
    for kernel in runnable_names("POLYVAL", crate::common::ghash_kernels()) {
        faults.of_use(&format!("POLYVAL and GHASH, {kernel}"), &|key, data| {
            RawPolyval::with_kernel(sized(key), kernel).as_mut().unwrap().update_padded(data);
            RawGhash::with_kernel(sized(key), kernel).as_mut().unwrap().update_padded(data);
        });
    }
}

#[test]
fn ccm_and_cmac() {
    use widecipher::KernelSelect;
    use widecipher::digest::{FixedOutputReset, Update};
    fn check<C: BlockCipher<BlockSize = U16>>(faults: &mut Faults, name: &str) {
        over_a_cipher::<C, Ccm<C>>(faults, &format!("Ccm<{name}>"), 16);
        faults.of_keying(&format!("Cmac<{name}>"), &|key, _| clone_and_drop(&Cmac::<C>::new(sized(key))));
        faults.of_keying(&format!("Cmac<{name}>"), &|key, _| _ = black_box(&Cmac::from(C::new(sized(key)))));
        for kernel in runnable_names(name, C::kernels()) {
            faults.of_use(&format!("Ccm<{name}>, {kernel}"), &|key, data| {
                there_and_back(made(&Ccm::<C>::with_kernel(&key[..16], kernel)), key, data)
            });
            faults.of_use(&format!("Cmac<{name}>, {kernel}"), &|key, data| {
                let cmac = &mut Cmac::<C>::with_kernel(&key[..16], kernel);
                cmac.as_mut().unwrap().update(&key[41..]);
                cmac.as_mut().unwrap().update(data);
                cmac.as_mut().unwrap().finalize_into_reset(&mut blocks(data)[0]);
            });
        }
    }
    let faults = &mut Faults::default();
    check::<widecipher::Aes128>(faults, "Aes128");
    check::<widecipher::Camellia128>(faults, "Camellia128");
}

/// With its nonce, it gives away the hash key.
#[test]
fn the_counter_of_a_hashed_nonce() {
    fn check<C: BlockCipher<BlockSize = U16>>(cipher: C) {
        let (gcm, nonce) = (&Gcm::<_, U16>::from(&cipher), &[9; 16].into());
        let mut counter = gcm.encrypt_inout_detached(nonce, b"", (&mut [][..]).into()).unwrap();
        cipher.decrypt_block(&mut counter);
        for length in [100, 1500, 20_000] {
            let seal: Work<'_> = &|_, data| _ = black_box(&gcm.encrypt_inout_detached(nonce, b"", data.into()));
            assert!(!leaves(&counter[..8], length, seal), "{}, {length} bytes", std::any::type_name::<C>());
        }
    }
    check(widecipher::Aes128::new(&[1; 16].into()));
    check(widecipher::Camellia128::new(&[1; 16].into()));
}

/// Without `finish` and `verify`, which would move them.
#[test]
fn messages_in_pieces() {
    let (faults, nonce) = (&mut Faults::default(), &Default::default());
    faults.of_use("Aes in pieces of GCM", &|key, data| {
        let gcm = &Gcm::<widecipher::Aes128>::new(sized(key));
        let encryptor = &mut gcm.encryptor(nonce);
        encryptor.as_mut().unwrap().associate(&key[40..]).unwrap();
        encryptor.as_mut().unwrap().encrypt(&mut data[1..]).unwrap();
    });
    faults.of_use("Aes in pieces of OCB", &|key, data| {
        let ocb = &Ocb::<widecipher::Aes128>::new(sized(key));
        let decryptor = &mut ocb.unverified_decryptor(nonce);
        decryptor.associate(data).unwrap();
        decryptor.decrypt_unverified(&key[99..], data).unwrap();
    });
}

fn essiv<C: Essiv>(faults: &mut Faults, name: &str, length: usize) {
    let name = &format!("CbcEssiv<{name}>");
    faults.of_keying(name, &|key, _| clone_and_drop(made(&CbcEssiv::<C>::new_from_slice(&key[..length]))));
    for run in [CbcEssiv::<C>::encrypt_area, CbcEssiv::<C>::decrypt_area] {
        faults.of_use(name, &|key, data| run(made(&CbcEssiv::new_from_slice(&key[..length])), data, 16, 0).unwrap());
    }
}

#[test]
fn block_ciphers_and_their_modes() {
    let faults = &mut Faults::default();
    macro_rules! check {
        (
            id: $id:ident, type: $Type:ty, role: Lead, bench: $bench:tt, twin: $twin:tt,
            block: $block:tt, essiv: [$($IvCipher:ty)?], one_way: [$($Enc:ty, $Dec:ty)?], $($rest:tt)*
        ) => {
            let (name, length) = (<$Type>::ENTRY.type_name(), <$Type>::ENTRY.sample_key_length);
            block_cipher::<$Type>(faults, name, length);
            check!(@tweaked $block, $Type, name, length);
            $(let _: Option<$IvCipher>; essiv::<$Type>(faults, name, length);)?
            $(faults.of_keying(stringify!($Dec), &|key, _| _ = black_box(&<$Dec>::from(<$Enc>::new(sized(key)))));)?
        };
        (id: $id:ident, type: $Type:ty, $($rest:tt)*) => {
            faults.of_keying(stringify!($id), &|key, _| clone_and_drop(&<$Type as KeyInit>::new(sized(key))));
        };
        (@tweaked 16, $Type:ty, $name:ident, $length:ident) => { tweaked_modes::<$Type>(faults, $name, $length) };
        (@tweaked 8, $($rest:tt)*) => {};
    }
    each_block_cipher!(check);
}

#[test]
fn the_constant_time_wrapper() {
    use widecipher::{Aes128Dec, Aes128Enc, Cast6, ConstantTime, Twofish};
    let faults = &mut Faults::default();
    block_cipher::<ConstantTime<Twofish>>(faults, "ConstantTime<Twofish>", 32);
    tweaked_modes::<ConstantTime<Cast6>>(faults, "ConstantTime<Cast6>", 32);
    faults.of_keying("ConstantTime<Aes128Dec>", &|key, _| {
        black_box(&ConstantTime::<Aes128Dec>::from(ConstantTime::<Aes128Enc>::new(sized(key))));
    });
}

#[test]
fn ciphers_by_name() {
    use widecipher::{AnyCipher, CipherName, Twofish};
    let faults = &mut Faults::default();
    for name in CipherName::all() {
        let length = name.key_lengths().last().unwrap();
        faults.of_keying(name.as_str(), &|key, _| match name.block_size() {
            8 => clone_and_drop(made(&AnyCipher::<consts::U8>::new(name, &key[..length]))),
            _ => clone_and_drop(made(&AnyCipher::<U16>::new(name, &key[..length]))),
        });
    }
    faults.of_keying("AnyCipher::from", &|key, _| _ = black_box(&AnyCipher::from(Twofish::new(sized(key)))));
}

/// A stock mode leaves its own batches behind, but AES runs inside its loop, and must add no key to those.
#[test]
fn aes_in_a_stock_mode() {
    use widecipher::{Aes256, KernelSelect};
    for kernel in runnable_names("Aes256", Aes256::kernels())
        .into_iter()
        .filter(|name| name.contains("aesni") || name.starts_with("armv8"))
    {
        let found = remains(240, &|key, data| {
            let cipher = &Aes256::with_kernel(&key[..32], kernel);
            ::cbc::Decryptor::inner_iv_init(made(cipher), &Default::default()).decrypt_blocks(blocks(data));
        });
        // On AArch64 the mode calls the kernel instead, and may keep a block of its own.
        let allowed = if cfg!(aarch64_kernels) { 16 } else { 0 };
        assert!(!found.has_the_key && found.in_registers <= allowed, "{kernel}: {found:?}");
    }
}

#[test]
fn stream_ciphers() {
    let faults = &mut Faults::default();
    macro_rules! check {
        (id: $id:ident, type: $Type:ty, $($rest:tt)*) => {
            let (name, length, iv) = (stringify!($id), <$Type>::ENTRY.sample_key_length, &Default::default());
            faults.of_keying(name, &|key, _| clone_and_drop(&<$Type>::new(sized(key), iv)));
            faults.of_use(&format!("{name}, from its buffer"), &|key, data| {
                let cipher = &mut <$Type>::new(sized(key), iv);
                cipher.apply_keystream(&mut data[..1]);
                cipher.apply_keystream(&mut data[1..16]);
            });
            for kernel in runnable_names(<$Type>::ENTRY.type_name(), <$Type>::kernels()) {
                faults.of_use(&format!("{name}, {kernel}"), &|key, data| {
                    <$Type>::with_kernel(&key[..length], iv, kernel).as_mut().unwrap().apply_keystream(data)
                });
            }
        };
    }
    each_stream_cipher!(check);
}

/// Without `finalize`, which would move it.
#[test]
fn poly1305() {
    use widecipher::{hash::Poly1305, universal_hash::UniversalHash};
    let faults = &mut Faults::default();
    faults.of_keying("Poly1305", &|key, _| clone_and_drop(&Poly1305::new(sized(key))));
    for kernel in runnable_names("Poly1305", Poly1305::kernels()) {
        faults.of_use(&format!("Poly1305, {kernel}"), &|key, data| {
            Poly1305::with_kernel(&key[..32], kernel).as_mut().unwrap().update_padded(&data[1..])
        });
    }
}

#[test]
fn chacha20_poly1305() {
    use widecipher::{ChaCha20Poly1305, KernelSelect, XChaCha20Poly1305};
    let faults = &mut Faults::default();
    authenticated::<XChaCha20Poly1305>(faults, "XChaCha20Poly1305", 32);
    for kernel in runnable_names("ChaCha20Poly1305", ChaCha20Poly1305::kernels()) {
        faults.of_use(&format!("ChaCha20Poly1305, {kernel}"), &|key, data| {
            there_and_back(made(&ChaCha20Poly1305::with_kernel(&key[..32], kernel)), key, data)
        });
    }
    // The one-time key is short enough to pass for spilled data. This looks for its first half clamped, too.
    let (mode, mut one_time_key) = (&ChaCha20Poly1305::new(&[1; 32].into()), [0; 32]);
    widecipher::stream::ChaCha20::new(&[1; 32].into(), &Default::default()).apply_keystream(&mut one_time_key);
    let r = u128::from_le_bytes(*one_time_key.first_chunk().unwrap()) & 0x0fff_fffc_0fff_fffc_0fff_fffc_0fff_ffff;
    for part in [&r.to_le_bytes()[..], &one_time_key].concat().chunks(8) {
        for length in [48, 2300] {
            assert!(!leaves(part, length, &|key, data| there_and_back(mode, key, data)), "{length} bytes");
        }
    }
}

#[test]
fn a_rabbit_key() {
    let (faults, iv) = (&mut Faults::default(), &Default::default());
    faults.of_keying("RabbitKey", &|key, _| clone_and_drop(&RabbitKey::new(sized(key))));
    faults.of_keying("RabbitKey from a slice", &|key, _| _ = black_box(&RabbitKey::new_from_slice(&key[..16])));
    for kernel in runnable_names("Rabbit", Rabbit::kernels()) {
        faults.of_keying(&format!("RabbitKey, {kernel}"), &|key, _| {
            black_box(&made(&RabbitKey::with_kernel(&key[..16], kernel)).with_iv(iv));
        });
    }
}

#[test]
#[cfg(feature = "bcrypt")]
fn the_steps_of_bcrypt() {
    Faults::default().of_keying("bcrypt", &|key, _| {
        let mut state = widecipher::Blowfish::bc_init_state();
        state.salted_expand_key(&key[72..88], &key[..72]);
        state.bc_expand_key(&key[..72]);
        black_box(&state);
    });
}

#[test]
fn hashes() {
    use widecipher::digest::{FixedOutputReset, Update};
    let faults = &mut Faults::default();
    macro_rules! check {
        (id: $id:ident, type: $Type:ty, $($rest:tt)*) => {
            for kernel in runnable_names(<$Type>::ENTRY.type_name(), <$Type>::kernels()) {
                faults.of_use(&format!("{}, {kernel}", stringify!($id)), &|key, data| {
                    let mut hash = <$Type>::with_kernel(kernel).unwrap();
                    hash.update(key);
                    hash.update(data);
                    if let Some(digest) = blocks(data).first_mut() {
                        hash.finalize_into_reset(digest);
                    }
                });
                faults.of_use(&format!("{}, {kernel}, many", stringify!($id)), &|key, data| {
                    let digests = blocks(data);
                    let count = digests.len().min(3);
                    <$Type>::digest_many_with_kernel(kernel, &[key; 3][..count], &mut digests[..count]).unwrap();
                });
                faults.of_use(&format!("{}, {kernel}, PBKDF2", stringify!($id)), &|key, _| {
                    let mut derived = [0; 100];
                    let job = widecipher::hash::Pbkdf2Job::new(key, b"salt", 3, &mut derived);
                    <$Type>::pbkdf2_many_with_kernel(kernel, &mut [job]).unwrap();
                    derived.fill(0);
                    black_box(&derived);
                });
            }
        };
    }
    each_hash!(check);
    for kernel in runnable_names("Argon2", Argon2::kernels()) {
        let argon2 = Argon2::new(Argon2Variant::Id, 8, 1, 1).unwrap().with_kernel(kernel).unwrap();
        faults.of_use(&format!("Argon2, {kernel}"), &|key, data| {
            argon2.derive(key, &[0; 8], &mut [0; 9 << 10], data).unwrap();
        });
    }
}
