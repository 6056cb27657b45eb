//! A key and IV, whether given or derived from a password.

use crate::arguments::Arguments;
use crate::ciphers::{self, Process};
use crate::derivation::Derivation;
use crate::header::Salt;
use crate::names::{Cipher, Family, Mode, parse_hex};
use crate::password::Password;
use crate::support;
use anyhow::{Context, Result};

pub enum Secret {
    Key { key: Vec<u8>, iv: Vec<u8> },
    Password(Password, Derivation),
}

impl Secret {
    pub fn from_arguments(arguments: &Arguments, cipher: Cipher) -> Result<Self> {
        if let Some(path) = &arguments.password_file {
            let file = support::open(path)?;
            support::ensure_distinct(&arguments.output, path)?;
            let derivation = Derivation { hash: arguments.md, iterations: arguments.iterations() };
            return Ok(Self::Password(Password::read(file, arguments.password_as)?, derivation));
        }
        // OpenSSL pads or cuts a key of the wrong length, which hides a mistake. No length is wrong for Blowfish.
        let key_length = (!matches!(cipher.family, Family::Blowfish)).then_some(cipher.key_length);
        let key = parse_hex(arguments.key.as_deref().unwrap_or_default(), key_length).context("--key")?;
        let iv = match cipher.mode {
            Mode::Ecb => Vec::new(),
            _ => {
                let text = arguments.iv.as_ref().context("this mode needs --iv")?;
                parse_hex(text, Some(cipher.family.block_size())).context("--iv")?
            }
        };
        Ok(Self::Key { key, iv })
    }

    pub fn is_password(&self) -> bool {
        matches!(self, Self::Password(..))
    }

    pub fn ends_in_spaces(&self) -> bool {
        matches!(self, Self::Password(password, _) if password.ends_in_spaces())
    }

    pub fn start(&self, cipher: Cipher, salt: Option<Salt>, decrypt: bool) -> Result<Process> {
        let start = |key: &[u8], iv: &[u8]| ciphers::start(cipher.family, cipher.mode, decrypt, key, iv);
        match self {
            Self::Key { key, iv } => start(key, iv),
            Self::Password(password, derivation) => {
                let salt = salt.context(
                    "the input has no Salted__ header, so it was made with a key, or with OpenSSL's -nosalt or -S; \
                     give --key and --iv, which openssl enc -P prints",
                )?;
                let mut material = vec![0; cipher.key_length + cipher.family.block_size()];
                derivation.fill(password.bytes(), &salt, &mut material)?;
                let (key, iv) = material.split_at(cipher.key_length);
                start(key, iv)
            }
        }
    }

    /// What to suspect when decryption gives bad padding.
    pub fn suspects(&self) -> String {
        match self {
            Self::Key { .. } => "the key, IV or cipher is wrong, or the input is damaged".into(),
            Self::Password(password, _) => {
                let oddities: String =
                    password.oddities().map(|oddity| format!("; the password file {oddity}")).collect();
                format!("the password, --cipher, --pbkdf2, --iter or --md is wrong, or the input is damaged{oddities}")
            }
        }
    }
}
