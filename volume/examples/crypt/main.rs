//! Encrypts or decrypts a file as `openssl enc -K … -iv …` does.

mod names;
#[path = "../support/mod.rs"]
mod support;

use anyhow::{Context, Result, ensure};
use names::{Family, Mode, parse_cipher, parse_hex};
use std::path::PathBuf;
use widecipher::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt};
use widecipher::cipher::{InnerIvInit, KeyInit, StreamCipher};
use widecipher::modes::{Ctr64BE, Ctr128BE, cbc, cfb};

/// Encrypts or decrypts a file as `openssl enc -K KEY -iv IV` does. Nothing here detects tampering.
#[derive(clap::Parser)]
#[command(name = "crypt")]
struct Arguments {
    /// aes, camellia, serpent, twofish or cast6, then -128, -192 or -256; or bf or cast5; then -ecb, -cbc, -cfb or -ctr
    #[arg(long)]
    cipher: String,
    /// In hex, with or without 0x, spaces and colons
    #[arg(long)]
    key: String,
    /// In hex, one block; ECB has none
    #[arg(long)]
    iv: Option<String>,
    /// Decrypt, rather than encrypt
    #[arg(long, short)]
    decrypt: bool,
    /// No PKCS #7 padding in ECB and CBC, like OpenSSL's -nopad
    #[arg(long)]
    no_padding: bool,
    /// The file to read
    input: PathBuf,
    /// The file to write; it is replaced only on success
    output: PathBuf,
}

type Process = Box<dyn FnMut(&mut [u8]) -> Result<()>>;

/// `key` and `iv` have the right lengths.
fn start(family: Family, mode: Mode, decrypt: bool, key: &[u8], iv: &[u8]) -> Result<Process> {
    macro_rules! process {
        ($state:expr, |$name:pat_param, $data:ident| $body:expr) => {{
            let $name = $state;
            Box::new(move |$data: &mut [u8]| {
                $body;
                Ok(())
            })
        }};
    }
    macro_rules! with {
        ($Cipher:ident, $Ctr:ident) => {{
            let cipher = widecipher::$Cipher::new_from_slice(key)?;
            let iv = &Array::try_from(iv).unwrap_or_default();
            match (mode, decrypt) {
                (Mode::Ecb, false) => {
                    process!(cipher, |ecb, data| ecb.encrypt_blocks(Array::slice_as_chunks_mut(data).0))
                }
                (Mode::Ecb, true) => {
                    process!(cipher, |ecb, data| ecb.decrypt_blocks(Array::slice_as_chunks_mut(data).0))
                }
                (Mode::Cbc, false) => process!(cbc::Encryptor::inner_iv_init(cipher, iv), |mut cbc, data| {
                    cbc.encrypt_blocks(Array::slice_as_chunks_mut(data).0)
                }),
                (Mode::Cbc, true) => process!(cbc::Decryptor::inner_iv_init(cipher, iv), |mut cbc, data| {
                    cbc.decrypt_blocks(Array::slice_as_chunks_mut(data).0)
                }),
                (Mode::Cfb, false) => {
                    process!(cfb::BufEncryptor::inner_iv_init(cipher, iv), |mut cfb, data| cfb.encrypt(data))
                }
                (Mode::Cfb, true) => {
                    process!(cfb::BufDecryptor::inner_iv_init(cipher, iv), |mut cfb, data| cfb.decrypt(data))
                }
                (Mode::Ctr, _) => {
                    process!($Ctr::inner_iv_init(cipher, iv), |mut ctr, data| ctr.try_apply_keystream(data)?)
                }
            }
        }};
    }
    Ok(match (family, key.len()) {
        (Family::Aes, 16) => with!(Aes128, Ctr128BE),
        (Family::Aes, 24) => with!(Aes192, Ctr128BE),
        (Family::Aes, _) => with!(Aes256, Ctr128BE),
        (Family::Camellia, 16) => with!(Camellia128, Ctr128BE),
        (Family::Camellia, 24) => with!(Camellia192, Ctr128BE),
        (Family::Camellia, _) => with!(Camellia256, Ctr128BE),
        (Family::Serpent, _) => with!(Serpent, Ctr128BE),
        (Family::Twofish, _) => with!(Twofish, Ctr128BE),
        (Family::Cast6, _) => with!(Cast6, Ctr128BE),
        (Family::Blowfish, _) => with!(Blowfish, Ctr64BE),
        (Family::Cast5, _) => with!(Cast5, Ctr64BE),
    })
}

fn remove_padding(data: &mut Vec<u8>, block: usize) -> Result<()> {
    let count = usize::from(*data.last().context("the input is empty, but a padded message has at least one block")?);
    let is_valid =
        (1..=block).contains(&count) && data[data.len() - count..].iter().all(|&byte| usize::from(byte) == count);
    ensure!(is_valid, "bad padding: the key, IV or cipher is wrong, or the input is damaged");
    data.truncate(data.len() - count);
    Ok(())
}

fn crypt(arguments: Arguments) -> Result<()> {
    let (family, key_length, mode) = parse_cipher(&arguments.cipher)?;
    let block = family.block_size();
    // OpenSSL pads or cuts a key of the wrong length, which hides a mistake.
    let key = parse_hex(&arguments.key, key_length).context("--key")?;
    let iv = match (mode, &arguments.iv) {
        (Mode::Ecb, _) => Vec::new(),
        (_, iv) => parse_hex(iv.as_ref().context("this mode needs --iv")?, block).context("--iv")?,
    };
    let input = support::open(&arguments.input)?;
    support::ensure_distinct(&arguments.output, &arguments.input)?;
    let length = input.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());

    let mut process = start(family, mode, arguments.decrypt, &key, &iv)?;
    let needs_blocks = matches!(mode, Mode::Ecb | Mode::Cbc);
    support::transform(input, length, &arguments.output, |piece, is_last| {
        let has_padding = needs_blocks && is_last && !arguments.no_padding;
        if has_padding && !arguments.decrypt {
            let count = block - piece.len() % block;
            piece.resize(piece.len() + count, count as u8);
        }
        ensure!(
            !needs_blocks || piece.len().is_multiple_of(block),
            "the input is not a whole number of {block}-byte blocks"
        );
        process(piece)?;
        if has_padding && arguments.decrypt { remove_padding(piece, block) } else { Ok(()) }
    })
}

fn main() -> std::process::ExitCode {
    support::run(crypt)
}
