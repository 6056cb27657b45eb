//! The command line.

use crate::derivation::Hash;
use crate::password::Reading;
use std::num::NonZeroU32;
use std::path::PathBuf;

/// Encrypts or decrypts a file as `openssl enc` does. Nothing here detects tampering.
#[derive(clap::Parser)]
#[command(name = "crypt", group = clap::ArgGroup::new("secret").args(["key", "password_file"]).required(true))]
pub struct Arguments {
    /// aes, camellia, serpent, twofish or cast6, then -128, -192 or -256; or bf or cast5; then -ecb, -cbc, -cfb, -cfb8,
    /// -ofb or -ctr
    #[arg(long)]
    pub cipher: String,
    /// In hex, with or without 0x, spaces and colons
    #[arg(long, conflicts_with_all = ["password_as", "pbkdf2", "iter", "md"])]
    pub key: Option<String>,
    /// In hex, one block; ECB has none
    #[arg(long)]
    pub iv: Option<String>,
    /// Derive the key and IV from this file's first line, like OpenSSL's -pass file:FILE
    #[arg(long, value_name = "FILE", conflicts_with_all = ["iv", "raw"])]
    pub password_file: Option<PathBuf>,
    /// How to read a password file that is open to doubt, such as one with CRLF or a byte-order mark
    #[arg(long, value_name = "READING")]
    pub password_as: Option<Reading>,
    /// Derive with PBKDF2, rather than OpenSSL's older and weak method
    #[arg(long)]
    pbkdf2: bool,
    /// The iterations of PBKDF2, which this implies [default: 10000]
    #[arg(long, value_name = "N")]
    iter: Option<NonZeroU32>,
    /// The hash of either derivation
    #[arg(long, value_name = "NAME", default_value = "sha256", ignore_case = true)]
    pub md: Hash,
    /// Decrypt, rather than encrypt
    #[arg(long, short)]
    pub decrypt: bool,
    /// The ciphertext is base64 text, like OpenSSL's -a
    #[arg(long)]
    pub base64: bool,
    /// Decrypt all of the input, even if it looks like text or starts with Salted__
    #[arg(long)]
    pub raw: bool,
    /// No PKCS #7 padding in ECB and CBC, like OpenSSL's -nopad
    #[arg(long)]
    pub no_padding: bool,
    /// The file to read, or - for standard input
    pub input: PathBuf,
    /// The file to write, or - for standard output; a file is replaced only on success
    pub output: PathBuf,
}

impl Arguments {
    /// PBKDF2's iterations, or `None` for the older derivation.
    pub fn iterations(&self) -> Option<NonZeroU32> {
        self.iter.or(NonZeroU32::new(10_000).filter(|_| self.pbkdf2))
    }
}
