//! TrueCrypt and VeraCrypt.

use crate::common::veracrypt::{self, DATA_AT, SALT, add_checksums, encrypt, encrypt_header, header, image};
use crate::common::veracrypt::{truecrypt, truecrypt_key, volume_keys};
use crate::common::{PASSPHRASE, detached_plaintext, plaintext_with, put, random_bytes, refusal, text};
use hmac::{Hmac, SimpleHmac};
use std::io::{Cursor, Read};
use std::ops::ControlFlow;
use std::sync::Mutex;
use widecipher::hash::{Blake2s256, Ripemd160, Sha256, Sha512, Streebog512, Whirlpool};
use widecipher_volume::{Error, Format, OpenOptions, Volume};

fn plain() -> Vec<u8> {
    text(7 * 512)
}

macro_rules! derived {
    ($Mac:ty, $rounds:expr) => {
        pbkdf2::pbkdf2_array::<$Mac, 192>(PASSPHRASE, &SALT, $rounds).unwrap()
    };
}

fn only_truecrypt<'a>() -> OpenOptions<'a> {
    veracrypt::only_truecrypt(OpenOptions::veracrypt())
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
        (Format::TrueCrypt, 0, "pbkdf2-ripemd160", derived!(Hmac<Ripemd160>, 2000)),
        (Format::VeraCrypt, 0, "pbkdf2-sha512", derived!(Hmac<Sha512>, 500_000)),
        (Format::VeraCrypt, 2, "pbkdf2-sha256", derived!(Hmac<Sha256>, 17_000)),
        (Format::VeraCrypt, 1, "pbkdf2-whirlpool", derived!(Hmac<Whirlpool>, 16_000)),
        (Format::VeraCrypt, 1, "pbkdf2-blake2s-256", derived!(SimpleHmac<Blake2s256>, 16_000)),
        (Format::VeraCrypt, 1, "pbkdf2-ripemd160", derived!(Hmac<Ripemd160>, 16_000)),
        (Format::VeraCrypt, 1, "pbkdf2-stribog512", derived!(Hmac<Streebog512>, 16_000)),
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
    assert_eq!(detached_plaintext(only_truecrypt().hidden(true), backup, &wiped).unwrap(), plain());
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
    let places = [(false, 0, 512), (true, 2048 + plain().len(), 2048)];
    // With a new passphrase, TrueCrypt 7 writes a header of its own version, which still asks for version 5.
    for ((is_hidden, header_at, data_at), version) in places.into_iter().flat_map(|place| [(place, 3), (place, 5)]) {
        let (mut header, mut data) = (header(b"TRUE", 0, plain().len()), plain());
        put(&mut header, 68, &[0, version, 5, 0]);
        put(&mut header, 92, &(if is_hidden { data.len() as u64 } else { 0 }).to_be_bytes());
        add_checksums(&mut header);
        encrypt("aes", &volume_keys(), &mut data, data_at as u64);
        let mut image = random_bytes(4, 2048 + data.len() + 1536 + 3);
        put(&mut image, header_at, &encrypt_header(&header, "aes", &derived!(Hmac<Sha512>, 1000)));
        put(&mut image, data_at, &data);
        let options = only_truecrypt().hidden(is_hidden);
        assert_eq!(plaintext_with(options.clone(), &image, PASSPHRASE).unwrap(), plain());

        let mut backup = random_bytes(5, 1024);
        put(&mut backup, 512 * usize::from(is_hidden), &image[header_at..][..512]);
        put(&mut image, header_at, &[0; 512]);
        assert_eq!(detached_plaintext(options, &backup, &image).unwrap(), plain());
    }
}

#[test]
fn the_backup_header_serves_when_the_first_fails() {
    for first in [0, 65536] {
        let mut sound = image(b"TRUE", "aes", &truecrypt_key(PASSPHRASE), first, &plain());
        sound.copy_within(first..first + 512, DATA_AT + plain().len() + first);
        let mut file_system = vec![0; 512];
        put(&mut file_system, 3, b"NTFS    ");
        for (at, damage) in
            [(0, vec![]), (0, vec![0; 512]), (0, random_bytes(9, 512)), (300, vec![1]), (0, file_system)]
        {
            let mut image = sound.clone();
            put(&mut image, first + at, &damage);
            let mut volume = only_truecrypt().hidden(first > 0).open(Cursor::new(image), PASSPHRASE).unwrap();
            assert_eq!(volume.info().has_damaged_header, !damage.is_empty());
            let mut read = Vec::new();
            volume.read_to_end(&mut read).unwrap();
            assert_eq!(read, plain());
        }
    }
}

/// The backup is left from an earlier volume with the same passphrase, and its key is far quicker to derive.
#[test]
fn the_first_header_beats_a_quicker_backup() {
    let mut first = image(b"VERA", "serpent-twofish-aes", &derived!(Hmac<Streebog512>, 16_000), 0, &plain());
    for derived in [derived!(Hmac<Ripemd160>, 16_000), derived!(SimpleHmac<Blake2s256>, 16_000)] {
        put(&mut first, DATA_AT + plain().len(), &image(b"VERA", "aes", &derived, 0, &plain())[..512]);
        let volume = OpenOptions::new().pim(1).open(Cursor::new(&first), PASSPHRASE).unwrap();
        assert_eq!((&volume.info().key_derivation[..], volume.info().has_damaged_header), ("pbkdf2-stribog512", false));
    }
}

#[test]
fn a_wrong_passphrase_takes_all_the_work_that_was_announced() {
    let last = Mutex::new(None);
    let report = |progress| {
        *last.lock().unwrap() = Some(progress);
        ControlFlow::Continue(())
    };
    let result = plaintext_with(OpenOptions::new().pim(1).on_progress(&report), &truecrypt(&plain()), b"wrong");
    assert_eq!(refusal(result), "wrong passphrase");
    assert!(last.into_inner().unwrap().is_some_and(|progress| progress.done == progress.total));
}

#[test]
fn in_mid_encryption_only_the_backup_exists() {
    let (mut image, mut header) = (vec![0; 1 << 20], header(b"TRUE", 512 << 10, 768 << 10));
    put(&mut image, 3, b"NTFS    ");
    put(&mut header, 116, &(384_u64 << 10).to_be_bytes());
    add_checksums(&mut header);
    put(&mut image, (1 << 20) - DATA_AT, &encrypt_header(&header, "aes", &truecrypt_key(PASSPHRASE)));
    assert!(matches!(plaintext_with(only_truecrypt(), &image, PASSPHRASE), Err(Error::Reencrypting)));
    assert!(refusal(plaintext_with(only_truecrypt(), &image, b"wrong")).contains("NTFS"));
}

#[test]
fn a_long_passphrase_may_have_been_cut() {
    let long = text(200);
    for (made_with, given) in [(64, 65), (64, 128), (64, 200), (100, 100)] {
        let image = image(b"TRUE", "aes", &truecrypt_key(&long[..made_with]), 0, &plain());
        assert_eq!(plaintext_with(only_truecrypt(), &image, &long[..given]).unwrap(), plain());
    }
}

#[test]
fn key_files() {
    let files = [b"short".to_vec(), random_bytes(1, (1 << 20) + 7)];
    for (passphrase, pool_bytes) in [(vec![], 64), (text(64), 64), (text(65), 128)] {
        let mut pool = passphrase.clone();
        pool.resize(pool_bytes, 0);
        for file in &files {
            let mut crc = crc32fast::Hasher::new();
            let states = file.iter().take(1 << 20).flat_map(|&byte| {
                crc.update(&[byte]);
                (!crc.clone().finalize()).to_be_bytes()
            });
            states.zip((0..pool_bytes).cycle()).for_each(|(byte, at)| pool[at] = pool[at].wrapping_add(byte));
        }
        let image = image(b"TRUE", "aes", &truecrypt_key(&pool), 0, &plain());
        let with_one = only_truecrypt().key_file(&files[1]);
        assert!(matches!(plaintext_with(with_one.clone(), &image, &passphrase), Err(Error::WrongPassphrase { .. })));
        assert_eq!(plaintext_with(with_one.key_file(&files[0]), &image, &passphrase).unwrap(), plain());
    }
}

#[test]
fn refusals_name_their_cause() {
    let derived = derived!(Hmac<Sha512>, 1000);
    let sound = truecrypt(&plain());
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
            refusal(plaintext_with(only_truecrypt(), &image, PASSPHRASE))
                .contains("the passphrase is right, but a checksum")
        );
    }
    assert!(matches!(Volume::open(Cursor::new(&sound[..511]), PASSPHRASE), Err(Error::Truncated { .. })));
    assert!(matches!(
        plaintext_with(only_truecrypt(), &sound, &[b'a'; 129]),
        Err(Error::PassphraseTooLong { limit: 128, .. })
    ));
    assert!(matches!(
        plaintext_with(OpenOptions::new().pim(2_000_000), &sound, PASSPHRASE),
        Err(Error::OverLimit { .. })
    ));
    assert!(refusal(plaintext_with(OpenOptions::new().pim(u32::MAX), &sound, PASSPHRASE)).contains("over 2^32 - 1"));
}
