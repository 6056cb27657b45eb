//! From the names in a header to a function that decrypts sectors.

use crate::header::{Header, SECTOR};
use anyhow::{Context, Result, bail};
use widecipher::cipher::{Array, BlockModeDecrypt, InnerIvInit, KeyInit};
use widecipher::modes::{CbcEssiv, Xts, cbc};

/// Decrypts whole sectors in place, given the number of the first.
pub type Decrypt = Box<dyn Fn(&mut [u8], u64) -> Result<(), widecipher::Error>>;

pub fn decryptor(header: &Header, key: &[u8]) -> Result<Decrypt> {
    const SIZE: usize = SECTOR as usize;
    let (cipher, mode) = (header.cipher.as_str(), header.mode.as_str());
    let bad_key = || format!("corrupt header: {cipher}-{mode} takes no key of {} bytes", key.len());
    macro_rules! area {
        ($Mode:ident, $Cipher:ident) => {{
            let mode = $Mode::<widecipher::$Cipher>::new_from_slice(key).ok().with_context(bad_key)?;
            Box::new(move |data: &mut [u8], first: u64| mode.decrypt_area(data, SIZE, first.into()))
        }};
    }
    macro_rules! plain_cbc {
        ($Cipher:ident) => {{
            let cipher = widecipher::$Cipher::new_from_slice(key).ok().with_context(bad_key)?;
            // The older `plain` keeps 32 bits of the sector number.
            let mask = if mode == "cbc-plain" { u32::MAX.into() } else { u64::MAX };
            Box::new(move |data: &mut [u8], first: u64| {
                for (sector, number) in data.chunks_mut(SIZE).zip(first..) {
                    let iv = Array::from_fn(|index| u128::from(number & mask).to_le_bytes()[index]);
                    cbc::Decryptor::inner_iv_init(&cipher, &iv).decrypt_blocks(Array::slice_as_chunks_mut(sector).0);
                }
                Ok(())
            })
        }};
    }
    macro_rules! with {
        ($Cipher:ident) => {
            match mode {
                "xts-plain64" => area!(Xts, $Cipher),
                "cbc-essiv:sha256" => area!(CbcEssiv, $Cipher),
                "cbc-plain64" | "cbc-plain" => plain_cbc!($Cipher),
                _ => {
                    bail!("unsupported mode {mode}; these work: xts-plain64, cbc-essiv:sha256, cbc-plain64, cbc-plain")
                }
            }
        };
    }
    Ok(match (cipher, if mode.starts_with("xts") { key.len() / 2 } else { key.len() }) {
        ("aes", 16) => with!(Aes128),
        ("aes", 24) => with!(Aes192),
        ("aes", _) => with!(Aes256),
        ("serpent", _) => with!(Serpent),
        ("twofish", _) => with!(Twofish),
        ("cast6", _) => with!(Cast6),
        ("cast5", _) if matches!(mode, "cbc-plain64" | "cbc-plain") => plain_cbc!(Cast5),
        ("cast5", _) => bail!("unsupported mode {mode}; with cast5 these work: cbc-plain64, cbc-plain"),
        _ => bail!("unsupported cipher {cipher}; these work: aes, serpent, twofish, cast5, cast6"),
    })
}
