//! LUKS1 and LUKS2 volumes with SHA-256 and keys of 64 bytes.

use super::{put, random_bytes};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use widecipher::hash::{Digest, Sha256};
use widecipher_volume::SectorCipher;

pub const DATA_AT: usize = 2 << 20;
pub const ROUNDS: u32 = 3;
pub const UUID: &str = "0c1d2e3f-4a5b-4c6d-8e7f-8091a2b3c4d5";
pub const SALT: [u8; 32] = [5; 32];

/// The size of each of LUKS2's two headers.
pub const COPY_BYTES: usize = 16 << 10;
const SLOT_BYTES: usize = 252 << 10;

pub fn volume_key() -> Vec<u8> {
    random_bytes(77, 64)
}

pub fn derived(passphrase: &[u8], length: usize) -> Vec<u8> {
    let mut key = vec![0; length];
    pbkdf2::pbkdf2_hmac::<Sha256>(passphrase, &SALT, ROUNDS, &mut key);
    key
}

fn encrypted(cipher: &str, key: &[u8], sector_size: usize, plain: &[u8], offset: u64) -> Vec<u8> {
    let mut data = plain.to_vec();
    SectorCipher::new(cipher, key, sector_size).unwrap().encrypt(&mut data, offset).unwrap();
    data
}

/// `key` in 4000 stripes, encrypted.
fn stripes(cipher: &str, slot_key: &[u8], key: &[u8]) -> Vec<u8> {
    let (mut stripes, mut sum) = (random_bytes(1, 3999 * 64), vec![0; 64]);
    for stripe in stripes.chunks(64) {
        let mixed: Vec<u8> = sum.iter().zip(stripe).map(|(a, b)| a ^ b).collect();
        let half = |(half, index): (&[u8], u32)| Sha256::digest([&index.to_be_bytes(), half].concat());
        sum = mixed.chunks(32).zip(0..).flat_map(half).collect();
    }
    stripes.extend(sum.iter().zip(key).map(|(a, b)| a ^ b));
    encrypted(cipher, slot_key, 512, &stripes, 0)
}

/// Where the fields of a LUKS1 key slot start.
pub fn slot_at(number: usize) -> usize {
    208 + 48 * number
}

/// With a key slot for each number and passphrase.
pub fn version1(cipher: &str, slots: &[(usize, &[u8])], plain: &[u8]) -> Vec<u8> {
    let (mut image, (name, mode)) = (vec![0; DATA_AT], cipher.split_once('-').unwrap());
    for (at, bytes) in [
        (0, &b"LUKS\xba\xbe\0\x01"[..]),
        (8, name.as_bytes()),
        (40, mode.as_bytes()),
        (72, b"sha256"),
        (104, &(DATA_AT as u32 / 512).to_be_bytes()),
        (108, &64_u32.to_be_bytes()),
        (112, &derived(&volume_key(), 20)),
        (132, &SALT),
        (164, &ROUNDS.to_be_bytes()),
        (168, UUID.as_bytes()),
    ] {
        put(&mut image, at, bytes);
    }
    for number in 0..8 {
        let (offset, passphrase) = (4096 + number * SLOT_BYTES, slots.iter().find(|slot| slot.0 == number));
        let state: u32 = if passphrase.is_some() { 0x00ac_71f3 } else { 0xdead };
        let numbers = [state, ROUNDS, offset as u32 / 512, 4000].map(u32::to_be_bytes);
        put(&mut image, slot_at(number), &[&numbers[0][..], &numbers[1], &SALT, &numbers[2], &numbers[3]].concat());
        if let Some((_, passphrase)) = passphrase {
            put(&mut image, offset, &stripes(cipher, &derived(passphrase, 64), &volume_key()));
        }
    }
    image.extend(encrypted(cipher, &volume_key(), 512, plain, 0));
    image
}

/// With AES in XTS, and the passphrase in the first slot.
pub fn usual(plain: &[u8]) -> Vec<u8> {
    version1("aes-xts-plain64", &[(0, super::PASSPHRASE)], plain)
}

/// A LUKS2 volume whose JSON can be edited before it is sealed.
#[derive(Clone)]
pub struct Version2 {
    pub json: Value,
    body: Vec<u8>,
}

impl Version2 {
    const SLOT_CIPHER: &str = "aes-xts-plain64";

    /// Without a key slot.
    pub fn new(cipher: &str, sector_size: usize, iv_tweak: u64, plain: &[u8]) -> Self {
        let json = json!({
            "keyslots": {},
            "tokens": {},
            "segments": { "0": {
                "type": "crypt", "offset": DATA_AT.to_string(), "size": "dynamic", "iv_tweak": iv_tweak.to_string(),
                "encryption": cipher, "sector_size": sector_size,
            }},
            "digests": { "0": {
                "type": "pbkdf2", "keyslots": [], "segments": ["0"], "hash": "sha256", "iterations": ROUNDS,
                "salt": BASE64_STANDARD.encode(SALT), "digest": BASE64_STANDARD.encode(derived(&volume_key(), 32)),
            }},
            "config": { "json_size": "12288", "keyslots_size": (DATA_AT - 2 * COPY_BYTES).to_string() },
        });
        Self {
            json,
            body: [vec![0; DATA_AT], encrypted(cipher, &volume_key(), sector_size, plain, 512 * iv_tweak)].concat(),
        }
    }

    /// `kdf` is `pbkdf2`, `argon2i` or `argon2id`.
    pub fn with_slot(mut self, number: u32, kdf: &str, passphrase: &[u8]) -> Self {
        let (mut key, salt) = (derived(passphrase, 64), BASE64_STANDARD.encode(SALT));
        let mut costs = json!({ "type": kdf, "hash": "sha256", "iterations": ROUNDS, "salt": salt });
        if let Ok(algorithm) = kdf.parse() {
            let params = argon2::Params::new(64, 3, 2, None).unwrap();
            argon2::Argon2::new(algorithm, argon2::Version::V0x13, params)
                .hash_password_into_with_memory(passphrase, &SALT, &mut key, vec![argon2::Block::new(); 64])
                .unwrap();
            costs = json!({ "type": kdf, "memory": 64, "time": 3, "cpus": 2, "salt": salt });
        }
        let offset = 2 * COPY_BYTES + self.json["keyslots"].as_object().unwrap().len() * SLOT_BYTES;
        put(&mut self.body, offset, &stripes(Self::SLOT_CIPHER, &key, &volume_key()));
        self.json["digests"]["0"]["keyslots"].as_array_mut().unwrap().push(number.to_string().into());
        self.json["keyslots"][number.to_string()] = json!({
            "type": "luks2", "key_size": 64, "kdf": costs,
            "af": { "type": "luks1", "stripes": 4000, "hash": "sha256" },
            "area": {
                "type": "raw", "offset": offset.to_string(), "size": SLOT_BYTES.to_string(),
                "encryption": Self::SLOT_CIPHER, "key_size": 64,
            },
        });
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

/// Writes one of LUKS2's two headers.
pub fn write_copy(image: &mut [u8], at: usize, sequence: u64, json: &[u8]) {
    let copy = &mut image[at..at + COPY_BYTES];
    copy.fill(0);
    put(copy, 0, if at == 0 { b"LUKS\xba\xbe\0\x02" } else { b"SKUL\xba\xbe\0\x02" });
    for (field, number) in [(8, COPY_BYTES as u64), (16, sequence), (256, at as u64)] {
        put(copy, field, &number.to_be_bytes());
    }
    put(copy, 24, b"a label");
    put(copy, 72, b"sha256");
    put(copy, 168, UUID.as_bytes());
    put(copy, 4096, json);
    seal(copy);
}

/// Gives one of LUKS2's headers its checksum.
pub fn seal(copy: &mut [u8]) {
    copy[448..512].fill(0);
    let checksum = Sha256::digest(&copy);
    put(copy, 448, &checksum);
}
