//! Fresh volumes from cryptsetup and QEMU.

use super::{CRYPTSETUP, Folder, QUICK};
use crate::common::PASSPHRASE;
use crate::reading::reads_like;
use std::fs::File;
use widecipher_volume::{Error, Format, OpenOptions, Volume};

impl Folder {
    /// Makes `volume` from `plain`. Without `--header`, it grows.
    #[track_caller]
    fn encrypt(&self, options: &str) {
        let room = if options.contains("--header") { "0" } else { "2M" };
        let encrypt = format!("{CRYPTSETUP} reencrypt --encrypt --force-offline-reencrypt --type luks2");
        self.run(&format!("rm -f header; cp plain volume; truncate -s +{room} volume; {encrypt} --reduce-device-size {room} {options} volume"));
    }

    fn file(&self, name: &str) -> File {
        File::open(self.0.path().join(name)).unwrap()
    }

    /// Encrypting in place leaves more sectors after the plaintext. The model takes those from the volume.
    #[track_caller]
    fn check(&self, opened: Result<Volume<File>, Error>, format: Format, sector_size: usize) {
        let (mut volume, mut whole) = (opened.unwrap(), Vec::new());
        assert_eq!((volume.info().format, volume.info().sector_size), (format, sector_size));
        std::io::Read::read_to_end(&mut volume, &mut whole).unwrap();
        assert!(whole.starts_with(&self.1), "{volume:?}");
        std::io::Seek::rewind(&mut volume).unwrap();
        reads_like(&mut volume, &whole);
    }

    fn open(&self, passphrase: &[u8]) -> Result<Volume<File>, Error> {
        OpenOptions::luks().open(self.file("volume"), passphrase)
    }

    fn open_detached(&self) -> Result<Volume<File>, Error> {
        OpenOptions::luks().open_detached(self.file("header"), self.file("volume"), PASSPHRASE)
    }
}

#[test]
#[ignore = "needs cryptsetup"]
fn luks2_from_cryptsetup() {
    let folder = Folder::new();
    for (sector_size, kdf) in [(512, "argon2i"), (4096, "argon2id")] {
        folder.encrypt(&format!(
            "--sector-size {sector_size} --pbkdf {kdf} --pbkdf-force-iterations 4 --pbkdf-memory 1024"
        ));
        folder.check(folder.open(PASSPHRASE), Format::Luks2, sector_size);
    }
    folder.run(&format!("{CRYPTSETUP} luksAddKey {QUICK} --hash sha512 --new-key-slot 20 volume pw2"));
    folder.run("cp volume sound; dd if=/dev/zero of=volume bs=4096 count=1 conv=notrunc");
    folder.check(folder.open(b"another"), Format::Luks2, 4096);

    folder.run(&format!(
        "cp sound volume; {CRYPTSETUP} reencrypt --init-only --force-offline-reencrypt --key-slot 0 {QUICK} volume"
    ));
    assert!(matches!(folder.open(PASSPHRASE), Err(Error::Reencrypting)));

    // A backup is of no use once re-encryption has begun.
    folder.run(&format!("{CRYPTSETUP} luksHeaderBackup sound --header-backup-file header"));
    assert!(matches!(folder.open_detached(), Err(Error::Reencrypting)));
    folder.run(&format!("{CRYPTSETUP} reencrypt --resume-only --force-offline-reencrypt volume"));
    assert!(matches!(folder.open_detached(), Err(Error::WrongHeader)));
    folder.run(&format!("cp sound volume; {CRYPTSETUP} erase volume"));
    folder.check(folder.open_detached(), Format::Luks2, 4096);
}

#[test]
#[ignore = "needs cryptsetup"]
fn ivs_and_detached_headers_from_cryptsetup() {
    let folder = Folder::new();
    for (mode, sector_size) in [
        ("xts-plain64be", 4096),
        ("xts-essiv:sha256", 1024),
        ("cbc-essiv:sha256", 4096),
        ("cbc-plain", 2048),
        ("cbc-benbi", 4096),
        ("cbc-null", 512),
        ("ecb", 512),
    ] {
        let header = "--header header --luks2-metadata-size 64k --luks2-keyslots-size 1m";
        folder.encrypt(&format!("{QUICK} {header} --cipher aes-{mode} --key-size 256 --sector-size {sector_size}"));
        folder.check(folder.open_detached(), Format::Luks2, sector_size);
    }
    assert!(matches!(Volume::open(folder.file("header"), PASSPHRASE), Err(Error::DetachedHeader)));
    folder.run("dd if=/dev/zero of=header bs=4096 count=1 conv=notrunc");
    folder.check(folder.open_detached(), Format::Luks2, 512);
}

#[test]
#[ignore = "needs cryptsetup and qemu-img"]
fn luks1_from_cryptsetup() {
    let folder = Folder::new();
    let format = format!("{CRYPTSETUP} luksFormat --type luks1 --pbkdf-force-iterations 1000");
    for hash in ["sha1", "sha224", "sha256", "sha384", "sha512", "ripemd160"] {
        folder.run(&format!("rm -f volume; truncate -s 3M volume; {format} --hash {hash} volume"));
        folder.qemu_img("convert", "-n -f raw plain --target-image-opts driver=luks,file.filename=volume,key-secret=s");
        folder.check(folder.open(PASSPHRASE), Format::Luks1, 512);
    }
    folder.run(&format!("{CRYPTSETUP} luksHeaderBackup volume --header-backup-file header"));
    folder.check(folder.open_detached(), Format::Luks1, 512);
    assert!(matches!(Volume::open(folder.file("header"), PASSPHRASE), Err(Error::DetachedHeader)));

    // QEMU lacks Whirlpool, and cryptsetup writes only LUKS2's data without privileges.
    folder.encrypt(&format!("{QUICK} --hash whirlpool --sector-size 512 --header header"));
    folder.run(&format!("{CRYPTSETUP} convert --type luks1 header"));
    folder.check(folder.open_detached(), Format::Luks1, 512);
}

#[test]
#[ignore = "needs cryptsetup"]
fn hashes_as_cryptsetup_spells_them() {
    let folder = Folder::new();
    for (spelt, name) in [
        ("sha2-256", "sha256"),
        ("SHA2-512", "sha512"),
        ("sha-384", "sha384"),
        ("ripemd-160", "ripemd160"),
        ("blake2s256", "blake2s-256"),
        ("sha3-224", "sha3-224"),
        ("sha3-256", "sha3-256"),
        ("SHA3-384", "sha3-384"),
        ("sha3-512", "sha3-512"),
        ("blake2b512", "blake2b-512"),
        ("blake2b-512", "blake2b-512"),
    ] {
        folder.encrypt(&format!("{QUICK} --hash {spelt} --sector-size 512"));
        let volume = folder.open(PASSPHRASE).unwrap();
        assert_eq!(volume.info().key_derivation, format!("pbkdf2-{name}"));
        folder.check(Ok(volume), Format::Luks2, 512);
    }
}

#[test]
#[ignore = "needs qemu-img"]
fn luks1_from_qemu() {
    let folder = Folder::new();
    for (cipher, mode, iv) in [
        ("aes-256", "xts", "plain64"),
        ("serpent-256", "xts", "plain64,hash-alg=sha512"),
        ("twofish-256", "xts", "plain"),
        ("serpent-128", "cbc", "essiv,ivgen-hash-alg=sha256"),
        ("twofish-128", "cbc", "essiv,ivgen-hash-alg=md5,hash-alg=md5"),
        ("cast5-128", "cbc", "plain64,hash-alg=sha1"),
        ("aes-128", "ecb", "plain64"),
    ] {
        let options = format!("key-secret=s,iter-time=10,cipher-alg={cipher},cipher-mode={mode},ivgen-alg={iv}");
        folder.qemu_img("convert", &format!("-f raw -O luks -o {options} plain volume"));
        folder.check(folder.open(PASSPHRASE), Format::Luks1, 512);
    }
    let volume = "--image-opts driver=luks,file.filename=volume,key-secret=s";
    folder.qemu_img("amend", &format!("{volume} -o state=active,new-secret=t,keyslot=5,iter-time=10"));
    folder.check(folder.open(b"another"), Format::Luks1, 512);
}
