//! A key that does not belong to the data is refused, and one that does is not.

use crate::common::luks::{COPY_BYTES, DATA_AT, Version2, encrypted, slot_at, slot_key, usual, write_copy};
use crate::common::veracrypt::{self, truecrypt};
use crate::common::{PASSPHRASE, detached_plaintext, plaintext_with, put, random_bytes, refusal, text};
use std::io::Cursor;
use widecipher_volume::plaintext::{ENOUGH_BITS, evidence};
use widecipher_volume::{CreateOptions, Error, OpenOptions, SectorCipher};

/// The library refuses to create weak volumes, so this changes a sound one's cipher.
fn luks1(cipher: &str, plain: &[u8]) -> Vec<u8> {
    let (mut head, (name, mode)) = (usual(&[]), cipher.split_once('-').unwrap());
    let (key, stripes) = (slot_key(&head), &mut head[4096..][..4000 * 64]);
    SectorCipher::new("aes-xts-plain64", &key, 512).unwrap().decrypt(stripes, 0).unwrap();
    SectorCipher::new(cipher, &key, 512).unwrap().encrypt(stripes, 0).unwrap();
    put(&mut head, 8, format!("{name:\0<32}{mode:\0<32}").as_bytes());
    [head, encrypted(cipher, 512, plain, 0)].concat()
}

fn luks2(plain: &[u8]) -> Version2 {
    Version2::new("aes-xts-plain64", 512, 0, plain).with_slot(0, "pbkdf2", PASSPHRASE)
}

fn without_header(image: &[u8]) -> Vec<u8> {
    [&vec![0; DATA_AT], &image[DATA_AT..]].concat()
}

fn attached(image: &[u8]) -> Result<Vec<u8>, Error> {
    plaintext_with(OpenOptions::new(), image, PASSPHRASE)
}

fn detached(header: &[u8], data: &[u8]) -> Result<Vec<u8>, Error> {
    detached_plaintext(OpenOptions::new(), header, data)
}

#[test]
fn random_plaintext_needs_a_header_in_its_place() {
    let plain = random_bytes(1, 8192);
    for (image, header_bytes) in
        [(luks1("aes-xts-plain64", &plain), DATA_AT), (luks2(&plain).image(), DATA_AT), (truecrypt(&plain), 512)]
    {
        assert_eq!(attached(&image).unwrap(), plain);
        assert_eq!(detached(&image[..header_bytes], &image).unwrap(), plain);
        let (header, data) = (&image[..header_bytes], [&vec![0; header_bytes], &image[header_bytes..]].concat());
        assert!(matches!(detached(header, &data), Err(Error::Unverified)));

        let options = OpenOptions::new().unverified(true);
        let volume = options.open_detached(Cursor::new(header), Cursor::new(&data), PASSPHRASE).unwrap();
        assert!(!volume.info().is_verified);
        assert_eq!(detached_plaintext(options, header, &data).unwrap(), plain);
    }
}

/// In ECB and CBC, such data decrypts to patterns under any key.
#[test]
fn data_that_was_never_encrypted() {
    let wiped = [random_bytes(1, 4096), vec![0; 1 << 20]].concat();
    // The key has 64 bytes, which outside XTS only Blowfish takes.
    for cipher in ["aes-xts-plain64", "blowfish-cbc-plain", "blowfish-cbc-null", "blowfish-ecb"] {
        let header = &luks1(cipher, &[])[..DATA_AT];
        for data in [&vec![0; 1 << 20], &vec![0xff; 1 << 20], &text(1 << 20), &wiped] {
            assert!(matches!(detached(header, &[&vec![0; DATA_AT], &data[..]].concat()), Err(Error::Unverified)));
            // That is also how a detached header looks alone, on a stick.
            assert_eq!(attached(&[header, data].concat()).is_ok(), *data == wiped, "{cipher}");
        }
        let zeros = vec![0; 1 << 20];
        assert_eq!(detached(header, &without_header(&luks1(cipher, &zeros))).unwrap(), zeros, "{cipher}");
    }
}

#[test]
fn either_copy_of_the_datas_header_settles_it() {
    let plain = random_bytes(1, 4096);
    let backup = luks2(&plain).image();
    let mut erased = luks2(&plain);
    erased.json["keyslots"] = serde_json::json!({});
    let mut other = erased.clone();
    other.json["digests"]["0"]["digest"] = "A".repeat(32).into();
    other.json["digests"]["0"]["salt"] = "B".repeat(32).into();
    for wiped in [0, 512] {
        let wipe = |volume: &Version2| [&vec![0; wiped], &volume.image()[wiped..]].concat();
        assert_eq!(detached(&backup, &wipe(&erased)).unwrap(), plain);
        for options in [OpenOptions::new(), OpenOptions::new().unverified(true)] {
            assert!(matches!(detached_plaintext(options, &backup, &wipe(&other)), Err(Error::WrongHeader)));
        }
    }

    let backup = luks1("aes-xts-plain64", &text(4096));
    let mut erased = backup.clone();
    put(&mut erased, slot_at(0), &0xdead_u32.to_be_bytes());
    put(&mut erased, 112, &[1; 52]);
    assert!(matches!(detached(&backup, &erased), Err(Error::WrongHeader)));
}

#[test]
fn headers_in_their_place_that_vouch_for_nothing() {
    for (plain, opens) in [(text(4096), true), (random_bytes(1, 4096), false)] {
        let volume = luks2(&plain);
        let mut only_formatted = volume.image();
        for at in [0, COPY_BYTES] {
            write_copy(&mut only_formatted, at, 3, volume.json.to_string().as_bytes());
        }
        let mut left_over = volume.image();
        put(&mut left_over, 0, &text(512));
        let mut far_from_the_slots = luks1("aes-xts-plain64", &plain);
        put(&mut far_from_the_slots, 104, &(2 * DATA_AT as u32 / 512).to_be_bytes());
        far_from_the_slots.splice(DATA_AT..DATA_AT, random_bytes(2, DATA_AT));
        let mut only_the_backup = truecrypt(&plain);
        only_the_backup.copy_within(..512, veracrypt::DATA_AT + plain.len());
        only_the_backup[..512].fill(0);

        for (index, image) in [only_formatted, left_over, far_from_the_slots, only_the_backup].iter().enumerate() {
            match plaintext_with(veracrypt::only_truecrypt(OpenOptions::new()), image, PASSPHRASE) {
                Ok(read) => assert!(opens && read == plain, "{index}"),
                Err(error) => assert!(!opens && matches!(error, Error::Unverified), "{index}: {error}"),
            }
        }
    }
}

#[test]
fn a_second_header_within_the_data_is_left_over() {
    let (plain, mut volume) = (text(64 << 10), luks2(&text(64 << 10)));
    let mut data = volume.image().split_off(DATA_AT);
    put(&mut data, COPY_BYTES, &volume.image()[COPY_BYTES..][..COPY_BYTES]);
    volume.json["segments"]["0"]["offset"] = "0".into();
    assert_eq!(detached(&volume.image()[..DATA_AT], &data).unwrap()[..COPY_BYTES], plain[..COPY_BYTES]);
    assert!(matches!(detached(&plain, &luks2(&plain).image()), Err(Error::NotLuks)));
}

#[test]
fn a_volume_key_that_is_padded_with_zeros() {
    let mut erased = luks2(&text(4096));
    erased.json["keyslots"] = serde_json::json!({});
    let shorter = Version2::created(CreateOptions::new().pbkdf("pbkdf2"), &[7; 32], PASSPHRASE);
    erased.json["digests"] = shorter.json["digests"].clone();
    let padded = [[7; 32], [0; 32]].concat();
    let opened = plaintext_with(OpenOptions::new().by_volume_key(true), &erased.image(), &padded);
    assert!(matches!(opened, Err(Error::Unverified)));
}

#[test]
fn luks1_data_may_not_overlap_a_slot() {
    let sound = luks1("aes-xts-plain64", &random_bytes(1, 4096));
    // The last slot, which is inactive, has sectors 3536 to 4035.
    for (at, sector) in [(104, 8), (104, 3536), (104, 4032), (104, 4035), (slot_at(3) + 40, 4097)] {
        let mut image = sound.clone();
        image.resize(4 << 20, 1);
        put(&mut image, at, &u32::to_be_bytes(sector));
        let refused = plaintext_with(OpenOptions::new().unverified(true), &image, PASSPHRASE);
        assert_eq!(refusal(refused), "corrupt header: the data overlaps a key slot", "{sector}");
    }
}

fn bits(plaintext: &[u8]) -> u32 {
    evidence(&random_bytes(u64::MAX, plaintext.len()), plaintext)
}

#[test]
fn real_data_shows() {
    let random = random_bytes(1, 1 << 20);
    let with = |at: usize, bytes: &[u8]| [&random[..at], bytes, &random[at + bytes.len()..]].concat();
    // One byte in 20 loses its top bit.
    let biased = random.iter().enumerate().map(|(at, byte)| if at % 20 == 0 { byte & 0x7f } else { *byte });
    for (name, plaintext) in [
        ("words", b"hello world\n".to_vec()),
        ("a token", b"Zm9vYmFyQkFaMTIzNDU2Nzg5MA==".to_vec()),
        ("Cyrillic", "Съешь же ещё этих мягких булок".into()),
        ("zeros", vec![0; 8]),
        ("zeros at the end", with((1 << 20) - 64, &[0; 64])),
        ("xz", with(0, b"\xfd7zXZ\0")),
        ("gzip", with(0, b"\x1f\x8b\x08\x08\x91\xa2\xb3\x64\x02\x03")),
        ("bzip2", with(0, b"BZh91AY&SY")),
        ("Zstandard", with(0, b"\x28\xb5\x2f\xfd")),
        ("biased", biased.collect()),
    ] {
        assert_eq!(bits(&plaintext), ENOUGH_BITS, "{name}");
    }
    for short in [&b"MZ"[..], b"\x1f\x8b\xff", b"\xff\xd8\xff", b"PK\x03\x04", b"\x7fELF"] {
        assert!(bits(&with(0, short)) < ENOUGH_BITS, "{short:?}");
    }
}

/// The bound cannot be tried at 31 bits, so it is at every number that can.
#[test]
fn junk_gets_no_more_bits_than_chance_allows() {
    const TRIES: usize = 1 << 16;
    let all: Vec<_> = (0..TRIES).map(|seed| bits(&random_bytes(seed as u64, 1 + seed % 200))).collect();
    for least in 1..=ENOUGH_BITS {
        assert!(all.iter().filter(|&&bits| bits >= least).count() <= (2 * TRIES) >> least, "{least} bits");
    }
    assert!(all.iter().any(|&bits| bits >= 8), "the tries reach too little to show anything");
}
