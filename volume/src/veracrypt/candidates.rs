//! The cascades and key derivations that a volume may use. Its header names neither, so all are tried.

use crate::hash::{BLAKE2S, Hash, RIPEMD160, SHA256, SHA512, STREEBOG, WHIRLPOOL};
use crate::unlock::{Argon2, Kdf, Pbkdf2, Standing};
use crate::{Error, Format, Limits};
use widecipher::hash::Argon2Variant;

pub(super) static CASCADES: [&[&str]; 15] = [
    &["aes"],
    &["serpent"],
    &["twofish"],
    &["camellia"],
    &["kuznyechik"],
    &["aes", "twofish"],
    &["serpent", "aes"],
    &["twofish", "serpent"],
    &["camellia", "kuznyechik"],
    &["camellia", "serpent"],
    &["kuznyechik", "aes"],
    &["kuznyechik", "twofish"],
    &["aes", "twofish", "serpent"],
    &["serpent", "twofish", "aes"],
    &["kuznyechik", "serpent", "camellia"],
];

pub(super) struct Derivation {
    pub format: Format,
    pub name: &'static str,
    pub kdf: Result<Kdf, Error>,
    pub standing: Standing,
    /// In percent of all volumes. It is a guess, which decides only the order of the attempts.
    pub likelihood: u8,
}

/// A `pim` of 0 is none.
pub(super) fn derivations(salt: &[u8], pim: u32, is_backup: bool, limits: &Limits) -> Vec<Derivation> {
    use {Format::*, Standing::*};
    let pbkdf2 = |(format, hash, rounds, standing, likelihood): (Format, &'static Hash, u64, Standing, u8)| {
        let rounds = if pim == 0 { rounds } else { 15_000 + 1000 * u64::from(pim) };
        let kdf = Pbkdf2::new(hash, rounds, salt, limits).map(Kdf::Pbkdf2);
        Derivation { format, name: hash.name, kdf, standing: if is_backup { Fallback } else { standing }, likelihood }
    };
    let chains = [
        (TrueCrypt, &SHA512, 1000, Likeliest, 3),
        (TrueCrypt, &WHIRLPOOL, 1000, Likeliest, 1),
        (TrueCrypt, &RIPEMD160, 2000, Likeliest, 6),
        (VeraCrypt, &SHA512, 500_000, Likeliest, 70),
        (VeraCrypt, &SHA256, 500_000, Likeliest, 5),
        (VeraCrypt, &WHIRLPOOL, 500_000, Usual, 5),
        (VeraCrypt, &BLAKE2S, 500_000, Usual, 2),
        (VeraCrypt, &RIPEMD160, 655_331, Usual, 1),
        (VeraCrypt, &STREEBOG, 500_000, Usual, 1),
    ];
    let mut all: Vec<_> =
        chains.into_iter().filter(|(format, ..)| pim == 0 || *format == VeraCrypt).map(pbkdf2).collect();

    let steps = if pim == 0 { 11 } else { pim - 1 };
    let (mebibytes, passes) = (64 + 32 * steps.min(30), if steps <= 30 { 3 + steps / 3 } else { steps - 17 });
    let kdf = Argon2::new(Argon2Variant::Id, mebibytes << 10, passes, 1, salt, limits).map(Kdf::Argon2);
    let standing = match (pim, is_backup) {
        (0, false) => Usual,
        (0, true) => Fallback,
        // A PIM that suits PBKDF2 can make Argon2 take minutes.
        _ => Lengthy,
    };
    all.push(Derivation { format: VeraCrypt, name: "argon2id", kdf, standing, likelihood: 6 });
    all
}
