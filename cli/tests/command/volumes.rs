//! `info`, `check` and `decrypt`. The library's own tests cover the formats.

use crate::common::luks::{self, Version2, seal};
use crate::common::veracrypt::truecrypt;
use crate::common::{PASSPHRASE, disk, put, random_bytes};
use crate::folder::Folder;
use serde_json::{Value, json};

const KEY_FILE: &[u8] = b"a key file\nof two lines\n";

fn with_volume() -> Folder {
    let folder = Folder::new();
    let slots = [(0, PASSPHRASE), (1, b"from a CRLF line\r"), (2, KEY_FILE)];
    folder.write("volume", luks::version1("aes-xts-plain64", &slots, &folder.read("plain")));
    folder
}

#[test]
fn passphrase_files_as_people_save_them() {
    let folder = with_volume();
    let typed =
        ["\n", "\r\n", "\r", "\n\n\n", "\r\n\r\n", "\nnotes"].map(|end| format!("correct horse{end}").into_bytes());
    let others = [
        "\u{feff}correct horse\r\n".into(),
        "from a CRLF line\r\n".into(),
        KEY_FILE.into(),
        [KEY_FILE, b"\n"].concat(),
    ];
    for saved in typed.into_iter().chain(others) {
        folder.write("pw", saved);
        assert_eq!(folder.writes("plain", "$decrypt volume"), "");
    }
    folder.writes("plain", "echo correct horse | widecipher decrypt --key-file - --key-slot 0 volume");
    for (saved, oddity) in [
        (&b""[..], "is empty"),
        (b"\xff\xfec\0", "is not plain UTF-8 text"),
        (b"correct horse  \r\n", "has a first line that ends in spaces"),
        (b"\ncorrect horse", "has an empty first line"),
    ] {
        folder.write("pw", saved);
        folder.refuses(&format!("wrong passphrase; the passphrase file {oddity}\n"), "$decrypt volume out");
    }
}

#[test]
fn keys_in_place_of_a_passphrase() {
    let folder = with_volume();
    folder.write("device", [&vec![1; 9 << 20], KEY_FILE, b"and more"].concat());
    let part = format!("--keyfile-offset {} --keyfile-size {} volume", 9 << 20, KEY_FILE.len());
    folder.writes("plain", &format!("widecipher decrypt --passphrase-file device {part}"));
    folder.writes("plain", &format!("widecipher decrypt --passphrase-file <(cat device) {part}"));
    folder.write("key", luks::volume_key());
    folder.writes("plain", "widecipher decrypt --volume-key-file key volume");
    folder.write("line", "correct horse\n");
    for (cause, flags) in [
        ("larger than 8 MiB", "--passphrase-file /dev/zero"),
        ("ends before --keyfile-offset", "--passphrase-file pw --keyfile-offset 13"),
        ("only 13 bytes", "--passphrase-file pw --keyfile-size 14"),
        ("wrong passphrase", "--passphrase-file line --keyfile-size 14"),
        ("wrong passphrase", "--passphrase-file pw --key-slot 1"),
        ("wrong volume key: it has 13 bytes", "--volume-key-file pw"),
        ("cannot be used with", "--volume-key-file key --passphrase-file pw"),
        ("no terminal", ""),
    ] {
        folder.refuses(cause, &format!("widecipher check {flags} volume"));
    }
}

#[test]
fn refusals_name_the_way_out() {
    let folder = with_volume();
    let volume = folder.read("volume");
    folder.write("header", &volume[..luks::DATA_AT]);
    folder.write("data", &volume[luks::DATA_AT..]);
    folder.write("disk", disk::gpt(512, &[&volume, &truecrypt(&folder.read("plain"))]));
    folder.run("mkdir keys; touch empty keys/.hidden");
    for (cause, arguments) in [
        ("not a LUKS volume; if its header is detached", "--format luks data"),
        ("give a header with --header", "header"),
        ("this is a LUKS volume", "--pim 1 volume"),
        ("other flags are for the other", "--format luks --hidden volume"),
        ("--no-limits", "--pim 2000000 data"),
        ("--veracrypt-keyfile", "--pim 1 data"),
        (
            "partition 2 (327680 bytes) is random bytes, perhaps a TrueCrypt or VeraCrypt volume; choose one with --partition",
            "disk",
        ),
        ("no partition 3", "--partition 3 disk"),
        ("which counts bytes", "--offset 2048 plain"),
        ("which counts bytes", "--offset 99999999 disk"),
        ("the file of --header has no LUKS header", "--header plain volume"),
        ("not a pipe", "<(cat volume)"),
        ("is a directory", "keys"),
        ("has no key files", "--veracrypt-keyfile keys data"),
        ("the key file empty is empty", "--veracrypt-keyfile empty data"),
    ] {
        folder.refuses(cause, &format!("$decrypt {arguments} out"));
    }
    for flags in
        ["--partition 1", "--partition 2", "--offset 1048576", "--format luks", "--format veracrypt", "--key-slot 0"]
    {
        assert_eq!(folder.writes("plain", &format!("$decrypt {flags} disk")), "");
    }
}

#[test]
fn info_needs_no_secret_for_luks() {
    let folder = Folder::new();
    let mut volume =
        Version2::new("aes-xts-plain64", 4096, 0, &folder.read("plain")).with_slot(4, "argon2id", PASSPHRASE).image();
    let label = "é\x1b[2J\u{9b}\u{202e}";
    put(&mut volume, 24, &[label.as_bytes(), b"\0"].concat());
    seal(&mut volume[..luks::COPY_BYTES]);
    folder.write("volume", &volume);
    folder.write("disk", disk::gpt(512, &[&random_bytes(1, 512), &volume]));
    let json = |arguments: &str| {
        let printed = folder.stdout(&format!("widecipher info --json {arguments}"));
        assert!(printed.is_ascii());
        serde_json::from_str::<Value>(&printed).unwrap()
    };

    let (header, lanes) = (json("volume"), std::thread::available_parallelism().unwrap().get().min(4));
    assert_eq!(
        header,
        json!({
            "format": "luks2", "uuid": luks::UUID, "label": label, "cipher": "aes-xts-plain64", "key_bytes": 64,
            "sector_size": 4096, "data_offset": luks::DATA_AT, "data_size": null, "damaged_header": false, "reencrypting": false,
            "key_slots": [{ "key_slot": 4, "key_derivation": "argon2id", "iterations": 4, "memory_bytes": 65536, "lanes": lanes }],
        })
    );
    assert!(json("--partition 2 disk") == header && json("--header volume plain") == header);
    let partitions = &json("disk")["partitions"];
    assert_eq!(partitions[0]["format"], "random");
    assert!(partitions[1]["offset"] == (1 << 20) + 512 && partitions[1]["uuid"] == luks::UUID);
    let unlocked = json("--passphrase-file pw --format luks disk");
    assert!(unlocked["uuid"] == luks::UUID && unlocked["key_slot"] == 4 && unlocked["data_size"] == 65536);
    assert!(unlocked["offset"] == partitions[1]["offset"] && unlocked["data_offset"] == header["data_offset"]);
    folder.refuses("no terminal", "widecipher info --format veracrypt disk");

    let text = folder.stdout("widecipher info disk");
    assert!(
        text.contains(r"label:          é\u{1b}[2J\u{9b}\u{202e}") && text.contains("key derivation: argon2id"),
        "{text}"
    );
    folder.refuses("not an encrypted volume", "widecipher info plain");
}

#[test]
#[ignore = "needs cryptsetup, sfdisk and mkfs.ext4"]
fn disks_from_real_tools() {
    let folder = Folder::new();
    folder.run(
        "truncate -s 4M ext4; mkfs.ext4 -q ext4; cp ext4 volume; truncate -s 8M volume
         luks $reencrypt --encrypt --reduce-device-size 4M volume; $decrypt volume whole; cmp -n 4M whole ext4",
    );
    folder.refuses("but an ext2, ext3 or ext4 file system", "$decrypt ext4 out");
    let (first, last) = ("start=2048 size=8192\n", "start=14336 size=16384\n");
    for (table, number) in
        [(format!("label: gpt\n{first}{last}"), 2), (format!("{first}start=12288 type=5\n{last}"), 5)]
    {
        folder.write("table", table);
        folder.run(
            "rm -f disk; truncate -s 20M disk; sfdisk -q disk < table
             dd if=ext4 of=disk bs=1M seek=1 conv=notrunc; dd if=volume of=disk bs=1M seek=7 conv=notrunc",
        );
        folder.writes("whole", "$decrypt disk");
        folder.writes("whole", &format!("$decrypt --partition {number} disk"));
    }
    assert!(folder.stdout("widecipher info disk").contains(folder.stdout("cryptsetup luksUUID volume").trim()));
}
