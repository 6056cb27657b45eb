//! What widecipher's `drop-in` folder offers and needs. The tests check both tables against its manifests.

use semver::Version;

pub struct StandIn {
    pub name: &'static str,
    pub version: Version,
    cipher: &'static str,
}

const fn stand_in(cipher: &'static str, name: &'static str, minor: u64) -> StandIn {
    StandIn { name, version: Version::new(0, minor, 99), cipher }
}

pub static STAND_INS: [StandIn; 54] = [
    stand_in("0.4", "aes", 8),
    stand_in("0.4", "aes-gcm", 10),
    stand_in("0.4", "aes-gcm-siv", 11),
    stand_in("0.4", "aria", 1),
    stand_in("0.4", "blowfish", 9),
    stand_in("0.4", "camellia", 1),
    stand_in("0.4", "cast5", 11),
    stand_in("0.4", "cast6", 1),
    stand_in("0.4", "cbc", 1),
    stand_in("0.4", "ccm", 5),
    stand_in("0.4", "cfb-mode", 8),
    stand_in("0.4", "chacha20", 9),
    stand_in("0.4", "chacha20poly1305", 10),
    stand_in("0.4", "cmac", 7),
    stand_in("0.4", "ctr", 9),
    stand_in("0.4", "des", 8),
    stand_in("0.4", "ghash", 5),
    stand_in("0.4", "kuznyechik", 8),
    stand_in("0.4", "ocb3", 1),
    stand_in("0.4", "pbkdf2", 12),
    stand_in("0.4", "poly1305", 8),
    stand_in("0.4", "polyval", 6),
    stand_in("0.4", "salsa20", 10),
    stand_in("0.4", "serpent", 5),
    stand_in("0.4", "sm4", 5),
    stand_in("0.4", "twofish", 7),
    stand_in("0.4", "xts-mode", 5),
    stand_in("0.5", "aes", 9),
    stand_in("0.5", "aes-gcm", 11),
    stand_in("0.5", "aes-gcm-siv", 12),
    stand_in("0.5", "aria", 2),
    stand_in("0.5", "blowfish", 10),
    stand_in("0.5", "camellia", 2),
    stand_in("0.5", "cast5", 12),
    stand_in("0.5", "cast6", 2),
    stand_in("0.5", "cbc", 2),
    stand_in("0.5", "ccm", 6),
    stand_in("0.5", "cfb-mode", 9),
    stand_in("0.5", "chacha20", 10),
    stand_in("0.5", "chacha20poly1305", 11),
    stand_in("0.5", "cmac", 8),
    stand_in("0.5", "ctr", 10),
    stand_in("0.5", "des", 9),
    stand_in("0.5", "ghash", 6),
    stand_in("0.5", "kuznyechik", 9),
    stand_in("0.5", "ocb3", 2),
    stand_in("0.5", "pbkdf2", 13),
    stand_in("0.5", "poly1305", 9),
    stand_in("0.5", "polyval", 7),
    stand_in("0.5", "salsa20", 11),
    stand_in("0.5", "serpent", 6),
    stand_in("0.5", "sm4", 6),
    stand_in("0.5", "twofish", 8),
    stand_in("0.5", "xts-mode", 6),
];

/// The oldest releases that the stand-ins can build with. While an older one of the same series is locked, Cargo keeps
/// the originals and does not say why.
pub static OLDEST_DEPENDENCIES: &[(&str, Version)] = &[
    ("aead", Version::new(0, 5, 2)),
    ("aead", Version::new(0, 6, 0)),
    ("blake2", Version::new(0, 10, 0)),
    ("blake2", Version::new(0, 11, 0)),
    ("block-padding", Version::new(0, 4, 2)),
    ("cipher", Version::new(0, 4, 3)),
    ("cipher", Version::new(0, 5, 2)),
    ("cpufeatures", Version::new(0, 3, 2)),
    ("crypto-common", Version::new(0, 1, 6)),
    ("crypto-common", Version::new(0, 2, 2)),
    ("ctutils", Version::new(0, 4, 0)),
    ("dbl", Version::new(0, 3, 2)),
    ("dbl", Version::new(0, 5, 0)),
    ("digest", Version::new(0, 10, 3)),
    ("digest", Version::new(0, 11, 2)),
    ("generic-array", Version::new(0, 14, 7)),
    ("hmac", Version::new(0, 12, 0)),
    ("hmac", Version::new(0, 13, 0)),
    ("hybrid-array", Version::new(0, 4, 7)),
    ("inout", Version::new(0, 2, 2)),
    ("kdf", Version::new(0, 1, 0)),
    ("libc", Version::new(0, 2, 155)),
    ("mcf", Version::new(0, 6, 0)),
    ("password-hash", Version::new(0, 5, 0)),
    ("password-hash", Version::new(0, 6, 0)),
    ("rand_core", Version::new(0, 10, 0)),
    ("rayon", Version::new(1, 10, 0)),
    ("ripemd", Version::new(0, 1, 0)),
    ("ripemd", Version::new(0, 2, 0)),
    ("sha1", Version::new(0, 10, 0)),
    ("sha1", Version::new(0, 11, 0)),
    ("sha2", Version::new(0, 10, 0)),
    ("sha2", Version::new(0, 11, 0)),
    ("streebog", Version::new(0, 10, 0)),
    ("streebog", Version::new(0, 11, 0)),
    ("typeid", Version::new(1, 0, 3)),
    ("typenum", Version::new(1, 20, 0)),
    ("universal-hash", Version::new(0, 5, 0)),
    ("universal-hash", Version::new(0, 6, 0)),
    ("whirlpool", Version::new(0, 10, 0)),
    ("whirlpool", Version::new(0, 11, 0)),
    ("zeroize", Version::new(1, 9, 0)),
];

impl StandIn {
    /// Its place in a checkout of widecipher.
    pub fn folder(&self) -> String {
        format!("drop-in/cipher-{}/{}", self.cipher, self.name)
    }
}

/// Whether Cargo allows only one of the two versions in a build.
pub fn same_series(one: &Version, other: &Version) -> bool {
    one.major == other.major && (one.major > 0 || one.minor == other.minor)
}

/// Lists the series that these replace.
pub fn names(stand_ins: &[&StandIn]) -> String {
    let names: Vec<String> =
        stand_ins.iter().map(|stand_in| format!("{} 0.{}", stand_in.name, stand_in.version.minor)).collect();
    names.join(", ")
}
