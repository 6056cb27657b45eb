//! From what the user gives to what VeraCrypt's key derivation gets.

use crate::OpenOptions;
use zeroize::Zeroizing;

pub(super) const MAX_BYTES: usize = 128;

/// The limit of TrueCrypt, and of VeraCrypt before 1.24, which cut a longer passphrase short.
const OLD_MAX_BYTES: usize = 64;

/// Each passphrase whole and cut short, as far as it may have been, and with the key files mixed in.
pub(super) fn prepare(passphrases: &[&[u8]], key_files: &[&[u8]]) -> Vec<Zeroizing<Vec<u8>>> {
    let whole = passphrases.iter().copied().filter(|passphrase| passphrase.len() <= MAX_BYTES);
    let cut = passphrases.iter().filter_map(|passphrase| passphrase.get(..OLD_MAX_BYTES));
    let (pool, mut all) = ((!key_files.is_empty()).then(|| pool(key_files)), Vec::new());
    for passphrase in whole.chain(cut) {
        let passphrase = pool.as_ref().map_or_else(|| passphrase.to_vec().into(), |pool| with_pool(passphrase, pool));
        if !all.contains(&passphrase) {
            all.push(passphrase);
        }
    }
    all
}

/// A passphrase within the old limit is padded only to that, and gets both halves of the pool.
fn with_pool(passphrase: &[u8], pool: &[u8]) -> Zeroizing<Vec<u8>> {
    let mut sum = Zeroizing::new(vec![0; if passphrase.len() > OLD_MAX_BYTES { MAX_BYTES } else { OLD_MAX_BYTES }]);
    sum[..passphrase.len()].copy_from_slice(passphrase);
    pool.chunks(sum.len()).for_each(|part| add(&mut sum, part));
    sum
}

/// After each byte of a file, the state of its CRC-32 is added to the next four bytes.
fn pool(key_files: &[&[u8]]) -> Zeroizing<Vec<u8>> {
    let mut pool = Zeroizing::new(vec![0; MAX_BYTES]);
    for file in key_files {
        let mut state = u32::MAX;
        for (&byte, at) in file.iter().take(OpenOptions::KEY_FILE_BYTES).zip((0..pool.len()).step_by(4).cycle()) {
            state = crc32_step(state, byte);
            add(&mut pool[at..], &state.to_be_bytes());
        }
    }
    pool
}

fn add(sum: &mut [u8], bytes: &[u8]) {
    sum.iter_mut().zip(bytes).for_each(|(sum, byte)| *sum = sum.wrapping_add(*byte));
}

/// Bit by bit, since a crate would look each secret byte up in a table.
fn crc32_step(state: u32, byte: u8) -> u32 {
    (0..8).fold(state ^ u32::from(byte), |state, _| (state >> 1) ^ (0xedb8_8320 & (state & 1).wrapping_neg()))
}
