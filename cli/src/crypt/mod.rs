//! Encrypts or decrypts a file as `openssl enc` does.

mod arguments;
mod armour;
mod cfb8_decryptor;
mod ciphers;
mod derivation;
mod header;
mod names;
mod password;
mod resemblance;
mod secret;
mod verify;

pub use arguments::Arguments;

use crate::files::{self, Output};
use crate::report;
use anyhow::{Context, Result, ensure};
use names::{Cipher, parse_cipher};
use secret::Secret;
use std::fs::File;
use std::io::Read;
use verify::Sample;

/// Remarks for a run that succeeds. They wait for its end, so that a failure prints one line.
type Notes = Vec<&'static str>;

struct Job<'a> {
    arguments: &'a Arguments,
    cipher: Cipher,
    input: File,
    /// Of the input, if it is a plain file.
    length: Option<u64>,
    output: Output,
    secret: Secret,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let cipher = parse_cipher(&arguments.cipher)?;
    let input = files::open(&arguments.input)?;
    let length = input.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
    let inputs = [&arguments.input].into_iter().chain(&arguments.password_file);
    let output = Output::create(&arguments.output, arguments.force, inputs)?;
    let job = Job { arguments, cipher, input, length, output, secret: Secret::from_arguments(arguments, cipher)? };
    if arguments.decrypt { decrypt(job) } else { encrypt(job) }
}

fn encrypt(Job { arguments, cipher, input, length, output, secret }: Job<'_>) -> Result<()> {
    ensure!(
        arguments.key.is_none() || arguments.saltlen.is_none(),
        "--key encrypts without a salt; leave out --saltlen"
    );
    let (mut unwritten_header, salt) = match arguments.salt()? {
        None if arguments.key.is_none() => header::make(arguments.salt_length())?,
        given => (Vec::new(), given.unwrap_or_default()),
    };
    let mut process = ciphers::start(cipher, false, &secret.keys(cipher, Some(&salt))?)?;
    let mut encoder = arguments.base64.then(armour::Encoder::default);
    files::transform(input, length, output, |piece, is_last| {
        if is_last && arguments.has_padding(cipher) {
            ciphers::pad(piece, cipher.name.block_size());
        }
        ensure_whole_blocks(piece, cipher, "")?;
        process(piece)?;
        piece.splice(..0, unwritten_header.drain(..));
        if let Some(encoder) = &mut encoder {
            encoder.encode(piece, is_last);
        }
        Ok(())
    })
}

fn decrypt(Job { arguments, cipher, input, length, output, secret }: Job<'_>) -> Result<()> {
    let (input, length): (Box<dyn Read>, _) = if arguments.base64 {
        (Box::new(armour::decoder(input)?), length.map(armour::rough_decoded_length))
    } else {
        (Box::new(input), length)
    };
    let mut notes = Notes::new();
    let (salt, input) = header::read(input, arguments, cipher, &mut notes)?;
    let keys = &secret.keys(cipher, salt.as_deref())?;
    let mut process = ciphers::start(cipher, true, keys)?;

    let (has_padding, must_verify) = (arguments.has_padding(cipher), !arguments.unverified && !secret.is_certain());
    let junk =
        || format!("the plaintext looks like junk: {}; if it is short or random, give --unverified", secret.suspects());
    let odd_length = if salt.is_some() { "; --saltlen or --cipher is wrong, or the input is cut off" } else { "" };
    let mut sample = None;
    files::transform(input, length, output, |piece, is_last| {
        ensure_whole_blocks(piece, cipher, odd_length)?;
        if must_verify && sample.is_none() {
            let sample = sample.insert(Sample { cipher, keys, ciphertext: piece.clone() });
            ensure!(has_padding || sample.is_right(None)?, junk());
        }
        process(piece)?;
        if is_last && has_padding {
            ensure!(!piece.is_empty(), "the input is empty, but a padded message has at least one block");
            let length = ciphers::unpadded_length(piece, cipher.name.block_size());
            let length = length.with_context(|| format!("bad padding: {}", secret.suspects()))?;
            if let Some(sample) = &sample {
                ensure!(sample.is_right(Some(piece.len() - length))?, junk());
            }
            piece.truncate(length);
        }
        Ok(())
    })?;
    notes.iter().for_each(|note| report::remark(&format!("note: {note}")));
    Ok(())
}

fn ensure_whole_blocks(piece: &[u8], cipher: Cipher, advice: &str) -> Result<()> {
    let block = cipher.name.block_size();
    let is_whole = !cipher.mode.needs_blocks() || piece.len().is_multiple_of(block);
    ensure!(is_whole, "the input is not a whole number of {block}-byte blocks{advice}");
    Ok(())
}
