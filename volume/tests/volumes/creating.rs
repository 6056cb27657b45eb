//! `CreateOptions`.

use crate::common::luks::{COPY_BYTES, json_of, slot_at};
use crate::common::veracrypt::DATA_AT;
use crate::common::{PASSPHRASE, plaintext_with, put, random_bytes, refusal, text};
use std::collections::HashSet;
use std::io::{self, BufWriter, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::time::Duration;
use widecipher_volume::{CreateOptions, Durable, Error, Format, Limits, LuksHeader, OpenOptions, Volume};

/// The shortest that VeraCrypt takes with a low PIM.
pub const LONG_PASSPHRASE: &[u8] = b"twenty bytes exactly";

pub fn luks1<'a>() -> CreateOptions<'a> {
    CreateOptions::luks1().unlock_time(Duration::ZERO)
}

pub fn luks2<'a>() -> CreateOptions<'a> {
    CreateOptions::new().pbkdf("pbkdf2").unlock_time(Duration::ZERO)
}

pub fn veracrypt<'a>() -> CreateOptions<'a> {
    CreateOptions::veracrypt().pim(1)
}

/// Each format, and the bytes that it adds to the data.
fn formats<'a>() -> [(CreateOptions<'a>, usize); 3] {
    [(luks1(), 2 << 20), (luks2().sector_size(4096), 16 << 20), (veracrypt(), 256 << 10)]
}

fn image(options: &CreateOptions<'_>, plain: &[u8]) -> Vec<u8> {
    let mut image = Vec::new();
    options.encrypt(plain, Some(plain.len() as u64), &mut image, LONG_PASSPHRASE).unwrap();
    image
}

fn plaintext(image: &[u8]) -> Vec<u8> {
    plaintext_with(OpenOptions::new().pim(1), image, LONG_PASSPHRASE).unwrap()
}

fn header(image: &[u8]) -> LuksHeader {
    OpenOptions::new().luks_header(Cursor::new(image)).unwrap()
}

/// The plaintext is random, so only the header can vouch for the key.
#[test]
fn what_is_created_opens() {
    let argon2 = |name| luks2().pbkdf(name).argon2_memory_bytes(32 << 10);
    for (options, cipher, derivation) in [
        (luks1(), "aes-xts-plain64", "pbkdf2-sha256"),
        (luks1().cipher(" Serpent-XTS-plain64").hash("SHA-512").key_slot(7), "serpent-xts-plain64", "pbkdf2-sha512"),
        (luks1().cipher("twofish-cbc-essiv:sha256").key_bytes(16), "twofish-cbc-essiv:sha256", "pbkdf2-sha256"),
        (luks1().cipher("camellia-lrw-benbi").hash("sha1"), "camellia-lrw-benbi", "pbkdf2-sha1"),
        (luks1().cipher("capi:cbc(aes)-plain64").key_bytes(24), "aes-cbc-plain64", "pbkdf2-sha256"),
        (luks1().cipher("sm4-xts-plain").hash("stribog512"), "sm4-xts-plain", "pbkdf2-stribog512"),
        (luks2().cipher("aria-xts-plain64be").sector_size(1024), "aria-xts-plain64be", "pbkdf2-sha256"),
        (luks2().cipher("kuznyechik-xts-plain64").hash("sha3-256"), "kuznyechik-xts-plain64", "pbkdf2-sha3-256"),
        (argon2("argon2i").cipher("cast6-cbc-plain").sector_size(2048), "cast6-cbc-plain", "argon2i"),
        (argon2("Argon2id").sector_size(4096).key_slot(31), "aes-xts-plain64", "argon2id"),
        (veracrypt(), "aes-xts-plain64", "pbkdf2-sha512"),
        (veracrypt().cipher("AES(Twofish(Serpent))"), "aes-twofish-serpent-xts-plain64", "pbkdf2-sha512"),
        (veracrypt().cipher("serpent-aes").hash("sha256"), "serpent-aes-xts-plain64", "pbkdf2-sha256"),
        (veracrypt().cipher("camellia").hash("whirlpool"), "camellia-xts-plain64", "pbkdf2-whirlpool"),
        (veracrypt().cipher("twofish-xts-plain64").hash("blake2s-256"), "twofish-xts-plain64", "pbkdf2-blake2s-256"),
        (veracrypt().cipher("kuznyechik").hash("streebog512"), "kuznyechik-xts-plain64", "pbkdf2-stribog512"),
        (veracrypt().pbkdf("argon2id"), "aes-xts-plain64", "argon2id"),
    ] {
        let (plain, mut image, mut read) = (random_bytes(1, 8192), Vec::new(), Vec::new());
        let info = options.encrypt(&plain[..], Some(8192), &mut image, LONG_PASSPHRASE).unwrap();
        assert_eq!((&info.cipher[..], &info.key_derivation[..]), (cipher, derivation));
        let mut volume = OpenOptions::new().pim(1).open(Cursor::new(image), LONG_PASSPHRASE).unwrap();
        volume.read_to_end(&mut read).unwrap();
        assert_eq!((volume.info(), read), (&info, plain));
    }
}

#[test]
fn the_defaults_and_the_floors() {
    let lanes = std::thread::available_parallelism().unwrap().get().min(4) as u64;
    for (options, format, data_offset, costs) in [
        (CreateOptions::default(), Format::Luks2, 16 << 20, ("argon2id", 4, Some(64 << 20), Some(lanes))),
        (CreateOptions::luks1(), Format::Luks1, 2 << 20, ("pbkdf2-sha256", 1000, None, None)),
    ] {
        let header = header(&image(&options.unlock_time(Duration::ZERO), &[0; 512]));
        assert_eq!((header.format, &header.cipher[..], header.key_bytes), (format, "aes-xts-plain64", Some(64)));
        assert_eq!((header.sector_size, header.data_offset, header.has_damaged_header), (512, data_offset, false));
        let [slot] = &header.key_slots[..] else { panic!("{header:?}") };
        assert_eq!((&slot.key_derivation[..], slot.iterations, slot.memory_bytes, slot.lanes), costs);
    }
    let label = "x".repeat(47);
    assert_eq!(header(&image(&luks2().label(&label), &[0; 512])).label, label);

    let mut image = Vec::new();
    CreateOptions::veracrypt().encrypt(&[0; 512][..], Some(512), &mut image, PASSPHRASE).unwrap();
    let info = Volume::open(Cursor::new(image), PASSPHRASE).unwrap().info().clone();
    assert_eq!((info.format, &info.key_derivation[..]), (Format::VeraCrypt, "pbkdf2-sha512"));
}

#[test]
fn keys_salts_and_uuids_are_new_each_time() {
    let mut seen = HashSet::new();
    for _ in 0..2 {
        let [first, second, third] = formats().map(|(options, _)| image(&options, &[0; 4096]));
        for uuid in [header(&first).uuid, header(&second).uuid] {
            assert!(uuid.len() == 36 && &uuid[14..15] == "4" && "89ab".contains(&uuid[19..20]), "{uuid}");
            assert!(seen.insert(uuid.into_bytes()));
        }
        let json = json_of(&second);
        for salt in [&json["keyslots"]["0"]["kdf"]["salt"], &json["digests"]["0"]["salt"]] {
            assert!(seen.insert(salt.as_str().unwrap().into()));
        }
        // The salts, any filler, and the data, which shows the key.
        let backup = DATA_AT + 4096;
        for (image, places) in [
            (first, &[132, slot_at(0) + 8, 2 << 20][..]),
            (second, &[104, COPY_BYTES + 104, 16 << 20]),
            (third, &[0, backup, 65536, backup + 65536, DATA_AT]),
        ] {
            places.iter().for_each(|&at| assert!(seen.insert(image[at..][..16].into()), "{at}"));
        }
    }
}

#[test]
fn veracrypts_backup_header_key_files_and_long_passphrases() {
    let (options, opening) = (veracrypt().key_file(b"one").key_file(b"two"), OpenOptions::new().pim(1));
    let (long, mut image) = (text(128), Vec::new());
    options.encrypt(&text(512)[..], Some(512), &mut image, &long).unwrap();
    put(&mut image, 0, &[0; 512]);
    let opening = opening.key_file(b"two").key_file(b"one");
    assert_eq!(plaintext_with(opening.clone(), &image, &long).unwrap(), text(512));
    assert_eq!(refusal(plaintext_with(opening, &image, &long[..64])), "wrong passphrase");
}

/// Gives short reads and interruptions, as a pipe may.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 ^= true;
        if self.1 { Err(ErrorKind::Interrupted.into()) } else { (&mut self.0).take(70_001).read(buffer) }
    }
}

#[test]
fn encrypt_takes_a_stream_of_known_or_unknown_size() {
    for size in [512, 512 << 10, 9 * (512 << 10) + 512] {
        for known in [None, Some(size as u64)] {
            let (plain, mut image) = (random_bytes(1, size), BufWriter::new(Vec::new()));
            let info = luks1().encrypt(Trickle(&plain, false), known, &mut image, LONG_PASSPHRASE).unwrap();
            assert!(info.size == size as u64 && plaintext(image.get_ref()) == plain, "{size}, {known:?}");
        }
    }
}

#[test]
fn encrypt_reports_a_wrong_size_and_failures() {
    const PIECE: u64 = 512 << 10;
    for (actual, given, message) in [
        (0, None, "the plaintext is empty"),
        (PIECE + 1, None, "has 524289 bytes, which is not a whole number of 512-byte sectors"),
        (0, Some(512), "does not end after 512 bytes"),
        (PIECE, Some(PIECE + 512), "does not end after 524800 bytes"),
        (PIECE + 1, Some(PIECE), "does not end after 524288 bytes"),
        (u64::MAX, Some(512), "does not end after 512 bytes"),
    ] {
        let text = refusal(luks1().encrypt(io::repeat(1).take(actual), given, io::sink(), PASSPHRASE));
        assert!(text.contains(message), "{text}");
    }
    assert!(refusal(veracrypt().encrypt(io::empty(), None, io::sink(), LONG_PASSPHRASE)).contains("needs the size"));

    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("broken"))
        }
    }
    let failed = luks1().encrypt(io::repeat(1).take(3 * PIECE).chain(Broken), None, io::sink(), PASSPHRASE);
    assert_eq!(refusal(failed), "cannot read the plaintext: broken");
    // An endless input must not outlast the output.
    let failed = luks1().encrypt(io::repeat(1), None, &mut vec![0; 3 << 20][..], PASSPHRASE);
    assert!(matches!(failed, Err(Error::Write(_))));
    for room in [0, DATA_AT + 1, 2 * DATA_AT + 511] {
        let failed = veracrypt().encrypt(&[0; 512][..], Some(512), &mut vec![0; room][..], LONG_PASSPHRASE);
        assert!(matches!(failed, Err(Error::Write(_))), "{room}");
    }
}

#[test]
fn create_gives_zeros_that_can_be_written() {
    for (options, overhead) in formats() {
        let mut plain = vec![0; (1 << 20) + 8192];
        let mut volume = options.create(Cursor::new(Vec::new()), plain.len() as u64, LONG_PASSPHRASE).unwrap();
        volume.write_all(b"first").unwrap();
        put(&mut plain, 0, b"first");
        let image = volume.into_inner().into_inner();
        assert_eq!((options.check(Some(4096)).unwrap(), image.len()), (overhead as u64, overhead + plain.len()));
        assert!(plaintext(&image) == plain, "{options:?}");
    }
}

#[test]
fn create_fails_unless_the_volume_reaches_the_disk() {
    struct Unsyncable(Cursor<Vec<u8>>);
    impl Read for Unsyncable {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer)
        }
    }
    impl Write for Unsyncable {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.write(bytes)
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    impl Seek for Unsyncable {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }
    impl Durable for Unsyncable {
        fn sync(&self) -> io::Result<()> {
            Err(io::Error::other("lost pages"))
        }
    }
    assert_eq!(refusal(luks1().create(Unsyncable(Cursor::default()), 512, PASSPHRASE)), "cannot write: lost pages");
}

#[test]
fn overwrite_fills_its_target_or_if_quick_only_the_ends() {
    const SIZE: usize = (1 << 20) + 16384;
    for (options, overhead) in formats() {
        for is_quick in [false, true] {
            let mut image = vec![7; overhead + SIZE + 100];
            let volume = options.clone().quick(is_quick).overwrite(Cursor::new(&mut image), LONG_PASSPHRASE).unwrap();
            let (data_at, sector_size) = (volume.info().data_offset as usize, volume.info().sector_size);
            let (mut plain, left) = (plaintext(&image), if is_quick { 1 << 20..SIZE - sector_size } else { 0..0 });
            assert!(image.len() == overhead + SIZE + 100 && image.ends_with(&[7; 100]));
            assert!(image[data_at..][left.clone()].iter().all(|&byte| byte == 7));
            plain[left].fill(0);
            assert!(plain == vec![0; SIZE], "{options:?}, {is_quick}");
        }
    }
    let quick = luks1().quick(true).create(tempfile::tempfile().unwrap(), 64 << 20, PASSPHRASE).unwrap();
    assert_eq!(Volume::open(quick.into_inner(), PASSPHRASE).unwrap().info().size, 64 << 20);
}

#[test]
fn refusals_leave_the_target_alone() {
    let (label, mut limits) = ("x".repeat(48), Limits::default());
    limits.pbkdf2_rounds = 999;
    let for_options = [
        (luks2().cipher("blowfish-cbc-essiv:sha256"), "64-bit blocks"),
        (luks1().cipher("des3_ede-cbc-plain64"), "64-bit blocks"),
        (luks2().cipher("aes-ecb"), "ECB"),
        (luks2().cipher("capi:ecb(aes)"), "ECB"),
        (luks2().cipher("aes"), "name the cipher's mode"),
        (luks2().cipher("aes-twofish"), "unsupported cipher"),
        (luks2().key_bytes(33), "takes no key of 33 bytes"),
        (luks2().key_bytes(64).volume_key(&[1; 32]), "not of the size asked for"),
        (luks2().sector_size(0), "unsupported sector size 0"),
        (luks2().sector_size(8192), "unsupported sector size 8192"),
        (luks2().label(&label), "up to 47 bytes"),
        (luks2().label("a\0b"), "no NUL"),
        (luks2().key_slot(32), "0 to 31"),
        (luks2().hash("md5"), "at least 160 bits"),
        (luks2().hash("sm3"), "unsupported hash sm3"),
        (luks2().pbkdf("scrypt"), "scrypt"),
        (luks2().argon2_memory_bytes(1 << 20), "no cost in memory"),
        (CreateOptions::new().argon2_memory_bytes((32 << 10) - 1), "from 32 KiB to 4 GiB"),
        (CreateOptions::new().argon2_memory_bytes((4 << 30) + 1), "from 32 KiB to 4 GiB"),
        (luks2().pim(1), "no PIM"),
        (luks2().key_file(b"x"), "key files"),
        (luks2().limits(limits), "over the limit of 999"),
        (luks1().sector_size(4096), "512 bytes only"),
        (luks1().label("x"), "no label"),
        (luks1().key_slot(8), "0 to 7"),
        (luks1().pbkdf("argon2id"), "for this format: argon2id"),
        (veracrypt().cipher("aes-lrw-benbi"), "cipher for VeraCrypt"),
        (veracrypt().cipher("twofish-aes"), "cipher for VeraCrypt"),
        (veracrypt().sector_size(4096), "512 bytes only"),
        (veracrypt().key_slot(0), "no key slots"),
        (veracrypt().key_bytes(64), "only LUKS"),
        (veracrypt().unlock_time(Duration::ZERO), "only a PIM"),
        (veracrypt().key_file(b""), "a key file is empty"),
        (veracrypt().hash("ripemd160"), "RIPEMD-160"),
        (veracrypt().hash("sha1"), "hash for VeraCrypt"),
        (veracrypt().pbkdf("argon2i"), "for this format: argon2i"),
        (veracrypt().pbkdf("argon2id").hash("sha512"), "takes no hash"),
        (veracrypt().pim(2_000_000), "over the limit"),
    ];
    for (options, message) in &for_options {
        assert!(options.check(Some(4096)).is_err_and(|error| error.to_string().contains(message)), "{message}");
    }
    let others = [
        (luks2(), 0, LONG_PASSPHRASE, "the plaintext is empty"),
        (luks2().sector_size(4096), 512, LONG_PASSPHRASE, "4096-byte sectors"),
        (luks2(), u64::MAX - 511, LONG_PASSPHRASE, "that large"),
        (luks2(), 512, b"", "the passphrase is empty"),
        (veracrypt(), 512, &[b'x'; 129], "up to 128 bytes"),
        (veracrypt().pim(484), 512, &LONG_PASSPHRASE[1..], "at least 20 bytes"),
        (veracrypt().pbkdf("argon2id").pim(11), 512, &LONG_PASSPHRASE[1..], "at least 20 bytes"),
    ];
    let all = for_options.into_iter().map(|(options, message)| (options, 4096, LONG_PASSPHRASE, message)).chain(others);
    for (options, size, passphrase, message) in all {
        let mut target = Cursor::new(Vec::new());
        let created = refusal(options.create(&mut target, size, passphrase));
        assert_eq!(refusal(options.encrypt(io::repeat(0), Some(size), &mut target, passphrase)), created);
        assert!(created.contains(message) && target.get_ref().is_empty(), "{message}: {created}");
    }

    let mut used = vec![7; (2 << 20) + 511];
    assert!(refusal(luks1().create(Cursor::new(&mut used), 512, PASSPHRASE)).contains("not empty"));
    assert!(refusal(luks1().overwrite(Cursor::new(&mut used), PASSPHRASE)).contains("no room"));
    assert!(refusal(veracrypt().overwrite(Cursor::new(&mut used), PASSPHRASE)).contains("at least 20 bytes"));
    assert!(used == vec![7; (2 << 20) + 511]);
    let uneven = Cursor::new(vec![0; (16 << 20) + 4096 + 512]);
    assert!(refusal(luks2().sector_size(4096).overwrite(uneven, PASSPHRASE)).contains("ends within"));
}
