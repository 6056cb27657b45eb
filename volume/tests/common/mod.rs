//! Volumes for the tests, the benchmarks and the fuzz targets. LUKS headers come from the library, which
//! `tests/volumes/real_tools` checks against cryptsetup and QEMU. Only what it cannot make is written here.

#![allow(dead_code, reason = "each program uses a part")]

pub mod disk;
pub mod luks;
pub mod veracrypt;

use std::io::{Cursor, Read};
use widecipher_volume::{Error, OpenOptions};

pub const PASSPHRASE: &[u8] = b"correct horse";

pub fn random_bytes(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// Plaintext that is plainly not random, and has no two lines alike.
pub fn text(length: usize) -> Vec<u8> {
    (0..).flat_map(|line: u32| format!("line {line:010}\n").into_bytes()).take(length).collect()
}

pub fn put(image: &mut [u8], at: usize, bytes: &[u8]) {
    image[at..at + bytes.len()].copy_from_slice(bytes);
}

pub fn plaintext_with(options: OpenOptions<'_>, image: &[u8], passphrase: &[u8]) -> Result<Vec<u8>, Error> {
    let mut plain = Vec::new();
    options.open(Cursor::new(image), passphrase)?.read_to_end(&mut plain).unwrap();
    Ok(plain)
}

pub fn detached_plaintext(options: OpenOptions<'_>, header: &[u8], data: &[u8]) -> Result<Vec<u8>, Error> {
    let mut plain = Vec::new();
    options.open_detached(Cursor::new(header), Cursor::new(data), PASSPHRASE)?.read_to_end(&mut plain).unwrap();
    Ok(plain)
}

/// The error's text, which must be one line that is safe for a terminal.
#[track_caller]
pub fn refusal<T>(result: Result<T, Error>) -> String {
    let Err(error) = result else { panic!("it opened") };
    let text = error.to_string();
    assert!(text.bytes().all(|byte| (b' '..=b'~').contains(&byte)), "{text:?}");
    text
}
