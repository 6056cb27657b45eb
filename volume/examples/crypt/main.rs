//! Encrypts or decrypts a file as `openssl enc` does.

mod arguments;
mod armour;
mod ciphers;
mod derivation;
mod header;
mod names;
mod password;
mod resemblance;
mod secret;
#[path = "../support/mod.rs"]
mod support;

use anyhow::{Context, Result, ensure};
use arguments::Arguments;
use names::{Cipher, parse_cipher};
use secret::Secret;
use std::io::Read;

/// Remarks for a run that succeeds. They wait for its end, so that a failure prints one line.
type Notes = Vec<&'static str>;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

fn has_utf16_mark(text: &[u8]) -> bool {
    text.starts_with(b"\xff\xfe") || text.starts_with(b"\xfe\xff")
}

fn crypt(arguments: Arguments) -> Result<()> {
    let cipher = parse_cipher(&arguments.cipher)?;
    let secret = Secret::from_arguments(&arguments, cipher)?;
    let file = support::open(&arguments.input)?;
    support::ensure_distinct(&arguments.output, &arguments.input)?;
    let length = file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());

    let mut notes = Notes::new();
    if arguments.decrypt {
        decrypt(&arguments, cipher, &secret, file, length, &mut notes)?;
    } else {
        encrypt(&arguments, cipher, &secret, file, length, &mut notes)?;
    }
    notes.iter().for_each(|note| eprintln!("note: {note}"));
    Ok(())
}

fn encrypt(
    arguments: &Arguments,
    cipher: Cipher,
    secret: &Secret,
    input: impl Read,
    length: Option<u64>,
    notes: &mut Notes,
) -> Result<()> {
    let salt = secret.is_password().then(header::random_salt).transpose()?;
    if secret.is_password() && arguments.iterations().is_none() {
        notes.push("without --pbkdf2 or --iter, the password is quick to guess from the output");
    }
    let mut process = secret.start(cipher, salt, false)?;
    let mut unwritten_header = salt.map(header::with_salt);
    let mut encoder = arguments.base64.then(armour::Encoder::default);
    support::transform(input, length, &arguments.output, |piece, is_last| {
        if is_last && cipher.mode.needs_blocks() && !arguments.no_padding {
            ciphers::pad(piece, cipher.family.block_size());
        }
        ensure_whole_blocks(piece, cipher)?;
        process(piece)?;
        if let Some(header) = unwritten_header.take() {
            piece.splice(..0, header);
        }
        if let Some(encoder) = &mut encoder {
            encoder.encode(piece, is_last);
        }
        Ok(())
    })
}

fn decrypt(
    arguments: &Arguments,
    cipher: Cipher,
    secret: &Secret,
    input: impl Read,
    length: Option<u64>,
    notes: &mut Notes,
) -> Result<()> {
    let (input, length): (Box<dyn Read>, _) = if arguments.base64 {
        (Box::new(armour::decoder(input)?), length.map(armour::rough_decoded_length))
    } else {
        (Box::new(input), length)
    };
    let (salt, input) = header::read(input, arguments, cipher.mode, notes)?;
    let has_padding = cipher.mode.needs_blocks() && !arguments.no_padding;
    // Only padding could show that the spaces were strays.
    ensure!(
        has_padding || arguments.password_as.is_some() || !secret.ends_in_spaces(),
        "the password file has a first line that ends in spaces; remove them, or give --password-as bytes if they count"
    );
    let mut process = secret.start(cipher, salt, true)?;
    support::transform(input, length, &arguments.output, |piece, is_last| {
        ensure_whole_blocks(piece, cipher)?;
        process(piece)?;
        if is_last && has_padding {
            ensure!(!piece.is_empty(), "the input is empty, but a padded message has at least one block");
            let length = ciphers::unpadded_length(piece, cipher.family.block_size());
            piece.truncate(length.with_context(|| format!("bad padding: {}", secret.suspects()))?);
        }
        Ok(())
    })
}

fn ensure_whole_blocks(piece: &[u8], cipher: Cipher) -> Result<()> {
    let block = cipher.family.block_size();
    let is_whole = !cipher.mode.needs_blocks() || piece.len().is_multiple_of(block);
    ensure!(is_whole, "the input is not a whole number of {block}-byte blocks");
    Ok(())
}

fn main() -> std::process::ExitCode {
    support::run(crypt)
}
