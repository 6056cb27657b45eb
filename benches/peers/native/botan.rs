//! Botan 3, through its C interface: CTR, Salsa20, ChaCha20 and the hashes.
//!
//! That interface copies a cipher's data in and out, so its C++ callers are a little quicker than these figures.

use super::Peer;
use super::jobs::{cipher_work, family, hash_work, key_bits};
use super::loading::{Handle, import, load};
use crate::common::catalog::{Algorithm, Job, Kind};
use anyhow::Result;
use std::ffi::{CString, c_char, c_int};
use std::ptr::null_mut;

const ENCRYPT: u32 = 0;
/// A final call would copy the whole message at once, which on a Zen 3 can add a cycle per byte.
const NOT_FINAL: u32 = 0;

fn name(algorithm: &Algorithm) -> Option<CString> {
    let name = match family(algorithm) {
        "aes" => &format!("CTR-BE(AES-{})", key_bits(algorithm)),
        "camellia" => &format!("CTR-BE(Camellia-{})", key_bits(algorithm)),
        "serpent" => "CTR-BE(Serpent)",
        "twofish" => "CTR-BE(Twofish)",
        "blowfish" => "CTR-BE(Blowfish)",
        "cast5" => "CTR-BE(CAST-128)",
        "aria" => &format!("CTR-BE(ARIA-{})", key_bits(algorithm)),
        "sm4" => "CTR-BE(SM4)",
        "kuznyechik" => "CTR-BE(Kuznyechik)",
        "tdes_ede3" => "CTR-BE(TripleDES)",
        "salsa20" => "Salsa20",
        "chacha20" => "ChaCha(20)",
        "sha256" => "SHA-256",
        "sha512" => "SHA-512",
        "whirlpool" => "Whirlpool",
        "sha1" => "SHA-1",
        "ripemd160" => "RIPEMD-160",
        "blake2s256" => "BLAKE2s(256)",
        "blake2b512" => "BLAKE2b(512)",
        "streebog512" => "Streebog-512",
        _ => return None,
    };
    CString::new(name).ok()
}

pub fn peer() -> Result<Peer> {
    let library = load(&["libbotan-3.so", "libbotan-3.dylib"])?;
    import! { library:
        botan_version_major() -> u32;
        botan_version_minor() -> u32;
        botan_version_patch() -> u32;
        botan_hash_init(hash: *mut Handle, name: *const c_char, flags: u32) -> c_int;
        botan_hash_update(hash: Handle, message: *const u8, length: usize) -> c_int;
        botan_hash_final(hash: Handle, digest: *mut u8) -> c_int;
        botan_cipher_init(cipher: *mut Handle, name: *const c_char, flags: u32) -> c_int;
        botan_cipher_set_key(cipher: Handle, key: *const u8, length: usize) -> c_int;
        botan_cipher_start(cipher: Handle, iv: *const u8, length: usize) -> c_int;
        botan_cipher_update(cipher: Handle, flags: u32, output: *mut u8, room: usize, written: *mut usize, input: *const u8, length: usize, read: *mut usize) -> c_int;
    }
    let work = move |algorithm: &Algorithm, job: Job| {
        let (name, mut handle) = (name(algorithm)?, null_mut());
        if algorithm.kind == Kind::Hash {
            (botan_hash_init(&mut handle, name.as_ptr(), 0) == 0).then_some(())?;
            return hash_work(algorithm, job, move |data, digest| {
                botan_hash_update(handle, data.as_ptr(), data.len());
                botan_hash_final(handle, digest.as_mut_ptr());
            });
        }
        if !matches!(job, Job::Bulk | Job::Message) || botan_cipher_init(&mut handle, name.as_ptr(), ENCRYPT) != 0 {
            return None;
        }
        cipher_work(
            algorithm,
            job,
            move |key| _ = botan_cipher_set_key(handle, key.as_ptr(), key.len()),
            move |iv| _ = botan_cipher_start(handle, iv.as_ptr(), iv.len()),
            move |data| {
                let (start, length) = (data.as_mut_ptr(), data.len());
                botan_cipher_update(handle, NOT_FINAL, start, length, &mut 0, start, length, &mut 0);
            },
        )
    };
    let version = format!("Botan {}.{}.{}", botan_version_major(), botan_version_minor(), botan_version_patch());
    Ok(Peer { version, work: Box::new(work) })
}
