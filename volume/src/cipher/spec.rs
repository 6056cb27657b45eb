//! dm-crypt's names of ciphers, such as `aes-cbc-essiv:sha256`.

use crate::Error;
use crate::hash::{Hash, WHIRLPOOL};
use widecipher::modes::Numbering;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Family {
    Aes,
    Blowfish,
    Camellia,
    Cast5,
    Cast6,
    Kuznyechik,
    Serpent,
    Twofish,
}

impl Family {
    const NAMED: [(Self, &str); 8] = [
        (Self::Aes, "aes"),
        (Self::Blowfish, "blowfish"),
        (Self::Camellia, "camellia"),
        (Self::Cast5, "cast5"),
        (Self::Cast6, "cast6"),
        (Self::Kuznyechik, "kuznyechik"),
        (Self::Serpent, "serpent"),
        (Self::Twofish, "twofish"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }

    pub(super) fn block_size(self) -> usize {
        if matches!(self, Self::Blowfish | Self::Cast5) { 8 } else { 16 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Ecb,
    Cbc,
    Xts,
    Lrw,
}

pub(super) struct Spec {
    pub family: Family,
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
        let family = Family::NAMED.into_iter().find(|named| named.1 == cipher);
        let (family, _) = family.ok_or_else(unsupported)?;

        let (mode, iv) = mode_and_iv.split_once('-').unwrap_or((mode_and_iv, ""));
        let mode = match (mode, family) {
            ("xts", _) if family.block_size() == 16 => Mode::Xts,
            (_, Family::Kuznyechik) => return Err(unsupported()),
            ("lrw", _) if family.block_size() == 16 => Mode::Lrw,
            ("cbc", _) => Mode::Cbc,
            ("ecb", _) => Mode::Ecb,
            _ => return Err(unsupported()),
        };
        // Only ESSIV reads the option, but QEMU writes one after the others too.
        let (generator, option) = iv.split_once(':').unwrap_or((iv, ""));
        let numbering = match generator {
            "" if mode == Mode::Ecb => Numbering::Null,
            "essiv" if family == Family::Kuznyechik || option.is_empty() => return Err(unsupported()),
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
        Ok(Self { family, mode, numbering, essiv })
    }
}
