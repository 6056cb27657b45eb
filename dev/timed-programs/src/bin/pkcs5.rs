//! Encrypts or decrypts a file by PBES2, with PBKDF2-SHA-256 and AES-256 in CBC.
//!
//! The salt and the IV are fixed. Do not protect data with it.

use pkcs5::pbes2::Parameters;
use std::error::Error;
use std::io::{self, Write};

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: pkcs5 encrypt|decrypt PASSWORD ROUNDS FILE";
    let arguments: Vec<String> = std::env::args().collect();
    let [_, direction, password, rounds, path] = &arguments[..] else { return Err(USAGE.into()) };
    let scheme = Parameters::generate_pbkdf2_sha256_aes256cbc(rounds.parse()?, &[1; 16], [2; 16])?;
    let input = std::fs::read(path)?;
    let output = match direction.as_str() {
        "encrypt" => scheme.encrypt(password, &input)?,
        "decrypt" => scheme.decrypt(password, &input)?,
        _ => return Err(USAGE.into()),
    };
    Ok(io::stdout().write_all(&output)?)
}
