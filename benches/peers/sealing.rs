//! The AEADs that are compared over only one cipher.

use crate::common::catalog::{Algorithm, Job, KEY, Work, sealing};
use widecipher::aead::consts::{U12, U16};
use widecipher::aead::{AeadInOut, KeyInit};
use widecipher::modes::{Ccm, ChaCha20Poly1305, GcmSiv};
use widecipher::{Aes128Enc, Aes256Enc};

fn keyed<A: AeadInOut + KeyInit + 'static>() -> Option<Work> {
    sealing(A::new_from_slice(&KEY[..A::key_size()]).unwrap())
}

/// The job as we do it, and as RustCrypto does.
pub fn in_rust(algorithm: &Algorithm, job: Job) -> [Option<Work>; 2] {
    match (algorithm.name, job) {
        ("aes128", Job::Ccm) => [keyed::<Ccm<Aes128Enc>>(), keyed::<ccm::Ccm<aes::Aes128, U16, U12>>()],
        ("aes256", Job::GcmSiv) => [keyed::<GcmSiv<Aes256Enc>>(), keyed::<aes_gcm_siv::AesGcmSiv<aes::Aes256>>()],
        ("chacha20", Job::Poly1305) => [keyed::<ChaCha20Poly1305>(), keyed::<chacha20poly1305::ChaCha20Poly1305>()],
        _ => [(algorithm.ours)(None, job), (algorithm.rustcrypto)(job)],
    }
}
