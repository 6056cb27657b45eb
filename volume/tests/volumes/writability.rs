//! Which volumes open for writing, and what protects a hidden one.

use crate::common::disk::gpt;
use crate::common::luks::{COPY_BYTES, DATA_AT, Version2, usual};
use crate::common::veracrypt::{self, HIDDEN_BYTES, HIDDEN_PASSPHRASE, OUTER_BYTES, sealed, truecrypt, with_hidden};
use crate::common::{PASSPHRASE, detached_plaintext, plaintext_with, put, random_bytes, refusal, text};
use std::io::{Cursor, ErrorKind, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use widecipher_volume::{Error, OpenOptions};

fn options<'a>() -> OpenOptions<'a> {
    veracrypt::only_truecrypt(OpenOptions::new())
}

fn open(options: OpenOptions<'_>, image: &[u8]) -> Result<(), Error> {
    options.open_writable(Cursor::new(image.to_vec()), PASSPHRASE).map(drop)
}

/// In TrueCrypt 5's layout, the hidden volume and then its header lie just before the last 1024 bytes.
fn with_old_hidden() -> Vec<u8> {
    let (mut image, version) = (random_bytes(4, 512 + OUTER_BYTES), (68, &[0, 3, 5, 0][..]));
    put(&mut image, 0, &sealed(0, OUTER_BYTES, &[version], PASSPHRASE));
    let fields = [version, (92, &(HIDDEN_BYTES as u64).to_be_bytes())];
    put(&mut image, 512 + OUTER_BYTES - 1536, &sealed(0, HIDDEN_BYTES, &fields, HIDDEN_PASSPHRASE));
    image
}

#[test]
fn a_damaged_header_is_refused() {
    let luks2 = Version2::new("aes-xts-plain64", 512, 0, &text(4096)).with_slot(0, "pbkdf2", PASSPHRASE).image();
    let mut with_backup = truecrypt(&text(4096));
    with_backup.copy_within(..512, veracrypt::DATA_AT + 4096);
    for (mut image, at) in [(luks2.clone(), 4200), (luks2, COPY_BYTES + 4200), (with_backup, 300)] {
        open(options().without_hidden(), &image).unwrap();
        image[at] ^= 1;
        assert_eq!(plaintext_with(options(), &image, PASSPHRASE).unwrap(), text(4096));
        assert!(matches!(open(options().without_hidden(), &image), Err(Error::DamagedHeader)), "{at}");
    }
}

#[test]
fn an_unverified_key_is_refused() {
    let unwritten = [usual(&[]), vec![0; 4096]].concat();
    assert!(plaintext_with(options().unverified(true), &unwritten, PASSPHRASE).is_ok());
    assert!(matches!(open(options().unverified(true), &unwritten), Err(Error::Unverified)));
}

#[test]
fn a_detached_header_writes_only_to_its_own_data() {
    let (mut plain, mut header) = (text(4096), usual(&text(4096)));
    let mut data = header.split_off(DATA_AT);
    put(&mut header, 104, &[0; 4]);
    let other =
        options().unverified(true).open_detached_writable(Cursor::new(&header), Cursor::new(text(4096)), PASSPHRASE);
    assert!(matches!(other, Err(Error::Unverified)));

    let opened = options().open_detached_writable(Cursor::new(&header), Cursor::new(&mut data), PASSPHRASE);
    opened.unwrap().write_all(b"new").unwrap();
    put(&mut plain, 0, b"new");
    assert_eq!(detached_plaintext(options(), &header, &data).unwrap(), plain);
}

#[test]
fn an_outer_volume_needs_a_word_on_the_hidden_one() {
    let image = with_hidden(4096);
    let at_once = options().on_progress(&|_| ControlFlow::Break(()));
    assert!(matches!(open(at_once, &image), Err(Error::MayHaveHidden)));
    for (passphrase, secret) in [(PASSPHRASE, options()), (HIDDEN_PASSPHRASE, options().key_file(b"wrong"))] {
        let text = refusal(open(options().protect_hidden(passphrase, secret), &image));
        assert!(text.starts_with("cannot protect the hidden volume: wrong passphrase"), "{text}");
    }
    open(options().protect_hidden(b"wrong", options().also_try(HIDDEN_PASSPHRASE)), &image).unwrap();
    let mut volume = options().without_hidden().open_writable(Cursor::new(image), PASSPHRASE).unwrap();
    assert_eq!(volume.write(&[1; OUTER_BYTES]).unwrap(), OUTER_BYTES);
}

#[test]
fn protection_covers_the_hidden_volume_and_no_more() {
    let old_end = OUTER_BYTES - 1024;
    for (mut image, start, end) in [
        (with_hidden(4608), 4608, 4608 + HIDDEN_BYTES),
        (gpt(512, &[&[0; 4096], &with_hidden(512)]), 512, 512 + HIDDEN_BYTES),
        (with_old_hidden(), old_end - 512 - HIDDEN_BYTES, old_end),
    ] {
        let hidden = |image: &[u8]| plaintext_with(options().hidden(true), image, HIDDEN_PASSPHRASE).unwrap();
        let (before, protecting) = (image.clone(), options().protect_hidden(HIDDEN_PASSPHRASE, options()));
        let mut volume = protecting.open_writable(Cursor::new(&mut image), PASSPHRASE).unwrap();
        for (at, length) in [(start, 1), (start - 1, 2), (end - 1, 1), (end - 1, 600), (0, OUTER_BYTES)] {
            volume.seek(SeekFrom::Start(at as u64)).unwrap();
            assert_eq!(volume.write(&vec![1; length]).unwrap_err().kind(), ErrorKind::PermissionDenied, "{at}");
        }
        assert!(**volume.into_inner().get_ref() == before);

        let mut volume = protecting.open_writable(Cursor::new(&mut image), PASSPHRASE).unwrap();
        volume.write_all(&vec![1; start]).unwrap();
        volume.seek(SeekFrom::Start(end as u64)).unwrap();
        volume.write_all(&vec![1; OUTER_BYTES - end]).unwrap();
        assert!(image != before && hidden(&image) == hidden(&before));
    }
}

#[test]
fn the_hidden_volume_itself_can_be_written() {
    let old_at = 512 + OUTER_BYTES - 1536 - HIDDEN_BYTES;
    for (mut expected, at) in [(with_hidden(4096), veracrypt::DATA_AT + 4096), (with_old_hidden(), old_at)] {
        let mut volume =
            options().hidden(true).open_writable(Cursor::new(expected.clone()), HIDDEN_PASSPHRASE).unwrap();
        assert_eq!(volume.write(&text(OUTER_BYTES)).unwrap(), HIDDEN_BYTES);
        let image = volume.into_inner().into_inner();
        assert_eq!(plaintext_with(options().hidden(true), &image, HIDDEN_PASSPHRASE).unwrap(), text(HIDDEN_BYTES));
        put(&mut expected, at, &image[at..][..HIDDEN_BYTES]);
        assert!(image == expected);
    }
}
