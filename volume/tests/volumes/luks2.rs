//! LUKS2.

use crate::common::luks::{COPY_BYTES, DATA_AT, Version2, seal, write_copy};
use crate::common::{PASSPHRASE, plaintext_with, put, refusal, text};
use serde_json::{Value, json};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use widecipher_volume::{Error, Format, Limits, OpenOptions, Progress, Volume};

fn plain() -> Vec<u8> {
    text(3 * 4096)
}

/// The same each time, with its random salts.
fn volume() -> Version2 {
    static VOLUME: LazyLock<Version2> =
        LazyLock::new(|| Version2::new("twofish-xts-plain64", 4096, 0, &plain()).with_slot(0, "argon2id", PASSPHRASE));
    VOLUME.clone()
}

fn plaintext(image: &[u8]) -> Result<Vec<u8>, Error> {
    plaintext_with(OpenOptions::luks(), image, PASSPHRASE)
}

/// With the field at this path replaced or added.
fn edited(mut volume: Version2, path: &str, value: Value) -> Vec<u8> {
    *path.split('/').fold(&mut volume.json, |object, name| &mut object[name]) = value;
    volume.image()
}

#[test]
fn any_slot_and_key_derivation() {
    let image = volume().with_slot(31, "argon2i", b"i").with_slot(9, "pbkdf2", b"p").image();
    for (number, kdf, passphrase) in [(0, "argon2id", PASSPHRASE), (31, "argon2i", b"i"), (9, "pbkdf2-sha256", b"p")] {
        let info = Volume::open(Cursor::new(&image), passphrase).unwrap().info().clone();
        assert_eq!((info.format, info.key_slot, &info.key_derivation[..]), (Format::Luks2, Some(number), kdf));
        assert_eq!((info.sector_size, info.has_damaged_header), (4096, false));
        assert_eq!(plaintext_with(OpenOptions::new(), &image, passphrase).unwrap(), plain());
    }
    assert_eq!(refusal(plaintext_with(OpenOptions::new(), &image, b"q")), "wrong passphrase");
}

/// It would take many hours.
#[test]
fn argon2_reports_progress_and_can_be_cancelled() {
    let (image, reports) = (edited(volume(), "keyslots/0/kdf/time", json!(u32::MAX)), AtomicU32::new(0));
    let stop = |progress: Progress| match reports.fetch_add((progress.done > 0).into(), Relaxed) {
        ..100 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let options = OpenOptions::new().limits(Limits::NONE).on_progress(&stop);
    assert!(matches!(plaintext_with(options, &image, PASSPHRASE), Err(Error::Cancelled)));
}

#[test]
fn rounds_beyond_32_bits_are_no_matter_of_limits() {
    let volume = Version2::new("aes-xts-plain64", 512, 0, &plain()).with_slot(0, "pbkdf2", PASSPHRASE);
    let image = edited(volume, "keyslots/0/kdf/iterations", json!(1_u64 << 32));
    for limits in [Limits::default(), Limits::NONE] {
        let message = refusal(plaintext_with(OpenOptions::new().limits(limits), &image, PASSPHRASE));
        assert_eq!(message, "unsupported number of PBKDF2 rounds 4294967296, which is over 2^32 - 1");
    }
}

#[test]
fn priorities_order_the_slots() {
    let image = edited(volume().with_slot(1, "argon2id", PASSPHRASE), "keyslots/1/priority", json!(2));
    assert_eq!(Volume::open(Cursor::new(image), PASSPHRASE).unwrap().info().key_slot, Some(1));
}

#[test]
fn the_segments_place() {
    let shifted = Version2::new("aes-xts-plain64", 1024, 5, &plain()).with_slot(0, "pbkdf2", PASSPHRASE);
    assert_eq!(plaintext(&shifted.image()).unwrap(), plain());
    assert_eq!(plaintext(&edited(volume(), "segments/0/size", json!("8192"))).unwrap(), plain()[..8192]);
    assert_eq!(plaintext(&[volume().image(), vec![0; 512]].concat()).unwrap(), plain());
}

#[test]
fn either_header_is_enough() {
    for at in [0, 7, 8, 15, 256, 448, 4096, 4200, COPY_BYTES - 1, COPY_BYTES, COPY_BYTES + 4200] {
        let mut image = volume().image();
        image[at] ^= 3;
        assert_eq!(plaintext_with(OpenOptions::new(), &image, PASSPHRASE).unwrap(), plain(), "{at}");
        assert!(Volume::open(Cursor::new(image), PASSPHRASE).unwrap().info().has_damaged_header);
    }
    let mut image = volume().image();
    [100, COPY_BYTES + 100].into_iter().for_each(|at| put(&mut image, at, b"x"));
    assert_eq!(refusal(plaintext(&image)), "corrupt header: the LUKS2 header's checksum is wrong");
}

#[test]
fn an_unreadable_first_header_is_passed_over() {
    struct BadFirstSector(Cursor<Vec<u8>>);
    impl Read for BadFirstSector {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if self.0.position() < 512 { Err(io::Error::other("bad sector")) } else { self.0.read(buffer) }
        }
    }
    impl Seek for BadFirstSector {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }
    let open = |image| Volume::open(BadFirstSector(Cursor::new(image)), PASSPHRASE);
    assert!(open(volume().image()).unwrap().info().has_damaged_header);
    assert_eq!(refusal(open(vec![0; DATA_AT])), "cannot read the volume: bad sector");
}

#[test]
fn the_newer_header_wins() {
    let mut newer = volume();
    newer.json["segments"]["0"]["size"] = json!("4096");
    for at in [0, COPY_BYTES] {
        let mut image = volume().image();
        write_copy(&mut image, at, 2, newer.json.to_string().as_bytes());
        assert_eq!(plaintext(&image).unwrap(), plain()[..4096]);
    }
}

#[test]
fn a_damaged_luks1_header_is_not_mended_by_a_former_luks2_one() {
    let mut image = volume().image();
    put(&mut image, 0, b"LUKS\xba\xbe\0\x01\x01es");
    assert!(refusal(plaintext(&image)).contains("the cipher's name is not text"));
}

#[test]
fn only_the_tokens_may_be_large() {
    for (section, opens) in [("tokens", true), ("config", false)] {
        let (mut volume, mut copy) = (volume(), vec![0; 128 << 10]);
        volume.json[section]["0"] = json!("x".repeat(70_000));
        // Its stripes make room for a larger first header.
        volume.json["keyslots"]["0"]["area"]["offset"] = json!((1 << 20).to_string());
        volume.json["config"]["keyslots_size"] = json!("1048576");
        let mut image = self::volume().image();
        image.copy_within(2 * COPY_BYTES..512 << 10, 1 << 20);
        put(&mut copy, 0, &image[..4096]);
        put(&mut copy, 8, &(128_u64 << 10).to_be_bytes());
        put(&mut copy, 4096, volume.json.to_string().as_bytes());
        seal(&mut copy);
        put(&mut image, 0, &copy);
        assert!(if opens {
            plaintext(&image).unwrap() == plain()
        } else {
            refusal(plaintext(&image)).contains("over 64 KiB")
        });
    }
}

#[test]
fn refusals_name_their_cause() {
    for (path, value, message) in [
        ("config/requirements/mandatory", json!(["online-reencrypt-v2"]), "mid re-encryption"),
        ("config/requirements/mandatory", json!(["offline-reencrypt"]), "mid re-encryption"),
        ("keyslots/1/type", json!("reencrypt"), "mid re-encryption"),
        ("config/requirements/mandatory", json!(["opal\u{1b}[2J\n\u{202e}"]), r"requirement opal\u{1b}[2J\n\u{202e}"),
        ("segments/1/type", json!("crypt"), "unsupported number of segments 2"),
        ("segments/0/type", json!("linear"), "unsupported kind of segment linear"),
        ("segments/0/integrity/type", json!("hmac(sha256)"), "unsupported integrity protection"),
        (
            "segments/0/encryption",
            json!("xchacha20,aes-adiantum-plain64"),
            "unsupported cipher xchacha20,aes-adiantum-plain64",
        ),
        ("segments/0/sector_size", json!(0), "unsupported sector size 0"),
        ("segments/0/offset", json!("0"), "a LUKS header without data"),
        ("segments/0/offset", json!("1048576"), "a LUKS header without data"),
        ("segments/0/offset", json!("2097153"), "the data's place"),
        ("segments/0/offset", json!("-1"), "\"-1\" is no offset or size"),
        ("segments/0/size", json!("512"), "the data's place, size"),
        ("segments/0/size", json!("18446744073709547520"), "cut off"),
        ("segments/0/iv_tweak", json!("36028797018963967"), "IV offset"),
        ("segments/0/iv_tweak", json!("36028797018963968"), "IV offset"),
        // The slot of a key that is bound to no data must not open it.
        ("digests/0/segments", json!([]), "no active key slot"),
        ("digests/0/digest", json!(""), "the length of the key's digest"),
        ("digests/0/iterations", json!(200_000_001), "for pbkdf2_rounds"),
        ("keyslots/0/kdf/memory", json!(4_194_305), "for argon2_memory_bytes"),
        ("keyslots/0/kdf/time", json!(u32::MAX), "for argon2_work_bytes"),
        ("keyslots/0/kdf/time", json!(1_048_577), "for argon2_work_bytes"),
        ("keyslots/0/kdf/time", json!(0), "corrupt header: Argon2"),
        ("keyslots/0/kdf/cpus", json!(u32::MAX), "corrupt header: Argon2"),
        ("keyslots/0/kdf/salt", json!(""), "corrupt header: Argon2"),
        ("keyslots/0/kdf/salt", json!("?"), "not base64"),
        ("keyslots/0/kdf/type", json!("scrypt"), "unsupported key derivation scrypt"),
        ("keyslots/0/key_size", json!(1_u64 << 40), "a key of 1099511627776 bytes"),
        ("keyslots/0/area/key_size", json!(0), "a key of 0 bytes"),
        ("keyslots/0/area/offset", json!("18446744073709551615"), "cut off"),
        ("keyslots/0/af/stripes", json!(u32::MAX), "a key slot's stripes"),
        ("keyslots/0/af", json!(7), "no key splitter"),
        ("keyslots", json!([]), "the LUKS2 header's JSON"),
    ] {
        let text = refusal(plaintext(&edited(volume(), path, value)));
        assert!(text.contains(message), "{path}: {text}");
    }
}

#[test]
fn a_slot_over_the_limit_spares_the_others() {
    let image = edited(volume().with_slot(1, "pbkdf2", b"p"), "keyslots/0/kdf/memory", json!(u32::MAX));
    assert_eq!(plaintext_with(OpenOptions::new(), &image, b"p").unwrap(), plain());
    let Err(Error::WrongPassphrase { untried, .. }) = plaintext(&image) else { panic!() };
    assert!(matches!((untried[0].key_slot, &untried[0].reason), (Some(0), Error::OverLimit { .. })));
}
