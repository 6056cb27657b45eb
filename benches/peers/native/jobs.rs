//! The benchmarks' jobs, made from the calls that the libraries have in common.

use crate::common::catalog::{Algorithm, IV, Job, KEY, Kind, Work, one_by_one, overwrite};

/// The algorithm's name, without a block cipher's key length.
pub fn family(algorithm: &Algorithm) -> &'static str {
    match algorithm.kind {
        Kind::Block => algorithm.name.trim_end_matches(&key_bits(algorithm).to_string()),
        Kind::Stream | Kind::Hash => algorithm.name,
    }
}

pub fn key_bits(algorithm: &Algorithm) -> usize {
    8 * algorithm.key_bytes
}

pub fn digest_bytes(algorithm: &Algorithm) -> usize {
    match algorithm.name {
        "sha1" | "ripemd160" => 20,
        "sha256" | "blake2s256" => 32,
        _ => 64,
    }
}

pub fn is_authenticated(job: Job) -> bool {
    matches!(job, Job::Gcm | Job::Ocb | Job::GcmSiv | Job::Ccm | Job::Poly1305)
}

/// The job, from functions that set the key, set the IV, and process data.
pub fn cipher_work(
    algorithm: &Algorithm,
    job: Job,
    set_key: impl Fn(&[u8]) + 'static,
    set_iv: impl Fn(&[u8]) + 'static,
    process: impl Fn(&mut [u8]) + 'static,
) -> Option<Work> {
    let key = &KEY[..algorithm.key_bytes * if let Job::Xts(_) = job { 2 } else { 1 }];
    let iv_bytes = if is_authenticated(job) { 12 } else { algorithm.iv_bytes };
    let (iv, is_stream) = (&IV[..iv_bytes], algorithm.kind == Kind::Stream);
    set_key(key);
    set_iv(iv);
    Some(Box::new(move |data| {
        match job {
            Job::Xts(size) => {
                return data.chunks_mut(size).zip(0_u128..).for_each(|(sector, number)| {
                    set_iv(&number.to_le_bytes());
                    process(sector);
                });
            }
            Job::Bulk if is_stream => return process(data),
            Job::Message => set_key(key),
            _ => {}
        }
        set_iv(iv);
        process(data);
    }))
}

pub fn hash_work(algorithm: &Algorithm, job: Job, hash: impl Fn(&[u8], &mut [u8; 64]) + 'static) -> Option<Work> {
    let size = digest_bytes(algorithm);
    one_by_one(job, move |message| {
        let mut digest = [0; 64];
        hash(message, &mut digest);
        overwrite(message, &digest[..size]);
    })
}
