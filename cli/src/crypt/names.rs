//! Cipher names and hex, as people type and paste them.

use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Copy)]
pub enum Family {
    Aes,
    Camellia,
    Serpent,
    Twofish,
    Cast6,
    Blowfish,
    Cast5,
}

impl Family {
    pub fn block_size(self) -> usize {
        if matches!(self, Self::Blowfish | Self::Cast5) { 8 } else { 16 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Ecb,
    Cbc,
    Cfb,
    Cfb8,
    Ofb,
    Ctr,
}

pub const MODES: [(&str, Mode); 6] = [
    ("ecb", Mode::Ecb),
    ("cbc", Mode::Cbc),
    ("cfb", Mode::Cfb),
    ("cfb8", Mode::Cfb8),
    ("ofb", Mode::Ofb),
    ("ctr", Mode::Ctr),
];

impl Mode {
    pub fn needs_blocks(self) -> bool {
        matches!(self, Self::Ecb | Self::Cbc)
    }
}

#[derive(Clone, Copy)]
pub struct Cipher {
    pub family: Family,
    /// In bytes. Blowfish takes others too.
    pub key_length: usize,
    pub mode: Mode,
}

/// As in OpenSSL, a name without a mode means CBC.
pub fn parse_cipher(name: &str) -> Result<Cipher> {
    let compact: String = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let with_mode = MODES.into_iter().find_map(|(suffix, mode)| Some((compact.strip_suffix(suffix)?, mode)));
    let (rest, mode) = with_mode.unwrap_or((&compact, Mode::Cbc));
    let sizes = [("128", 16), ("192", 24), ("256", 32)];
    let sized = sizes.into_iter().find_map(|(suffix, bytes)| Some((rest.strip_suffix(suffix)?, bytes)));
    let (family, key_length) = match (rest, sized) {
        ("bf" | "blowfish", _) => (Family::Blowfish, 16),
        ("cast" | "cast5" | "cast128", _) => (Family::Cast5, 16),
        (_, Some(("aes", bytes))) => (Family::Aes, bytes),
        (_, Some(("camellia", bytes))) => (Family::Camellia, bytes),
        (_, Some(("serpent", bytes))) => (Family::Serpent, bytes),
        (_, Some(("twofish", bytes))) => (Family::Twofish, bytes),
        (_, Some(("cast6" | "cast256", bytes))) => (Family::Cast6, bytes),
        _ => bail!(
            "unknown cipher {name:?}; names look like aes-256-cbc, twofish-128-ctr or bf-cfb, and --help lists them"
        ),
    };
    Ok(Cipher { family, key_length, mode })
}

/// Exactly `length` bytes, or any number but none. The errors never repeat the text, since it may be a key.
pub fn parse_hex(text: &str, length: Option<usize>) -> Result<Vec<u8>> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ':' | ',' | '-' | '\u{feff}' | '\u{200b}');
    let mut bytes = Vec::new();
    for group in text.split(is_separator) {
        let digits = group.strip_prefix("0x").or(group.strip_prefix("0X")).unwrap_or(group);
        ensure!(digits.chars().all(|c| c.is_ascii_hexdigit()), "it has a character that is not a hex digit");
        bytes.extend(hex::decode(digits).ok().context("it has an odd number of hex digits")?);
    }
    match length {
        Some(length) => ensure!(bytes.len() == length, "it has {} bytes, but this cipher needs {length}", bytes.len()),
        None => ensure!(!bytes.is_empty(), "it is empty"),
    }
    Ok(bytes)
}
