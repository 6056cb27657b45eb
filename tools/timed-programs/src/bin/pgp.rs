//! Decrypts the output of `gpg --symmetric` to standard output.

use pgp::composed::{DecryptionOptions, Message, TheRing};
use pgp::types::{Password, Seipdv1ReadMode};
use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, password, path] = &arguments[..] else { return Err("usage: pgp PASSWORD FILE".into()) };

    let password = Password::from(password.as_str());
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
