//! What the library cannot make: TrueCrypt's volumes, hidden, old and damaged headers, and known keys.

use super::{PASSPHRASE, put, random_bytes, text};
use widecipher::hash::Sha512;
use widecipher_volume::{Limits, OpenOptions, SectorCipher};

/// It must look random, as a real one does.
pub const SALT: [u8; 64] = {
    let (mut salt, mut at) = ([0; 64], 0);
    while at < 64 {
        salt[at] = (at * 101 + 200) as u8;
        at += 1;
    }
    salt
};
pub const DATA_AT: usize = 128 << 10;

pub fn volume_keys() -> Vec<u8> {
    random_bytes(78, 256)
}

/// `cascade` is as VeraCrypt names it, so its last cipher encrypts first, with the first keys.
pub fn encrypt(cascade: &str, keys: &[u8], data: &mut [u8], offset: u64) {
    let count = cascade.split('-').count();
    for (index, name) in cascade.rsplit('-').enumerate() {
        let key = [&keys[32 * index..][..32], &keys[32 * (count + index)..][..32]].concat();
        SectorCipher::new(&format!("{name}-xts-plain64"), &key, 512).unwrap().encrypt(data, offset).unwrap();
    }
}

/// A header of version 5 before encryption, without its checksums.
pub fn header(magic: &[u8; 4], offset: usize, size: usize) -> Vec<u8> {
    let mut header = [&SALT[..], magic, &[0, 5, 7, 0], &[0; 184], &volume_keys()].concat();
    for (at, number) in [(100, size), (108, offset), (116, size)] {
        put(&mut header, at, &(number as u64).to_be_bytes());
    }
    header
}

pub fn add_checksums(header: &mut [u8]) {
    for (at, of) in [(72, 256..512), (252, 64..252)] {
        let checksum = crc32fast::hash(&header[of]);
        put(header, at, &checksum.to_be_bytes());
    }
}

pub fn encrypt_header(header: &[u8], cascade: &str, derived: &[u8]) -> Vec<u8> {
    let mut sector = [&header[64..], &[0; 64]].concat();
    encrypt(cascade, derived, &mut sector, 0);
    [&header[..64], &sector[..448]].concat()
}

/// With the header at `header_at`, and the data at `DATA_AT`.
pub fn image(magic: &[u8; 4], cascade: &str, derived: &[u8], header_at: usize, plain: &[u8]) -> Vec<u8> {
    let (mut image, mut header) = (random_bytes(2, 2 * DATA_AT + plain.len()), header(magic, DATA_AT, plain.len()));
    add_checksums(&mut header);
    put(&mut image, header_at, &encrypt_header(&header, cascade, derived));
    put(&mut image, DATA_AT, plain);
    encrypt(cascade, &volume_keys(), &mut image[DATA_AT..][..plain.len()], DATA_AT as u64);
    image
}

/// The key of a TrueCrypt header, which is quick to derive.
pub fn truecrypt_key(passphrase: &[u8]) -> [u8; 192] {
    pbkdf2::pbkdf2_hmac_array::<Sha512, 192>(passphrase, &SALT, 1000)
}

pub fn truecrypt(plain: &[u8]) -> Vec<u8> {
    image(b"TRUE", "aes", &truecrypt_key(PASSPHRASE), 0, plain)
}

pub const HIDDEN_PASSPHRASE: &[u8] = b"hidden";
pub const OUTER_BYTES: usize = 64 << 10;
pub const HIDDEN_BYTES: usize = 8192;

/// `fields` change the header before it is sealed.
pub fn sealed(offset: usize, size: usize, fields: &[(usize, &[u8])], passphrase: &[u8]) -> Vec<u8> {
    let mut header = header(b"TRUE", offset, size);
    fields.iter().for_each(|(at, bytes)| put(&mut header, *at, bytes));
    add_checksums(&mut header);
    encrypt_header(&header, "aes", &truecrypt_key(passphrase))
}

/// An outer volume, whose plaintext has the hidden one under it from `hidden_at` on.
pub fn with_hidden(hidden_at: usize) -> Vec<u8> {
    let (mut image, keys) = (truecrypt(&text(OUTER_BYTES)), random_bytes(3, 256));
    put(&mut image, 65536, &sealed(DATA_AT + hidden_at, HIDDEN_BYTES, &[(256, &keys)], HIDDEN_PASSPHRASE));
    image
}

/// With these limits, a wrong passphrase fails in milliseconds.
pub fn only_truecrypt(options: OpenOptions<'_>) -> OpenOptions<'_> {
    let mut limits = Limits::default();
    (limits.pbkdf2_rounds, limits.argon2_memory_bytes) = (2000, 0);
    options.limits(limits)
}
