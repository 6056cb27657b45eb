//! TrueCrypt and VeraCrypt.

use crate::common::veracrypt::{DATA_AT, SALT, add_checksums, encrypt, encrypt_header, header, image, volume_keys};
use crate::common::{PASSPHRASE, plaintext_with, put, random_bytes, refusal};
use hmac::{Hmac, SimpleHmac};
use std::io::{Cursor, Read};
use widecipher::hash::{Sha256, Sha512, Whirlpool};
use widecipher_volume::{Error, Format, Limits, OpenOptions, Volume};

fn plain() -> Vec<u8> {
    random_bytes(3, 7 * 512)
}

macro_rules! derived {
    ($Mac:ty, $rounds:expr) => {
        pbkdf2::pbkdf2_array::<$Mac, 192>(PASSPHRASE, &SALT, $rounds).unwrap()
    };
}

/// A wrong passphrase then fails in milliseconds.
fn only_truecrypt() -> OpenOptions<'static> {
    let mut limits = Limits::default();
    (limits.pbkdf2_rounds, limits.argon2_memory_bytes) = (2000, 0);
    OpenOptions::veracrypt().limits(limits)
}

#[test]
fn every_cascade() {
    let derived = derived!(Hmac<Sha512>, 16_000);
    let all = "aes serpent twofish camellia kuznyechik aes-twofish aes-twofish-serpent camellia-kuznyechik camellia-serpent \
        kuznyechik-aes kuznyechik-serpent-camellia kuznyechik-twofish serpent-aes serpent-twofish-aes twofish-serpent";
    for cascade in all.split(' ') {
        let image = image(b"VERA", cascade, &derived, 0, &plain());
        let (mut volume, mut read) =
            (OpenOptions::new().pim(1).open(Cursor::new(image), PASSPHRASE).unwrap(), Vec::new());
        volume.read_to_end(&mut read).unwrap();
        assert_eq!((read, &volume.info().cipher), (plain(), &format!("{cascade}-xts-plain64")));
    }
}

#[test]
fn every_key_derivation() {
    let mut argon2id = [0; 192];
    let params = argon2::Params::new(64 << 10, 3, 1, None).unwrap();
    argon2::Argon2::from(params)
        .hash_password_into_with_memory(PASSPHRASE, &SALT, &mut argon2id, vec![argon2::Block::new(); 64 << 10])
        .unwrap();
    for (format, pim, name, derived) in [
        (Format::TrueCrypt, 0, "pbkdf2-sha512", derived!(Hmac<Sha512>, 1000)),
        (Format::TrueCrypt, 0, "pbkdf2-whirlpool", derived!(Hmac<Whirlpool>, 1000)),
        (Format::TrueCrypt, 0, "pbkdf2-ripemd160", derived!(Hmac<ripemd::Ripemd160>, 2000)),
        (Format::VeraCrypt, 0, "pbkdf2-sha512", derived!(Hmac<Sha512>, 500_000)),
        (Format::VeraCrypt, 2, "pbkdf2-sha256", derived!(Hmac<Sha256>, 17_000)),
        (Format::VeraCrypt, 1, "pbkdf2-whirlpool", derived!(Hmac<Whirlpool>, 16_000)),
        (Format::VeraCrypt, 1, "pbkdf2-blake2s-256", derived!(SimpleHmac<blake2::Blake2s256>, 16_000)),
        (Format::VeraCrypt, 1, "pbkdf2-ripemd160", derived!(Hmac<ripemd::Ripemd160>, 16_000)),
        (Format::VeraCrypt, 1, "pbkdf2-stribog512", derived!(Hmac<streebog::Streebog512>, 16_000)),
        (Format::VeraCrypt, 1, "argon2id", argon2id),
    ] {
        let magic = if format == Format::TrueCrypt { b"TRUE" } else { b"VERA" };
        let image = image(magic, "serpent-twofish-aes", &derived, 0, &plain());
        let volume = OpenOptions::new().pim(pim).also_try(PASSPHRASE).open(Cursor::new(image), b"other").unwrap();
        assert_eq!((volume.info().format, &volume.info().key_derivation[..]), (format, name));
    }
}

#[test]
fn hidden_volumes_and_detached_headers() {
    let image = image(b"TRUE", "twofish", &derived!(Hmac<Sha512>, 1000), 65536, &plain());
    assert_eq!(plaintext_with(only_truecrypt().hidden(true), &image, PASSPHRASE).unwrap(), plain());
    assert!(matches!(plaintext_with(only_truecrypt(), &image, PASSPHRASE), Err(Error::WrongPassphrase { .. })));

    let (backup, wiped) = (&image[..DATA_AT], [&[0; DATA_AT], &image[DATA_AT..]].concat());
    let mut volume =
        only_truecrypt().hidden(true).open_detached(Cursor::new(backup), Cursor::new(wiped), PASSPHRASE).unwrap();
    let mut read = Vec::new();
    volume.read_to_end(&mut read).unwrap();
    assert_eq!(read, plain());
    assert!(matches!(plaintext_with(only_truecrypt().hidden(true), backup, PASSPHRASE), Err(Error::Truncated { .. })));
}

#[test]
fn remains_of_luks() {
    let former =
        crate::common::luks::Version2::new("aes-xts-plain64", 512, 0, &plain()).with_slot(0, "pbkdf2", b"former");
    let (mut image, mut former) = (image(b"TRUE", "aes", &derived!(Hmac<Sha512>, 1000), 0, &plain()), former.image());
    assert!(matches!(
        OpenOptions::veracrypt().open_detached(Cursor::new(&image), Cursor::new(&former), PASSPHRASE),
        Err(Error::IsLuks)
    ));
    put(&mut image, 512, &former[512..DATA_AT]);
    put(&mut former, 0, &image);
    assert_eq!(plaintext_with(OpenOptions::new(), &former, PASSPHRASE).unwrap(), plain());
}

/// Its hidden volume is found from the end, so stray bytes must not move it.
#[test]
fn the_layout_of_truecrypt_5() {
    for (is_hidden, header_at, data_at) in [(false, 0, 512), (true, 2048 + plain().len(), 2048)] {
        let (mut header, mut data) = (header(b"TRUE", 0, plain().len()), plain());
        put(&mut header, 68, &[0, 3]);
        put(&mut header, 92, &(if is_hidden { data.len() as u64 } else { 0 }).to_be_bytes());
        add_checksums(&mut header);
        encrypt("aes", &volume_keys(), &mut data, data_at as u64);
        let mut image = random_bytes(4, 2048 + data.len() + 1536 + 3);
        put(&mut image, header_at, &encrypt_header(&header, "aes", &derived!(Hmac<Sha512>, 1000)));
        put(&mut image, data_at, &data);
        assert_eq!(plaintext_with(only_truecrypt().hidden(is_hidden), &image, PASSPHRASE).unwrap(), plain());
    }
}

#[test]
fn refusals_name_their_cause() {
    let derived = derived!(Hmac<Sha512>, 1000);
    let sound = image(b"TRUE", "aes", &derived, 0, &plain());
    for (at, byte, message) in [
        (69, 6, "unsupported header version 6"),
        (127, 1, "a system disk"),
        (122, 0, "mid re-encryption"),
        (108, 0xff, "cut off"),
        (115, 1, "the data's place or size"),
    ] {
        let (mut header, mut image) = (header(b"TRUE", DATA_AT, plain().len()), sound.clone());
        header[at] = byte;
        add_checksums(&mut header);
        put(&mut image, 0, &encrypt_header(&header, "aes", &derived));
        let text = refusal(Volume::open(Cursor::new(image), PASSPHRASE));
        assert!(text.contains(message), "{text}");
    }
    for at in [100, 300] {
        let mut image = sound.clone();
        image[at] ^= 1;
        assert!(
            refusal(Volume::open(Cursor::new(image), PASSPHRASE)).contains("the passphrase is right, but a checksum")
        );
    }
    assert!(matches!(Volume::open(Cursor::new(&sound[..511]), PASSPHRASE), Err(Error::Truncated { .. })));
    assert!(matches!(
        Volume::open(Cursor::new(&sound), &[b'a'; 129]),
        Err(Error::PassphraseTooLong { limit: 128, .. })
    ));
    assert!(matches!(
        plaintext_with(OpenOptions::new().pim(u32::MAX), &sound, PASSPHRASE),
        Err(Error::OverLimit { .. })
    ));
}
