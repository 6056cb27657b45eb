//! LUKS1 and LUKS2 volumes with SHA-256 and a known key of 64 bytes, put together from the library's headers.

use super::{PASSPHRASE, put, random_bytes};
use serde_json::{Value, json};
use std::time::Duration;
use widecipher::hash::{Digest, Sha256};
use widecipher_volume::{CreateOptions, SectorCipher};

pub const DATA_AT: usize = 2 << 20;
pub const ROUNDS: u32 = 1000;
pub const UUID: &str = "0c1d2e3f-4a5b-4c6d-8e7f-8091a2b3c4d5";

/// The size of each of LUKS2's two headers.
pub const COPY_BYTES: usize = 16 << 10;
const SLOT_BYTES: usize = 252 << 10;

pub fn volume_key() -> Vec<u8> {
    random_bytes(77, 64)
}

/// The first `DATA_AT` bytes of a new volume, with the least costs.
fn head(options: CreateOptions<'_>, key: &[u8], passphrase: &[u8]) -> Vec<u8> {
    let (options, mut image) = (options.volume_key(key).unlock_time(Duration::ZERO), Vec::new());
    options.encrypt(&[0; 4096][..], None, &mut image, passphrase).unwrap();
    image[..DATA_AT].to_vec()
}

/// Unlike a new volume's data, it may be empty, or have any cipher and any first IV.
pub fn encrypted(cipher: &str, sector_size: usize, plain: &[u8], offset: u64) -> Vec<u8> {
    let mut data = plain.to_vec();
    SectorCipher::new(cipher, &volume_key(), sector_size).unwrap().encrypt(&mut data, offset).unwrap();
    data
}

/// Where the fields of a LUKS1 key slot start.
pub fn slot_at(number: usize) -> usize {
    208 + 48 * number
}

/// The key of the stripes in the first slot of a LUKS1 volume that has `PASSPHRASE` there.
pub fn slot_key(image: &[u8]) -> [u8; 64] {
    pbkdf2::pbkdf2_hmac_array::<Sha256, 64>(PASSPHRASE, &image[slot_at(0) + 8..][..32], ROUNDS)
}

/// With a key slot for each number and passphrase.
pub fn version1(cipher: &str, slots: &[(usize, &[u8])], plain: &[u8]) -> Vec<u8> {
    let mut heads = slots.iter().map(|&(number, passphrase)| {
        (number, head(CreateOptions::luks1().cipher(cipher).key_slot(number as u32), &volume_key(), passphrase))
    });
    let (_, mut image) = heads.next().unwrap();
    for (number, other) in heads {
        put(&mut image, slot_at(number), &other[slot_at(number)..slot_at(number + 1)]);
        put(&mut image, 4096 + number * SLOT_BYTES, &other[4096 + number * SLOT_BYTES..][..SLOT_BYTES]);
    }
    put(&mut image, 168, UUID.as_bytes());
    image.extend(encrypted(cipher, 512, plain, 0));
    image
}

/// With AES in XTS, and the passphrase in the first slot.
pub fn usual(plain: &[u8]) -> Vec<u8> {
    version1("aes-xts-plain64", &[(0, PASSPHRASE)], plain)
}

/// A LUKS2 volume whose JSON can be edited before it is sealed. Its data is at `DATA_AT`, to keep it small.
#[derive(Clone)]
pub struct Version2 {
    pub json: Value,
    body: Vec<u8>,
}

impl Version2 {
    /// The header of a new volume with this key, as the library lays it out.
    pub fn created(options: CreateOptions<'_>, key: &[u8], passphrase: &[u8]) -> Self {
        let body = head(options, key, passphrase);
        Self { json: json_of(&body), body }
    }

    /// Without a key slot.
    pub fn new(cipher: &str, sector_size: usize, iv_tweak: u64, plain: &[u8]) -> Self {
        let options = CreateOptions::new().cipher(cipher).sector_size(sector_size).label("a label").pbkdf("pbkdf2");
        let Self { mut json, mut body } = Self::created(options, &volume_key(), PASSPHRASE);
        json["keyslots"] = json!({});
        json["digests"]["0"]["keyslots"] = json!([]);
        json["segments"]["0"]["offset"] = DATA_AT.to_string().into();
        json["segments"]["0"]["iv_tweak"] = iv_tweak.to_string().into();
        json["config"]["keyslots_size"] = (DATA_AT - 2 * COPY_BYTES).to_string().into();
        [0, COPY_BYTES].into_iter().for_each(|at| put(&mut body, at + 168, UUID.as_bytes()));
        body.extend(encrypted(cipher, sector_size, plain, 512 * iv_tweak));
        Self { json, body }
    }

    /// `kdf` is `pbkdf2`, or else `argon2i` or `argon2id` with four passes over 64 KiB.
    pub fn with_slot(mut self, number: u32, kdf: &str, passphrase: &[u8]) -> Self {
        let options = CreateOptions::new().pbkdf(kdf);
        let options = if kdf == "pbkdf2" { options } else { options.argon2_memory_bytes(64 << 10) };
        let mut other = Self::created(options, &volume_key(), passphrase);
        let offset = 2 * COPY_BYTES + self.json["keyslots"].as_object().unwrap().len() * SLOT_BYTES;
        put(&mut self.body, offset, &other.body[2 * COPY_BYTES..][..SLOT_BYTES]);
        other.json["keyslots"]["0"]["area"]["offset"] = offset.to_string().into();
        self.json["keyslots"][number.to_string()] = other.json["keyslots"]["0"].take();
        self.json["digests"]["0"]["keyslots"].as_array_mut().unwrap().push(number.to_string().into());
        self
    }

    pub fn image(&self) -> Vec<u8> {
        let mut image = self.body.clone();
        for at in [0, COPY_BYTES] {
            write_copy(&mut image, at, 1, self.json.to_string().as_bytes());
        }
        image
    }
}

/// That of LUKS2's first header.
pub fn json_of(image: &[u8]) -> Value {
    serde_json::from_slice(image[4096..].split(|&byte| byte == 0).next().unwrap()).unwrap()
}

/// Gives one of LUKS2's two headers another count of updates, and other JSON.
pub fn write_copy(image: &mut [u8], at: usize, sequence: u64, json: &[u8]) {
    let copy = &mut image[at..at + COPY_BYTES];
    put(copy, 16, &sequence.to_be_bytes());
    copy[4096..].fill(0);
    put(copy, 4096, json);
    seal(copy);
}

/// Gives one of LUKS2's headers its checksum.
pub fn seal(copy: &mut [u8]) {
    copy[448..512].fill(0);
    let checksum = Sha256::digest(&copy);
    put(copy, 448, &checksum);
}
