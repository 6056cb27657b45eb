//! Volumes inside disks, and what is no volume at all.

use crate::common::disk::{boot_record, gpt, seal_gpt_header};
use crate::common::luks::{DATA_AT, Version2, usual as luks};
use crate::common::veracrypt::truecrypt;
use crate::common::{PASSPHRASE, detached_plaintext, plaintext_with, put, random_bytes, refusal, text};
use std::io::Cursor;
use std::ops::ControlFlow;
use widecipher_volume::{Contents, Error, OpenOptions, Volume};

/// Zeros, but for these bytes.
fn marked(at: usize, mark: &[u8]) -> Vec<u8> {
    let mut image = vec![0; 512 << 10];
    put(&mut image, at, mark);
    image
}

fn ext4() -> Vec<u8> {
    marked(1080, b"\x53\xef")
}

fn plaintext(options: OpenOptions<'_>, image: &[u8]) -> Result<Vec<u8>, Error> {
    plaintext_with(options, image, PASSPHRASE)
}

/// A refusal that comes before any key derivation.
#[track_caller]
fn at_once(options: OpenOptions<'_>, image: &[u8]) -> String {
    refusal(plaintext(options.on_progress(&|_| ControlFlow::Break(())), image))
}

#[test]
fn the_only_volume_is_found() {
    let plain = text(8192);
    for (sector_size, volume, data_at) in [(512, luks(&plain), DATA_AT), (4096, truecrypt(&plain), 128 << 10)] {
        let disk = gpt(sector_size, &[&ext4(), &[], &volume, &ext4()]);
        let offset = (1 << 20) + ext4().len() as u64;
        for options in [OpenOptions::new(), OpenOptions::new().partition(3), OpenOptions::new().offset(offset)] {
            assert_eq!(plaintext(options, &disk).unwrap(), plain);
        }
        let info = Volume::open(Cursor::new(&disk), PASSPHRASE).unwrap().info().clone();
        assert_eq!((info.partition, info.data_offset), (Some(3), offset + data_at as u64));
        assert!(matches!(plaintext(OpenOptions::new().partition(2), &disk), Err(Error::NoPartition(2))));
        assert!(at_once(OpenOptions::new().partition(1), &disk).contains("ext4"));
        assert!(at_once(OpenOptions::new().offset(u64::MAX), &disk).contains("cut off"));
    }
    let after_junk = [vec![7; 1001], luks(&plain)].concat();
    assert_eq!(plaintext(OpenOptions::new().offset(1001), &after_junk).unwrap(), plain);
}

#[test]
fn several_volumes_are_listed() {
    let (first, second) = (text(4096), text(8192));
    let disk = gpt(512, &[&luks(&first), &ext4(), &truecrypt(&second)]);
    assert_eq!(
        at_once(OpenOptions::new(), &disk),
        "the disk has several volumes: partition 1 (2101248 bytes) is a LUKS volume; \
         partition 3 (270336 bytes) is random bytes, perhaps a TrueCrypt or VeraCrypt volume"
    );
    assert_eq!(plaintext(OpenOptions::luks(), &disk).unwrap(), first);
    assert_eq!(plaintext(OpenOptions::veracrypt(), &disk).unwrap(), second);

    let none = at_once(OpenOptions::new(), &gpt(512, &[&ext4(), &marked(3, b"-FVE-FS-")]));
    assert!(none.contains("no volume to open") && none.ends_with("partition 2 (524288 bytes) is a BitLocker volume"));
    let many = at_once(OpenOptions::new(), &gpt(512, &[&random_bytes(1, 512)[..]; 100]));
    assert!(many.ends_with("; and there are 84 more"), "{many}");
}

/// Linux gives no number to an empty link, and follows links that lead backwards.
#[test]
fn logical_partitions() {
    let (plain, mut disk) = (text(4096), vec![0; 8 << 20]);
    put(&mut disk, 0, &boot_record(&[(0, 0, 0), (0x83, 8, 8), (0x0f, 100, 16_000)]));
    put(&mut disk, 100 * 512, &boot_record(&[(0x83, 1, 8), (0x05, 9000, 10)]));
    put(&mut disk, 9100 * 512, &boot_record(&[(0, 0, 0), (0x05, 50, 5000)]));
    put(&mut disk, 150 * 512, &boot_record(&[(0x83, 63, (DATA_AT as u32 + 4096) / 512)]));
    put(&mut disk, 213 * 512, &luks(&plain));
    let Contents::Disk(partitions) = OpenOptions::new().survey(Cursor::new(&disk)).unwrap() else { panic!() };
    let places: Vec<_> = partitions.iter().map(|partition| (partition.number, partition.offset / 512)).collect();
    assert_eq!(places, [(2, 8), (5, 101), (6, 213)]);
    assert_eq!(plaintext(OpenOptions::new(), &disk).unwrap(), plain);
}

#[test]
fn damaged_tables() {
    let (plain, mut looping) = (text(4096), vec![0; 1 << 20]);
    put(&mut looping, 0, &boot_record(&[(0x05, 100, 1000)]));
    put(&mut looping, 100 * 512, &boot_record(&[(0, 0, 0), (0x05, 10, 10)]));
    put(&mut looping, 110 * 512, &boot_record(&[(0x83, 1, 1), (0x05, 0, 10)]));
    assert!(at_once(OpenOptions::new(), &looping).contains("a loop"));

    let sound = gpt(512, &[&luks(&plain)]);
    let with_field = |at: usize, bytes: &[u8]| {
        let mut disk = sound.clone();
        for header in [512, sound.len() - 512] {
            put(&mut disk, header + at, bytes);
            seal_gpt_header(&mut disk[header..]);
        }
        disk
    };
    for (at, bytes, message) in [
        (80, &[0xff; 4][..], "more than 1 MiB of entries"),
        (84, &[0, 0, 0, 0x80], "more than 1 MiB of entries"),
        (84, &[0; 4], "both copies"),
        (72, &[0xff; 8], "both copies"),
        (88, &[0; 4], "both copies"),
    ] {
        let disk = with_field(at, bytes);
        assert!(at_once(OpenOptions::new(), &disk).contains(message), "{at}");
        assert!(plaintext(OpenOptions::new().offset(1 << 20), &disk).unwrap().starts_with(&plain));
    }
    for at in [512, 530, 1024 + 32] {
        let mut disk = sound.clone();
        disk[at] ^= 1;
        assert_eq!(plaintext(OpenOptions::new(), &disk).unwrap(), plain, "the backup serves after {at}");
    }
    // The table shows what LUKS alone could not.
    for options in [OpenOptions::new(), OpenOptions::new().offset(1 << 20)] {
        assert!(at_once(options, &sound[..(1 << 20) + DATA_AT + 512]).contains("cut off"));
    }
}

#[test]
fn a_table_written_over_luks2() {
    for (plain, opens) in [(text(4096), true), (random_bytes(1, 4096), false)] {
        let mut image = Version2::new("aes-xts-plain64", 512, 0, &plain).with_slot(0, "pbkdf2", PASSPHRASE).image();
        put(&mut image, 0, &boot_record(&[(0x07, 2048, 1024)]));
        assert_eq!(plaintext(OpenOptions::new(), &image).ok(), opens.then_some(plain));
    }
}

#[test]
fn a_header_finds_its_data_on_a_disk() {
    let plain = text(4096);
    let volume = luks(&plain);
    let header = &volume[..DATA_AT];
    assert_eq!(detached_plaintext(OpenOptions::new(), header, &gpt(512, &[&volume, &ext4()])).unwrap(), plain);
    let several = gpt(512, &[&volume, &volume]);
    assert!(matches!(detached_plaintext(OpenOptions::new(), header, &several), Err(Error::SeveralVolumes(_))));
    assert!(matches!(detached_plaintext(OpenOptions::new().offset(0), header, &several), Err(Error::Unverified)));

    let mut whole = [&vec![0; DATA_AT], &volume[DATA_AT..]].concat();
    put(&mut whole, 0, &boot_record(&[(0x83, 63, 1000), (0x83, 4096, 8)]));
    assert_eq!(detached_plaintext(OpenOptions::new(), header, &whole).unwrap(), plain, "a former table is ignored");
    // This partition looks like a volume, and is large enough for one.
    put(&mut whole, 0, &[boot_record(&[(0x83, 1, 4103)]), random_bytes(1, 512)].concat());
    assert_eq!(detached_plaintext(OpenOptions::new().unverified(true), header, &whole).unwrap(), plain);
}

#[test]
fn other_contents_are_named() {
    let among_ciphertext = |at: usize, mark: &[u8]| {
        let mut image = random_bytes(1, 512 << 10);
        put(&mut image, at, mark);
        image
    };
    let to_go =
        [&[0; 82][..], b"FAT32   ", &[0; 334], b"\x3b\xd6\x67\x49\x29\x2e\xd8\x4a\x83\x99\xf6\xa3\x39\xe3\xd0\x01"];
    for (image, name) in [
        (among_ciphertext(3, b"-FVE-FS-"), "this is a BitLocker volume"),
        (marked(0, &to_go.concat()), "BitLocker"),
        (marked(88, b"CS\x01"), "FileVault 2"),
        (marked(32, b"NXSB"), "FileVault"),
        (among_ciphertext(0, b"encrcdsa"), "FileVault 1"),
        (among_ciphertext(0, b"Salted__"), "openssl enc"),
        (marked(3, &b"NTFS    ".map(|byte| !byte)), "VeraCrypt volume in mid encryption"),
        (marked(3, b"NTFS    "), "not an encrypted volume, but an NTFS file system"),
        (marked(65600, b"_BHRfS_M"), "Btrfs"),
        ([ext4(), random_bytes(1, 1 << 20)].concat(), "ext4"),
        (among_ciphertext(0, b"\xfd7zXZ\0"), "the format XZ"),
        (marked(0, b"QFI\xfb"), "QEMU"),
    ] {
        for options in [OpenOptions::new(), OpenOptions::luks()] {
            let text = at_once(options, &image);
            assert!(text.contains(name), "{text}");
        }
    }
    assert!(at_once(OpenOptions::new(), &text(1 << 20)).contains("unknown data"));

    // These turn up in a salt, or after it, by chance.
    for (at, mark) in [(1080, &b"\x53\xef"[..]), (0, b"MZ"), (0, b"XFSB"), (446, &boot_record(&[(0x83, 1, 1)])[500..])]
    {
        assert_eq!(OpenOptions::new().survey(Cursor::new(among_ciphertext(at, mark))).unwrap(), Contents::Random);
    }
}

#[test]
fn a_luks_header_shows_without_a_secret() {
    let mut volume = Version2::new("aes-xts-plain64", 4096, 0, &text(4096));
    volume = volume.with_slot(3, "argon2id", PASSPHRASE).with_slot(12, "pbkdf2", b"other");
    // Neither a cipher that is missing nor a cost over the limit hides it.
    volume.json["segments"]["0"]["encryption"] = "xchacha12,aes-adiantum-plain64".into();
    volume.json["keyslots"]["3"]["kdf"]["memory"] = u32::MAX.into();
    volume.json["keyslots"]["3"]["kdf"]["cpus"] = 7.into();
    let header = OpenOptions::new().luks_header(Cursor::new(gpt(512, &[&volume.image()]))).unwrap();
    assert_eq!((&header.uuid[..], &header.label[..]), (crate::common::luks::UUID, "a label"));
    assert_eq!((&header.cipher[..], header.key_bytes), ("xchacha12,aes-adiantum-plain64", Some(64)));
    assert_eq!((header.data_offset, header.sector_size), (DATA_AT as u64, 4096));
    let slots: Vec<_> = header
        .key_slots
        .iter()
        .map(|slot| (slot.number, &slot.key_derivation[..], slot.iterations, slot.memory_bytes, slot.lanes))
        .collect();
    assert_eq!(
        slots,
        [(3, "argon2id", 4, Some(u64::from(u32::MAX) << 10), Some(7)), (12, "pbkdf2-sha256", 1000, None, None)]
    );

    let mut image = luks(&text(512));
    put(&mut image, 4, b"\xde\xad\0\x01seed\0");
    let header = OpenOptions::new().luks_header(Cursor::new(image)).unwrap();
    assert_eq!((&header.cipher[..], header.is_reencrypting, header.key_slots.len()), ("seed-xts-plain64", true, 1));
    assert!(matches!(OpenOptions::new().luks_header(Cursor::new(truecrypt(&text(512)))), Err(Error::NotLuks)));
}
