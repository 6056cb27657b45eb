//! libsodium: ChaCha20, Salsa20, Salsa20/12, SHA-256 and SHA-512.

use super::Peer;
use super::jobs::hash_work;
use super::loading::{import, load, text};
use crate::common::catalog::{Algorithm, IV, Job, KEY, Kind, Work};
use anyhow::{Result, ensure};
use std::ffi::{c_char, c_int};

pub fn peer() -> Result<Peer> {
    let library = load(&["libsodium.so.26", "libsodium.so.23", "libsodium.dylib"])?;
    import! { library:
        sodium_init() -> c_int;
        sodium_version_string() -> *const c_char;
        crypto_hash_sha256(digest: *mut u8, message: *const u8, length: u64) -> c_int;
        crypto_hash_sha512(digest: *mut u8, message: *const u8, length: u64) -> c_int;
        crypto_stream_chacha20_ietf_xor(output: *mut u8, input: *const u8, length: u64, iv: *const u8, key: *const u8) -> c_int;
        crypto_stream_salsa20_xor(output: *mut u8, input: *const u8, length: u64, iv: *const u8, key: *const u8) -> c_int;
        crypto_stream_salsa2012_xor(output: *mut u8, input: *const u8, length: u64, iv: *const u8, key: *const u8) -> c_int;
    }
    // This is what picks its vector code.
    ensure!(sodium_init() >= 0, "it failed to start");
    let work = move |algorithm: &Algorithm, job: Job| -> Option<Work> {
        if algorithm.kind == Kind::Hash {
            let hash = match algorithm.name {
                "sha256" => crypto_hash_sha256,
                "sha512" => crypto_hash_sha512,
                _ => return None,
            };
            return hash_work(algorithm, job, move |data, digest| {
                hash(digest.as_mut_ptr(), data.as_ptr(), data.len() as u64);
            });
        }
        // It keeps no state, so both jobs include the set-up.
        let apply = match (algorithm.name, job) {
            ("chacha20", Job::Bulk | Job::Message) => crypto_stream_chacha20_ietf_xor,
            ("salsa20", Job::Bulk | Job::Message) => crypto_stream_salsa20_xor,
            ("salsa12", Job::Bulk | Job::Message) => crypto_stream_salsa2012_xor,
            _ => return None,
        };
        Some(Box::new(move |data| {
            let start = data.as_mut_ptr();
            apply(start, start, data.len() as u64, IV.as_ptr(), KEY.as_ptr());
        }))
    };
    Ok(Peer { version: format!("libsodium {}", text(sodium_version_string())), work: Box::new(work) })
}
