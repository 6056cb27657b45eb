//! dm-crypt's names of ciphers, such as `aes-cbc-essiv:sha256`.

use crate::Error;
use crate::hash::{Hash, WHIRLPOOL};
use widecipher::CipherName;
use widecipher::modes::Numbering;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Ecb,
    Cbc,
    Xts,
    Lrw,
}

pub(super) struct Spec {
    /// In full, and as every tool takes it.
    pub name: String,
    pub cipher: CipherName,
    pub mode: Mode,
    pub numbering: Numbering,
    /// The hash, and how much of its digest is the key of the cipher for IVs.
    pub essiv: Option<(&'static Hash, usize)>,
}

impl Spec {
    /// `cipher[-mode[-iv[:option]]]`, or `capi:mode(cipher)-iv[:option]`. `text` is in lower case.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let unsupported = || Error::unsupported("cipher", text);
        let in_kernel_form = text.strip_prefix("capi:").and_then(|rest| {
            let (mode, rest) = rest.split_once('(')?;
            let (cipher, iv) = rest.split_once(')')?;
            Some(format!("{cipher}-{mode}{iv}"))
        });
        let text = in_kernel_form.as_deref().unwrap_or(text);
        let (cipher, mode_and_iv) = match text.split_once('-') {
            None => (text, "cbc-plain"),
            Some((cipher, "plain")) => (cipher, "cbc-plain"),
            Some(both) => both,
        };
        let cipher = CipherName::find(cipher).ok_or_else(unsupported)?;

        let (mode_name, iv) = mode_and_iv.split_once('-').unwrap_or((mode_and_iv, ""));
        let mode = match mode_name {
            "xts" if cipher.block_size() == 16 => Mode::Xts,
            "lrw" if cipher.block_size() == 16 => Mode::Lrw,
            "cbc" => Mode::Cbc,
            "ecb" => Mode::Ecb,
            _ => return Err(unsupported()),
        };
        // Only ESSIV reads the option, but QEMU writes one after the others too.
        let (generator, option) = iv.split_once(':').unwrap_or((iv, ""));
        let numbering = match generator {
            "" if mode == Mode::Ecb => Numbering::Null,
            "essiv" if option.is_empty() => return Err(unsupported()),
            "plain64" | "essiv" => Numbering::Plain64,
            "plain" => Numbering::Plain,
            "plain64be" => Numbering::Plain64Be,
            "benbi" => Numbering::Benbi,
            "null" => Numbering::Null,
            _ => return Err(unsupported()),
        };
        let essiv = match option {
            _ if generator != "essiv" || mode == Mode::Ecb => None,
            "wp256" => Some((&WHIRLPOOL, 32)),
            "wp384" => Some((&WHIRLPOOL, 48)),
            name => Some(Hash::named(name).map(|hash| (hash, hash.size))?),
        };
        let mut name = format!("{}-{mode_name}-{generator}", cipher.as_str());
        name.extend(essiv.map(|(hash, length)| format!(":{}", if length < hash.size { option } else { hash.name })));
        Ok(Self { name, cipher, mode, numbering, essiv })
    }

    /// Whether the cipher itself takes a key of this length.
    pub fn cipher_takes(&self, length: usize) -> bool {
        self.cipher.key_lengths().any(|taken| taken == length)
    }

    /// The longest key that gives the cipher up to 256 bits.
    pub fn usual_key_length(&self) -> usize {
        let length = self.cipher.key_lengths().filter(|&length| length <= 32).last().unwrap_or(0);
        match self.mode {
            Mode::Ecb | Mode::Cbc => length,
            Mode::Xts => 2 * length,
            Mode::Lrw => length + 16,
        }
    }

    /// Whether the cipher in its mode takes a key of this length, with any tweak key.
    pub fn takes(&self, length: usize) -> bool {
        match self.mode {
            Mode::Ecb | Mode::Cbc => self.cipher_takes(length),
            Mode::Xts => length.is_multiple_of(2) && self.cipher_takes(length / 2),
            Mode::Lrw => self.cipher_takes(length.saturating_sub(16)),
        }
    }
}
