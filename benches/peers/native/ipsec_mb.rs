//! Intel's multi-buffer library, for AES in CTR, CBC and GCM, for ChaCha20-Poly1305, and for SHA-256 and SHA-512.

use super::Peer;
use super::jobs::{digest_bytes, hash_work};
use super::loading::{Handle, import, load_wrapper, text};
use crate::common::catalog::{Algorithm, HEADER, IV, Job, KEY, MESSAGES, Work, overwrite, sample_data};
use anyhow::{Result, ensure};
use std::ffi::c_char;
use std::time::{Duration, Instant};

fn best_time(work: &mut Work) -> Option<Duration> {
    let mut data = sample_data(1024 * MESSAGES);
    let time = |_| {
        let start = Instant::now();
        work(&mut data);
        start.elapsed()
    };
    (0..500).map(time).min()
}

pub fn peer() -> Result<Peer> {
    let library = load_wrapper("cc", "ipsec_mb.c", "IPSec_MB")?;
    import! { library:
        version() -> *const c_char;
        new_manager(is_sse: bool) -> Handle;
        new_aes(manager: Handle, key: *const u8, key_bytes: usize) -> Handle;
        seal(manager: Handle, aes: Handle, nonce: *const u8, header: *const u8, header_bytes: usize, data: *mut u8, length: usize) -> ();
        seal_chacha(manager: Handle, key: *const u8, nonce: *const u8, header: *const u8, header_bytes: usize, data: *mut u8, length: usize) -> ();
        process(manager: Handle, aes: Handle, is_cbc: bool, decrypts: bool, iv: *const u8, data: *mut u8, length: usize) -> ();
        digest(manager: Handle, digest_bytes: usize, message: *const u8, length: usize, output: *mut u8) -> ();
        digest_many(manager: Handle, digest_bytes: usize, messages: *const u8, length: usize, count: usize, digests: *mut [u8; 64]) -> ();
    }
    let managers: Vec<_> =
        [false, true].map(|is_sse| new_manager(is_sse)).into_iter().filter(|manager| !manager.is_null()).collect();
    ensure!(!managers.is_empty(), "it has no code for this CPU");
    let cipher_on = move |manager: Handle, algorithm: &Algorithm, job: Job| -> Option<Work> {
        let aes = new_aes(manager, KEY.as_ptr(), algorithm.key_bytes);
        Some(match job {
            Job::Gcm => Box::new(move |data| {
                seal(manager, aes, IV.as_ptr(), HEADER.as_ptr(), HEADER.len(), data.as_mut_ptr(), data.len())
            }),
            Job::Bulk | Job::CbcEncrypt | Job::CbcDecrypt => Box::new(move |data| {
                let (is_cbc, decrypts) = (job != Job::Bulk, job == Job::CbcDecrypt);
                process(manager, aes, is_cbc, decrypts, IV.as_ptr(), data.as_mut_ptr(), data.len())
            }),
            _ => return None,
        })
    };
    let hash_on = move |manager: Handle, algorithm: &Algorithm, job: Job| -> Option<Work> {
        let (size, mut digests) = (digest_bytes(algorithm), [[0; 64]; MESSAGES]);
        if job != Job::HashMany {
            return hash_work(algorithm, job, move |message, output| {
                digest(manager, size, message.as_ptr(), message.len(), output.as_mut_ptr())
            });
        }
        Some(Box::new(move |data| {
            let length = data.len() / MESSAGES;
            digest_many(manager, size, data.as_ptr(), length, MESSAGES, digests.as_mut_ptr());
            data.chunks_mut(length).zip(&digests).for_each(|(message, digest)| overwrite(message, &digest[..size]));
        }))
    };
    let work = move |algorithm: &Algorithm, job: Job| {
        let on = |&manager: &Handle| match algorithm.name {
            "aes128" | "aes256" => cipher_on(manager, algorithm, job),
            "chacha20" if job == Job::Poly1305 => Some(Box::new(move |data: &mut [u8]| {
                let (key, nonce) = (KEY.as_ptr(), IV.as_ptr());
                seal_chacha(manager, key, nonce, HEADER.as_ptr(), HEADER.len(), data.as_mut_ptr(), data.len())
            }) as Work),
            "sha256" | "sha512" => hash_on(manager, algorithm, job),
            _ => None,
        };
        // The library's own pick can pass over SHA-NI, which its SSE code uses. It gets the quicker of the two.
        managers.iter().min_by_key(|manager| on(manager).as_mut().and_then(best_time)).and_then(on)
    };
    Ok(Peer { version: format!("ipsec-mb {}", text(version())), work: Box::new(work) })
}
