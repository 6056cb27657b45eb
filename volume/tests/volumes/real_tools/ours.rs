//! cryptsetup and QEMU read what the library creates and writes.

use super::{CRYPTSETUP, Folder, QUICK};
use crate::common::veracrypt::{DATA_AT, encrypt};
use crate::common::{PASSPHRASE, put, random_bytes};
use crate::creating::{LONG_PASSPHRASE, luks1, luks2, veracrypt};
use crate::writing::random_write;
use std::fs::{self, File};
use widecipher_volume::{CreateOptions, OpenOptions};

impl Folder {
    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Makes `volume` from `plain`, opens it again and writes at random. This gives what it should then hold.
    fn create_and_write(&self, options: CreateOptions<'_>, opening: OpenOptions<'_>) -> Vec<u8> {
        let (path, passphrase, mut plain) = (self.0.path().join("volume"), self.read("pw"), self.1.clone());
        options.encrypt(&plain[..], Some(plain.len() as u64), File::create(&path).unwrap(), &passphrase).unwrap();
        let file = File::options().read(true).write(true).open(path).unwrap();
        let (volume, mut random) = (opening.open_writable(file, &passphrase).unwrap(), fastrand::Rng::with_seed(1));
        for _ in 0..30 {
            let (at, bytes) = random_write(&mut random, plain.len());
            assert_eq!(volume.write_at(&bytes, at as u64).unwrap(), bytes.len());
            put(&mut plain, at, &bytes);
        }
        plain
    }
}

/// Without the kernel's help, cryptsetup has only AES.
#[test]
#[ignore = "needs cryptsetup"]
fn cryptsetup_decrypts_luks2() {
    let folder = Folder::new();
    let argon2 = |name| luks2().pbkdf(name).argon2_memory_bytes(1 << 20);
    for options in [
        argon2("argon2id"),
        argon2("argon2id").sector_size(4096).key_slot(31),
        argon2("argon2i").cipher("aes-cbc-essiv:sha256").sector_size(4096),
        luks2().key_bytes(32).hash("sha512"),
        luks2().sector_size(4096),
    ] {
        let plain = folder.create_and_write(options.clone().label("a label"), OpenOptions::luks());
        // cryptsetup would mend one header from the other in silence.
        folder.run(&format!(
            "cp volume before; cryptsetup --disable-locks luksDump volume | grep 'Label:.*a label'; cmp volume before
             {CRYPTSETUP} reencrypt --decrypt --force-offline-reencrypt --header header volume; rm -f header"
        ));
        assert!(folder.read("volume").starts_with(&plain), "{options:?}");
    }
}

#[test]
#[ignore = "needs cryptsetup"]
fn cryptsetup_adds_a_key() {
    let mut folder = Folder::new();
    // Only the header can then verify the key.
    folder.1 = random_bytes(1, 1 << 20);
    for options in [luks1(), luks1().key_bytes(32).key_slot(7), luks2().sector_size(4096)] {
        let plain = folder.create_and_write(options, OpenOptions::luks());
        folder.run(&format!("for _ in 1 2; do {CRYPTSETUP} luksAddKey {QUICK} volume pw2; done"));
        for passphrase in [PASSPHRASE, b"another"] {
            let read = crate::common::plaintext_with(OpenOptions::luks(), &folder.read("volume"), passphrase);
            assert!(read.unwrap() == plain);
        }
    }
}

/// Streebog and the shorter BLAKE2b are left out, since cryptsetup lacks them when it is built on OpenSSL.
#[test]
#[ignore = "needs cryptsetup"]
fn cryptsetup_takes_our_names_of_hashes() {
    let folder = Folder::new();
    let all = "sha1 sha224 sha256 sha384 sha512 ripemd160 whirlpool blake2s-256 blake2b-512 sha3-224 sha3-256 sha3-384 \
        sha3-512";
    for hash in all.split(' ') {
        let file = File::create(folder.0.path().join("volume")).unwrap();
        luks1().hash(hash).encrypt(&folder.1[..], None, file, PASSPHRASE).unwrap();
        folder.run(&format!("{CRYPTSETUP} open --test-passphrase volume # {hash}"));
    }
}

#[test]
#[ignore = "needs qemu-img"]
fn qemu_decrypts_luks1() {
    let folder = Folder::new();
    for options in [
        luks1(),
        luks1().cipher("serpent-xts-plain64").hash("sha512").key_slot(7),
        luks1().cipher("twofish-xts-plain64").key_bytes(32),
        luks1().cipher("aes-cbc-essiv:sha256").key_bytes(16).hash("sha1"),
        luks1().cipher("serpent-cbc-essiv:sha256"),
    ] {
        let plain = folder.create_and_write(options.clone(), OpenOptions::luks());
        folder.qemu_img("convert", "--image-opts driver=luks,file.filename=volume,key-secret=s -O raw read");
        assert!(folder.read("read") == plain, "{options:?}");
    }
}

/// cryptsetup 2.6 on OpenSSL can judge only these hashes.
#[test]
#[ignore = "needs cryptsetup"]
fn cryptsetup_dumps_veracrypt_headers() {
    let folder = Folder::new();
    for (hash, passphrase) in [("sha512", LONG_PASSPHRASE), ("sha256", &[b'x'; 100]), ("whirlpool", LONG_PASSPHRASE)] {
        fs::write(folder.0.path().join("pw"), passphrase).unwrap();
        let opening = OpenOptions::veracrypt().pim(1).key_file(b"another").without_hidden();
        let mut data = folder.create_and_write(veracrypt().hash(hash).key_file(b"another"), opening);
        let dump =
            format!("cryptsetup -q tcryptDump --veracrypt-pim 1 --hash {hash} --cipher aes --key-file pw2 volume");
        folder.run(&format!(
            "{dump} < pw > facts; grep 'MK offset:.*{DATA_AT}' facts; grep 'Sector size:.*512' facts
             {dump} --dump-volume-key < pw > first; {dump} --dump-volume-key --tcrypt-backup < pw | cmp - first"
        ));
        let dumped = String::from_utf8(folder.read("first")).unwrap();
        let digits = dumped.split_once("MK dump:").unwrap().1.split_whitespace();
        let key: Vec<_> = digits.map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect();
        encrypt("aes", &key, &mut data, DATA_AT as u64);
        assert!(folder.read("volume")[DATA_AT..][..data.len()] == data, "{hash}");
    }
}
