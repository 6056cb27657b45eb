//! Crypto++, which has no C interface but the one in cryptopp.cpp.

use super::Peer;
use super::jobs::{cipher_work, family, hash_work};
use super::loading::{Handle, import, load_wrapper};
use crate::common::catalog::{Algorithm, Job, Kind};
use anyhow::Result;
use std::ffi::{CString, c_char, c_int};

pub fn peer() -> Result<Peer> {
    let library = load_wrapper("c++", "cryptopp.cpp", "cryptopp")?;
    import! { library:
        version() -> c_int;
        new_cipher(name: *const c_char, mode: c_int) -> Handle;
        set_key(cipher: Handle, key: *const u8, length: usize) -> ();
        set_iv(cipher: Handle, iv: *const u8, length: usize) -> ();
        process(cipher: Handle, data: *mut u8, length: usize) -> ();
        new_hash(name: *const c_char) -> Handle;
        digest(hash: Handle, message: *const u8, length: usize, output: *mut u8) -> ();
    }
    let work = move |algorithm: &Algorithm, job: Job| {
        let name = CString::new(family(algorithm)).ok()?;
        if algorithm.kind == Kind::Hash {
            let hash = Some(new_hash(name.as_ptr())).filter(|hash| !hash.is_null())?;
            return hash_work(algorithm, job, move |data, output| {
                digest(hash, data.as_ptr(), data.len(), output.as_mut_ptr())
            });
        }
        let mode = [Job::Bulk, Job::CbcEncrypt, Job::CbcDecrypt, Job::Xts(512), Job::Message]
            .iter()
            .position(|known| *known == job)?;
        let cipher = Some(new_cipher(name.as_ptr(), mode as c_int)).filter(|cipher| !cipher.is_null())?;
        cipher_work(
            algorithm,
            job,
            move |key| set_key(cipher, key.as_ptr(), key.len()),
            move |iv| set_iv(cipher, iv.as_ptr(), iv.len()),
            move |data| process(cipher, data.as_mut_ptr(), data.len()),
        )
    };
    Ok(Peer { version: format!("Crypto++ {}.{}", version() / 100, version() / 10 % 10), work: Box::new(work) })
}
