//! Other programs' files, from the folder `shared` beside the checkout.

#[path = "../../../tests/common/shared_folder.rs"]
mod shared_folder;

use crate::folder::Folder;
use std::io::Write;
use std::path::Path;

/// With the files of that folder, unpacked.
fn unpack(name: &str) -> Option<Folder> {
    let source = shared_folder::find(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), name);
    // `eprintln!` would be captured.
    let source = source.inspect_err(|why| _ = writeln!(std::io::stderr(), "skipped, since {why}")).ok()?;
    let folder = Folder::new();
    folder.run(&format!(
        "shopt -s nullglob; cp -f '{}'/* .
         for file in *.xz; do xz -d $file; done
         printf aaaaaaaaaaaa > a; printf bbbbbbbbbbbb > b; printf cccccccccccccccccccc > c; touch none
         printf aaaaaaaaaaaabbbbbbbbbbbbccccccccccccddddddddddddeeeeeeeeeeeeffffffffffff > a-to-f",
        source.display()
    ));
    Some(folder)
}

/// Of the FAT file system at the plaintext's start.
#[track_caller]
fn has_serial(folder: &Folder, serial: u32, arguments: &str) {
    let plaintext = folder.run(&format!("widecipher decrypt --passphrase-file {arguments} -")).stdout;
    assert_eq!(plaintext[39..43], serial.to_le_bytes(), "{arguments}");
}

#[test]
#[ignore = "needs xz"]
fn what_people_bring() {
    let Some(folder) = unpack("cases/open") else { return };
    for command in [
        "$decrypt disk.img",
        "$decrypt --header luks1.hdr disk.img",
        "widecipher decrypt --volume-key-file volume.key luks1.img",
        "widecipher decrypt --passphrase-file keydevice --keyfile-offset 9000000 --keyfile-size 2048 key-offset.img",
        "$decrypt --pim 1 --hidden --veracrypt-keyfile vc.key vc-hidden-keyfile.hc",
        "$decrypt --pim 1 vc-start-overwritten.hc",
        "widecipher decrypt --passphrase-file pw-100 --pim 1 vc-cut-to-64.hc",
        "$crypt -d --password-file pw --pbkdf2 --cipher aes-256-ctr --saltlen 16 saltlen16-ctr.bin",
        "$crypt -d --password-file pw --pbkdf2 --cipher aes-256-cbc --saltlen 16 saltlen16-cbc.bin",
        "$crypt -d --password-file pw --pbkdf2 --cipher aes-256-cbc --salt 0011223344556677 explicit-salt.bin",
    ] {
        folder.writes("plain", command);
    }
    for mode in ["ctr", "cbc"] {
        folder.refuses(
            "--saltlen",
            &format!("$crypt -d --password-file pw --pbkdf2 --cipher aes-256-{mode} saltlen16-{mode}.bin out"),
        );
    }
    has_serial(&folder, 0xdead_babe, "a tc5-new-passphrase");
    has_serial(&folder, 0xcafe_babe, "b --hidden tc5-new-passphrase-hidden");
}

#[test]
#[ignore = "needs xz"]
fn luks_images() {
    let Some(folder) = unpack("cases/luks") else { return };
    let images = folder.stdout("ls *.img");
    images.lines().for_each(|image| {
        drop(folder.writes("expected.bin", &format!("widecipher decrypt --key-file passphrase {image}")))
    });
}

#[test]
fn files_of_other_libraries() {
    let Some(folder) = unpack("cases/crypt") else { return };
    let keys = "--key 000102030405060708090a0b0c0d0e0f --iv f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff";
    for arguments in [
        &format!("aes-128-ctr {keys} --base64 ctr.base64"),
        &format!("aes-128-cfb8 {keys} cfb8.bin"),
        &format!("aes-128-ofb {keys} ofb.bin"),
        "bf-cbc --key ${key:0:30} --iv 0000000000000000 blowfish-15-byte-key.bin",
        "aes-256-cbc --pbkdf2 --password-file <(echo example) salted.bin",
    ] {
        folder.writes("expected.txt", &format!("$crypt -d --cipher {arguments}"));
    }
}

#[test]
#[ignore = "needs xz"]
fn cryptsetups_test_images() {
    let Some(folder) = unpack("volumes") else { return };
    // Each archive has a `keyfile1` of its own.
    folder.run(
        "untar='tar --strip-components 1 -xf'; $untar luks1-images.tar; mv keyfile1 luks-key; $untar tcrypt-images.tar",
    );
    for image in folder.stdout("ls -d luks1_* tc_*-xts-* vc_* vcpim_* tck_* vck_*").lines() {
        let parts: Vec<_> = image.split(['_', '-']).collect();
        let secret = match parts[..3] {
            ["luks1", ..] => "luks-key".into(),
            ["vcpim", _, pim] => format!("c --pim {pim}"),
            [_, _, "nopw"] => "none".into(),
            [_, _, "pw72"] => "a-to-f".into(),
            _ => String::from("a"),
        };
        let key_files =
            if parts[0].ends_with('k') { "--veracrypt-keyfile keyfile1 --veracrypt-keyfile keyfile2" } else { "" };
        has_serial(&folder, 0xdead_babe, &format!("{secret} {key_files} {image}"));
        if image.ends_with("-hidden") {
            has_serial(&folder, 0xcafe_babe, &format!("b --hidden {image}"));
        }
    }
    folder.run("mkdir keys; cp keyfile? keys; cp a keys/.hidden; head -c 128K vc_1-sha256-xts-aes > header");
    has_serial(&folder, 0xdead_babe, "a --veracrypt-keyfile keys tck_5-sha512-xts-aes");
    folder.run("widecipher check --veracrypt-keyfile keys vck_1_nopw-sha256-xts-aes");
    folder.refuses("looks like junk", "widecipher decrypt --key-file a --header header vc_1-sha512-xts-aes out");
}
