//! LUKS1, and what it shares with LUKS2.

use crate::common::luks::{DATA_AT, ROUNDS, slot_at, usual, version1, volume_key};
use crate::common::{PASSPHRASE, detached_plaintext, plaintext_with, put, refusal, text};
use std::io::Cursor;
use std::ops::ControlFlow;
use std::sync::{LazyLock, Mutex};
use widecipher_volume::{Error, Format, Limits, OpenOptions, Progress, Volume};

fn plain() -> Vec<u8> {
    text(5 * 512)
}

/// The same each time, with its random salts.
fn image() -> Vec<u8> {
    static IMAGE: LazyLock<Vec<u8>> =
        LazyLock::new(|| version1("serpent-xts-plain64", &[(0, b"first"), (2, b"second"), (7, PASSPHRASE)], &plain()));
    IMAGE.clone()
}

fn changed(changes: &[(usize, &[u8])]) -> Vec<u8> {
    let mut image = image();
    changes.iter().for_each(|(at, bytes)| put(&mut image, *at, bytes));
    image
}

fn plaintext(image: &[u8]) -> Result<Vec<u8>, Error> {
    plaintext_with(OpenOptions::luks(), image, PASSPHRASE)
}

#[test]
fn any_slot_opens() {
    let image = image();
    for (number, passphrase) in [(0, &b"first"[..]), (2, b"second"), (7, PASSPHRASE)] {
        let info = Volume::open(Cursor::new(&image), passphrase).unwrap().info().clone();
        assert_eq!((info.format, info.key_slot, info.size), (Format::Luks1, Some(number), 5 * 512));
        assert_eq!((&info.cipher[..], &info.key_derivation[..]), ("serpent-xts-plain64", "pbkdf2-sha256"));
        assert_eq!(plaintext_with(OpenOptions::new().key_slot(number), &image, passphrase).unwrap(), plain());
    }
    assert_eq!(plaintext_with(OpenOptions::new().also_try(b"").also_try(b"second"), &image, b"no").unwrap(), plain());
    assert_eq!(refusal(plaintext_with(OpenOptions::new(), &image, b"")), "wrong passphrase");
    assert_eq!(refusal(plaintext_with(OpenOptions::new().key_slot(0), &image, PASSPHRASE)), "wrong passphrase");
    assert!(matches!(plaintext_with(OpenOptions::new().key_slot(1), &image, PASSPHRASE), Err(Error::NoKeySlot)));
    assert!(matches!(plaintext_with(OpenOptions::veracrypt(), &image, PASSPHRASE), Err(Error::IsLuks)));
}

#[test]
fn damage_names_its_cause() {
    for (at, bytes, message) in [
        (0, &b"X"[..], "not a LUKS volume"),
        (4, b"\xde\xad", "mid re-encryption"),
        (7, b"\x03", "unsupported LUKS version 3"),
        (8, b"seed\0", "unsupported cipher seed-xts-plain64"),
        (8, b"\x1b[2J", "corrupt header: the cipher's name is not text"),
        (8, &[0; 8], "corrupt header"),
        (40, b"ctr-plain\0", "unsupported cipher serpent-ctr-plain"),
        (72, b"sm3\0", "unsupported hash sm3"),
        (108, b"\xff", "corrupt header: a key of 4278190144 bytes"),
        (111, b"\x21", "corrupt header: serpent-xts-plain64 takes no key of 33 bytes"),
        (164, &[0; 4], "corrupt header: PBKDF2 with no rounds"),
        (164, &[0xff; 4], "over the limit of 200000000 for pbkdf2_rounds"),
        (slot_at(7), b"\x01", "unless it is that of key slot 7, which is corrupt"),
        (slot_at(7) + 4, &[0xff; 4], "key slot 7, which was not tried: the key derivation asks for 4294967295"),
        (slot_at(7) + 40, b"\x7f", "key slot 7, which was not tried: the volume is cut off"),
        (slot_at(7) + 44, b"\x7f", "key slot 7, which is corrupt"),
    ] {
        let text = refusal(plaintext(&changed(&[(at, bytes)])));
        assert!(text.contains(message), "{text}");
    }
    for length in [1, 7, 300, 4096, DATA_AT - 1, DATA_AT + 511] {
        assert!(refusal(plaintext(&image()[..length])).contains("cut off"), "{length} bytes");
    }
    assert!(matches!(plaintext(&[]), Err(Error::NotLuks)));
}

#[test]
fn another_slots_damage_does_not_matter() {
    for at in [slot_at(0), slot_at(0) + 4, slot_at(0) + 40, slot_at(1) + 40, slot_at(2) + 44] {
        assert_eq!(plaintext(&changed(&[(at, &[0xff; 4])])).unwrap(), plain());
    }
}

#[test]
fn data_may_follow_the_only_slot() {
    let (mut image, data_at) = (usual(&plain()), 256 << 10);
    (1..8).for_each(|number| put(&mut image, slot_at(number) + 40, &[0; 4]));
    put(&mut image, 104, &(data_at as u32 / 512).to_be_bytes());
    image.drain(data_at..DATA_AT);
    assert_eq!(plaintext(&image).unwrap(), plain());
}

#[test]
fn stray_bytes_are_ignored() {
    let image = [image(), b"\r\n\x1a".to_vec()].concat();
    assert_eq!(plaintext(&image).unwrap(), plain());
    assert_eq!(Volume::open(Cursor::new(image), PASSPHRASE).unwrap().info().ignored_bytes, 3);
}

#[test]
fn detached_headers() {
    let open = |header: &[u8], data: &[u8]| detached_plaintext(OpenOptions::new(), header, data);
    let image = image();
    for data_at in [0, 4096, 1 << 20, DATA_AT] {
        let header = &changed(&[(104, &(data_at as u32 / 512).to_be_bytes())])[..DATA_AT];
        assert_eq!(open(header, &[&vec![0; data_at], &image[DATA_AT..]].concat()).unwrap(), plain());
        assert!(matches!(plaintext(header), Err(Error::DetachedHeader)), "{data_at}");
        assert!(matches!(open(header, header), Err(Error::WrongHeader | Error::Truncated { .. })), "{data_at}");
    }
    let backup = &image[..DATA_AT];
    for at in [0, 8, 104, 112, 132, slot_at(7)] {
        assert_eq!(open(backup, &changed(&[(at, b"\x01")])).unwrap(), plain(), "{at}");
    }
    assert!(matches!(open(backup, &changed(&[(112, &[1; 52])])), Err(Error::WrongHeader)));
    assert!(matches!(open(backup, &changed(&[(4, b"\xde\xad")])), Err(Error::Reencrypting)));
}

#[test]
fn the_volume_key_needs_no_slot() {
    let erased = changed(&[0, 2, 7].map(|number| (slot_at(number), &b"\0\0\xde\xad"[..])));
    let open = |key: &[u8]| plaintext_with(OpenOptions::new().by_volume_key(true), &erased, key);
    assert_eq!(open(&volume_key()).unwrap(), plain());
    assert_eq!(open(&[volume_key(), b"\n".into()].concat()).unwrap(), plain());
    assert_eq!(refusal(open(&[1; 64])), "wrong volume key");
    assert!(refusal(open(&volume_key()[..32])).contains("it has 32 bytes, and the right one has 64"));
    assert!(matches!(plaintext(&erased), Err(Error::NoKeySlot)));
}

#[test]
fn limits_can_be_lowered() {
    let mut limits = Limits::default();
    limits.pbkdf2_rounds = ROUNDS.into();
    assert_eq!(plaintext_with(OpenOptions::new().limits(limits), &image(), PASSPHRASE).unwrap(), plain());
    limits.pbkdf2_rounds -= 1;
    let result = plaintext_with(OpenOptions::new().limits(limits), &image(), PASSPHRASE);
    assert!(matches!(result, Err(Error::OverLimit { field: "pbkdf2_rounds", asked: 1000, limit: 999, .. })));
}

#[test]
fn progress_rises_to_its_total() {
    let (image, reports) = (changed(&[(slot_at(0) + 4, &10_000_u32.to_be_bytes())]), Mutex::new(Vec::new()));
    let report = |progress: Progress| {
        reports.lock().unwrap().push((progress.done, progress.total));
        ControlFlow::Continue(())
    };
    refusal(plaintext_with(OpenOptions::new().on_progress(&report), &image, b"wrong"));
    let reports = reports.into_inner().unwrap();
    let total = reports[0].1;
    assert!(reports.is_sorted() && reports.iter().any(|report| (total / 200..total / 2).contains(&report.0)));
    assert_eq!(reports.last(), Some(&(total, total)));
}

/// Each hash takes its own way through PBKDF2, and would take many minutes here.
#[test]
fn unlocking_can_be_cancelled() {
    for hash in [&b"sha512\0"[..], b"md5\0"] {
        let image = changed(&[(72, hash), (slot_at(0) + 4, &[0xff; 4])]);
        let stop = |progress: Progress| {
            if progress.done > 10_000_000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = OpenOptions::new().limits(Limits::NONE).on_progress(&stop);
        assert!(matches!(plaintext_with(options, &image, PASSPHRASE), Err(Error::Cancelled)));
    }
}

/// The other slot would take many minutes.
#[test]
fn a_success_ends_the_other_attempts() {
    let image = changed(&[(slot_at(2) + 4, &[0xff; 4])]);
    assert_eq!(plaintext_with(OpenOptions::new().limits(Limits::NONE), &image, b"first").unwrap(), plain());
}
