//! Decrypts a message under a password to standard output. It also makes the authenticated ones, which `gpg` cannot.

use pgp::composed::{DecryptionOptions, Message, MessageBuilder, TheRing};
use pgp::crypto::aead::{AeadAlgorithm, ChunkSize};
use pgp::crypto::hash::HashAlgorithm;
use pgp::crypto::sym::SymmetricKeyAlgorithm;
use pgp::types::{Password, Seipdv1ReadMode, StringToKey};
use rand::rngs::OsRng;
use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[1..] {
        [password, path] => decrypt((*password).into(), path),
        [password, path, "OCB"] => encrypt((*password).into(), path, AeadAlgorithm::Ocb),
        [password, path, "GCM"] => encrypt((*password).into(), path, AeadAlgorithm::Gcm),
        _ => Err("usage: pgp PASSWORD FILE [OCB|GCM]".into()),
    }
}

/// With AES-256, in the default chunks of 4 KiB.
fn encrypt(password: Password, path: &str, mode: AeadAlgorithm) -> Result<(), Box<dyn Error>> {
    let builder = MessageBuilder::from_bytes("", std::fs::read(path)?);
    let mut builder = builder.seipd_v2(OsRng, SymmetricKeyAlgorithm::AES256, mode, ChunkSize::default());
    // The least count, or hashing the password would take longer than the cipher.
    builder.encrypt_with_password(OsRng, StringToKey::new_iterated(OsRng, HashAlgorithm::Sha256, 0), &password)?;
    Ok(builder.to_writer(OsRng, io::stdout().lock())?)
}

fn decrypt(password: Password, path: &str) -> Result<(), Box<dyn Error>> {
    // Like gpg, this writes plaintext as it goes and fails at the end if the message was altered.
    let decrypt_options = DecryptionOptions::new().set_seipdv1_read_mode(Seipdv1ReadMode::Streaming);
    let ring = TheRing { message_password: vec![&password], decrypt_options, ..Default::default() };
    let source = BufReader::with_capacity(1 << 16, File::open(path)?);
    let (mut message, _) = Message::from_bytes(source)?.decrypt_the_ring(ring, true)?;

    let mut output = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    loop {
        let plaintext = message.fill_buf()?;
        if plaintext.is_empty() {
            return Ok(output.flush()?);
        }
        output.write_all(plaintext)?;
        let written = plaintext.len();
        message.consume(written);
    }
}
