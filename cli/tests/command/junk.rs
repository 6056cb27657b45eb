//! Each way to a wrong key that nothing else shows.

use crate::common::{random_bytes, text};
use crate::folder::Folder;

const OTHER_KEY: &str = "a LUKS header of its own, which contradicts";
const JUNK: &str = "looks like junk";

/// With `volume`, and its header's `backup`.
fn with_luks2() -> Folder {
    let folder = Folder::new();
    folder.run(
        "cp plain volume; truncate -s 4M volume; luks $reencrypt --encrypt --reduce-device-size 2M volume
         luks luksHeaderBackup volume --header-backup-file backup; $decrypt volume whole; cmp -n 65536 whole plain",
    );
    folder
}

#[test]
#[ignore = "needs cryptsetup"]
fn a_stale_backup_after_erasing() {
    let folder = with_luks2();
    folder.run("luks $reencrypt volume; luks erase volume");
    folder.refuses(OTHER_KEY, "$decrypt --header backup volume out");
}

#[test]
#[ignore = "needs cryptsetup"]
fn a_stale_backup_without_the_first_sector() {
    let folder = with_luks2();
    folder.run("luks $reencrypt volume; dd if=/dev/zero of=volume count=1 conv=notrunc");
    folder.refuses(OTHER_KEY, "$decrypt --header backup volume out");
    folder.run("dd if=/dev/zero of=volume count=64 conv=notrunc");
    folder.refuses(JUNK, "$decrypt --header backup volume out");
}

#[test]
#[ignore = "needs cryptsetup"]
fn another_volumes_backup() {
    let (folder, other) = (with_luks2(), with_luks2());
    folder.write("other", other.read("backup"));
    folder.run("luks erase volume");
    folder.refuses(OTHER_KEY, "$decrypt --header other volume out");
    assert_eq!(folder.writes("whole", "$decrypt --header backup volume"), "");
}

#[test]
#[ignore = "needs cryptsetup"]
fn another_volumes_detached_header() {
    let folder = Folder::new();
    for cipher in ["aes-xts-plain64", "aes-cbc-essiv:sha256", "aes-ecb"] {
        folder.run(&format!(
            "rm -f *.header; truncate -s 1M zeros
             for n in 1 2; do cp plain $n; luks $reencrypt --encrypt --cipher {cipher} --header $n.header $n; done"
        ));
        folder.writes("plain", "$decrypt --header 1.header 1");
        if cipher != "aes-ecb" {
            folder.refuses(JUNK, "$decrypt --header 1.header --offset 4096 1 out");
        }
        for data in ["2", "plain", "zeros"] {
            folder.refuses(JUNK, &format!("$decrypt --header 1.header {data} out"));
            folder.refuses("--unverified", &format!("widecipher check --passphrase-file pw --header 1.header {data}"));
        }
    }
    let warning = folder.run("$decrypt --unverified --header 1.header 2 out").stderr;
    assert!(String::from_utf8(warning).unwrap().contains("looks random") && folder.read("out").len() == 65536);
}

#[test]
#[ignore = "needs cryptsetup"]
fn a_detached_header_alone() {
    let folder = Folder::new();
    for version in ["luks1", "luks2"] {
        for used in [random_bytes(1, 24 << 20), text(24 << 20), vec![0; 24 << 20]] {
            folder.write("stick", used);
            folder.run(&format!(
                "truncate -s 20M data; luks luksFormat $quick --type {version} --header stick --offset 32768 data"
            ));
            folder.refuses("a detached one without its data", "$decrypt stick out");
        }
    }
    // It is the same as a volume that holds nothing yet, whose passphrase one may want to check.
    assert_eq!(folder.stdout("widecipher check --passphrase-file pw stick"), "unlocked with key slot 0\n");
}

#[test]
#[ignore = "needs cryptsetup and sfdisk"]
fn a_header_over_a_whole_disk() {
    let folder = with_luks2();
    folder.run(
        "truncate -s 8M disk; echo 'start=2048 size=8192' | sfdisk -q disk
         dd if=volume of=disk bs=1M seek=1 conv=notrunc",
    );
    folder.writes("whole", "$decrypt --header backup disk");
    folder.refuses(JUNK, "$decrypt --header backup --offset 0 disk out");
}

#[test]
fn another_veracrypt_volumes_header() {
    let folder = Folder::new();
    folder.write("header", &crate::common::veracrypt::truecrypt(&text(4096))[..128 << 10]);
    folder.write("other", random_bytes(1, 1 << 20));
    folder.refuses(JUNK, "$decrypt --format veracrypt --header header other out");
}

#[test]
fn luks1_data_in_a_key_slot() {
    let (folder, mut image) = (Folder::new(), crate::common::luks::usual(&text(4096)));
    image[104..108].copy_from_slice(&4032_u32.to_be_bytes());
    folder.write("volume", image);
    folder.refuses("the data overlaps a key slot", "$decrypt volume out");
}

#[test]
fn a_wrong_password_without_padding() {
    let folder = Folder::new();
    folder.write("wrong", "incorrect horse");
    folder.write("plain", [vec![0; 4096], text(4096)].concat());
    folder.write("random", random_bytes(1, 4096));
    for cipher in
        ["aes-256-ctr", "aes-256-ofb", "aes-256-cfb8", "bf-cfb", "aes-128-cbc --no-padding", "bf-ecb --no-padding"]
    {
        let crypt = format!("$crypt --cipher {cipher} --password-file");
        folder.run(&format!("{crypt} pw --pbkdf2 --force plain sealed; cp sealed holed; truncate -s +4096 holed"));
        folder.writes("plain", &format!("{crypt} pw --pbkdf2 -d sealed"));
        for flags in ["wrong --pbkdf2 -d sealed", "wrong --pbkdf2 -d holed", "pw -d sealed"] {
            folder.refuses(JUNK, &format!("{crypt} {flags} out"));
        }
        let shown = folder.shell(&format!("{crypt} pw -d sealed -")).output().unwrap().stdout;
        assert!(shown.is_empty(), "junk reached a pipe");

        folder.run(&format!("{crypt} pw --pbkdf2 --force random sealed"));
        folder.refuses("--unverified", &format!("{crypt} pw --pbkdf2 -d sealed out"));
        folder.writes("random", &format!("{crypt} pw --pbkdf2 --unverified -d sealed"));
    }
}

/// Its first block, its zeros or one byte in 16 can come out right, and be convincing alone.
#[test]
fn a_wrong_mode() {
    let (folder, modes) = (Folder::new(), ["ecb", "cbc", "cfb", "cfb8", "ofb", "ctr"]);
    folder.write("plain", [vec![0; 70 << 10], [text(32), vec![0; 32]].concat().repeat(64)].concat());
    let crypt = |mode: &str| format!("$crypt --cipher aes-256-{mode} --no-padding --password-file pw --iter 1");
    for right in modes {
        folder.run(&format!("{} --force plain sealed", crypt(right)));
        folder.writes("plain", &format!("{} -d sealed", crypt(right)));
        for wrong in modes.into_iter().filter(|&mode| mode != right) {
            folder.refuses("the input is in another mode", &format!("{} -d sealed out", crypt(wrong)));
        }
    }
}

/// One wrong password in 256 gives a byte of good padding.
#[test]
fn good_padding_by_chance() {
    let folder = Folder::new();
    folder.write("plain", "Pa$$w0rd-12345\n");
    let crypt = "$crypt --cipher aes-256-cbc --iter 1 --salt 0011223344556677 --password-file";
    folder.run(&format!("{crypt} pw plain sealed"));
    folder.writes("plain", &format!("{crypt} pw -d sealed"));
    folder.run(&format!(
        "n=0; until {crypt} <(echo $n) --unverified -d sealed /dev/null; do n=$((n + 1)); done; echo $n > lucky"
    ));
    folder.refuses(JUNK, &format!("{crypt} lucky -d sealed out"));
}
