//! libgcrypt.

use super::Peer;
use super::jobs::{cipher_work, family, hash_work, is_authenticated, key_bits};
use super::loading::{Handle, import, load, text};
use crate::common::catalog::{Algorithm, HEADER, Job, Kind};
use anyhow::Result;
use std::ffi::{CString, c_char, c_int};
use std::ptr::{null, null_mut};

const CBC: c_int = 3;
const STREAM: c_int = 4;
const CTR: c_int = 6;
const CCM: c_int = 8;
const GCM: c_int = 9;
const POLY1305: c_int = 10;
const OCB: c_int = 11;
const XTS: c_int = 13;
const GCM_SIV: c_int = 16;

const RESET: c_int = 4;
/// The command that marks the next piece as a message's last.
const FINALIZE: c_int = 5;
const SET_CCM_LENGTHS: c_int = 69;

pub fn peer() -> Result<Peer> {
    let library = load(&["libgcrypt.so.20", "libgcrypt.20.dylib"])?;
    import! { library:
        gcry_check_version(minimum: *const c_char) -> *const c_char;
        gcry_md_map_name(name: *const c_char) -> c_int;
        gcry_md_hash_buffer(algorithm: c_int, digest: *mut u8, message: *const u8, length: usize) -> ();
        gcry_cipher_map_name(name: *const c_char) -> c_int;
        gcry_cipher_open(handle: *mut Handle, algorithm: c_int, mode: c_int, flags: u32) -> u32;
        gcry_cipher_setkey(handle: Handle, key: *const u8, length: usize) -> u32;
        gcry_cipher_setiv(handle: Handle, iv: *const u8, length: usize) -> u32;
        gcry_cipher_setctr(handle: Handle, counter: *const u8, length: usize) -> u32;
        gcry_cipher_ctl(handle: Handle, command: c_int, buffer: *mut u8, length: usize) -> u32;
        gcry_cipher_authenticate(handle: Handle, data: *const u8, length: usize) -> u32;
        gcry_cipher_gettag(handle: Handle, tag: *mut u8, length: usize) -> u32;
        gcry_cipher_encrypt(handle: Handle, data: *mut u8, length: usize, input: *const u8, input_length: usize) -> u32;
        gcry_cipher_decrypt(handle: Handle, data: *mut u8, length: usize, input: *const u8, input_length: usize) -> u32;
    }
    let version = format!("libgcrypt {}", text(gcry_check_version(null())));
    let work = move |algorithm: &Algorithm, job: Job| {
        let name = match (family(algorithm), key_bits(algorithm)) {
            ("twofish", 256) => "twofish".into(),
            (name @ ("aes" | "aria" | "camellia" | "serpent" | "twofish"), bits) => format!("{name}{bits}"),
            ("tdes_ede3", _) => "3des".into(),
            ("streebog512", _) => "stribog512".into(),
            ("blake2s256", _) => "blake2s_256".into(),
            ("blake2b512", _) => "blake2b_512".into(),
            ("salsa12", _) => "salsa20r12".into(),
            (name, _) => name.into(),
        };
        let name = CString::new(name).ok()?;
        let mode = match (algorithm.kind, job) {
            (Kind::Hash, _) => {
                let id = Some(gcry_md_map_name(name.as_ptr())).filter(|&id| id != 0)?;
                return hash_work(algorithm, job, move |data, digest| {
                    gcry_md_hash_buffer(id, digest.as_mut_ptr(), data.as_ptr(), data.len())
                });
            }
            (_, Job::Poly1305) => POLY1305,
            (Kind::Stream, _) => STREAM,
            (_, Job::Bulk) => CTR,
            (_, Job::CbcEncrypt | Job::CbcDecrypt) => CBC,
            (_, Job::Xts(_)) => XTS,
            (_, Job::Gcm) => GCM,
            (_, Job::Ocb) => OCB,
            (_, Job::GcmSiv) => GCM_SIV,
            (_, Job::Ccm) => CCM,
            _ => return None,
        };
        let mut handle = null_mut();
        (gcry_cipher_open(&mut handle, gcry_cipher_map_name(name.as_ptr()), mode, 0) == 0).then_some(())?;
        let set_iv = if mode == CTR { gcry_cipher_setctr } else { gcry_cipher_setiv };
        let process = if job == Job::CbcDecrypt { gcry_cipher_decrypt } else { gcry_cipher_encrypt };
        cipher_work(
            algorithm,
            job,
            move |key| _ = gcry_cipher_setkey(handle, key.as_ptr(), key.len()),
            move |iv| {
                if job == Job::GcmSiv {
                    gcry_cipher_ctl(handle, RESET, null_mut(), 0);
                }
                set_iv(handle, iv.as_ptr(), iv.len());
            },
            move |data| {
                if job == Job::Ccm {
                    let mut lengths = [data.len(), HEADER.len(), 16].map(|length| length as u64);
                    gcry_cipher_ctl(handle, SET_CCM_LENGTHS, lengths.as_mut_ptr().cast(), size_of_val(&lengths));
                }
                if is_authenticated(job) {
                    gcry_cipher_authenticate(handle, HEADER.as_ptr(), HEADER.len());
                    gcry_cipher_ctl(handle, FINALIZE, null_mut(), 0);
                }
                process(handle, data.as_mut_ptr(), data.len(), null(), 0);
                if is_authenticated(job) {
                    gcry_cipher_gettag(handle, data[..16].as_mut_ptr(), 16);
                }
            },
        )
    };
    Ok(Peer { version, work: Box::new(work) })
}
