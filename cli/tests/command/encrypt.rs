//! `encrypt`. The library's own tests cover the formats.

use crate::common::{random_bytes, text};
use crate::folder::Folder;
use serde_json::{Value, json};

fn info(folder: &Folder, flags: &str) -> Value {
    serde_json::from_str(&folder.stdout(&format!("widecipher info --json {flags} volume"))).unwrap()
}

#[test]
fn every_format_comes_back_as_it_was_asked_for() {
    let folder = Folder::new();
    // Over several pieces, and with nothing in it that could verify a key.
    folder.write("plain", random_bytes(1, (2 << 20) + 4096));
    folder.write("pw", "twenty bytes, or a few more");
    folder.write("key", random_bytes(2, 32));
    for (flags, secret, expected) in [
        (
            "--iter-time 0",
            "",
            json!({ "format": "luks2", "cipher": "aes-xts-plain64", "key_bytes": 64, "key_derivation": "argon2id", "sector_size": 512 }),
        ),
        (
            "--iter-time 0 --pbkdf argon2i --pbkdf-memory 64 --sector-size 4096 --label ünter --key-size 256",
            "--key-slot 9",
            json!({ "key_derivation": "argon2i", "sector_size": 4096, "label": "ünter", "key_bytes": 32, "key_slot": 9 }),
        ),
        (
            "--iter-time 0 --format luks1 --cipher Serpent-CBC-ESSIV:SHA-256 --hash sha512 --volume-key-file key",
            "",
            json!({ "format": "luks1", "cipher": "serpent-cbc-essiv:sha256", "key_derivation": "pbkdf2-sha512" }),
        ),
        (
            "--format veracrypt --cipher 'AES(Twofish)' --hash sha256",
            "--pim 1 --veracrypt-keyfile key",
            json!({ "format": "veracrypt", "cipher": "aes-twofish-xts-plain64", "key_derivation": "pbkdf2-sha256" }),
        ),
    ] {
        let made =
            folder.run(&format!("widecipher encrypt --passphrase-file pw --force {flags} {secret} plain volume"));
        assert!(made.stdout.is_empty() && made.stderr.is_empty());
        assert_eq!(folder.writes("plain", &format!("$decrypt {secret} volume")), "");
        let info = info(&folder, &format!("--passphrase-file pw {secret}"));
        expected.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(&info[field], value, "{flags}"));
        if flags.contains("--volume-key-file") {
            folder.writes("plain", "widecipher decrypt --volume-key-file key volume");
        }
    }
}

#[test]
fn streams_on_either_side() {
    let folder = Folder::new();
    folder.writes("plain", "cat plain | $encrypt - - | cat > volume; $decrypt volume");
    folder.writes(
        "plain",
        "cat pw plain > both; { head -c 13 > /dev/null; $encrypt --force - volume; } < both; $decrypt volume",
    );
}

#[test]
fn a_passphrase_file_means_what_its_owner_would_type() {
    let folder = Folder::new();
    let opens_with = |exact: &[u8], flags: &str| {
        folder.write("exact", exact);
        let remarks = folder.run(&format!("widecipher encrypt $cheap --force {flags} plain volume")).stderr;
        folder.run(&format!("widecipher check --key-file exact --keyfile-size {} volume", exact.len()));
        String::from_utf8(remarks).unwrap()
    };
    for saved in ["pass wörd\n", "pass wörd\r\n", "\u{feff}pass wörd\r\n\r\n", "pass wörd\r"] {
        folder.write("pw", saved);
        assert!(opens_with("pass wörd".as_bytes(), "--passphrase-file pw").contains("cryptsetup's --key-file"));
        assert_eq!(opens_with(saved.as_bytes(), "--key-file pw"), "");
    }
    let binary = [&random_bytes(1, 63)[..], b"\n"].concat();
    folder.write("pw", &binary);
    assert_eq!(opens_with(&binary, "--passphrase-file pw"), "");
    assert_eq!(opens_with(&binary[3..], "--passphrase-file pw --keyfile-offset 3 --keyfile-size 61"), "");
    for (saved, oddity) in [
        (&b""[..], "is empty"),
        (b"\r\n", "is empty"),
        (b"\xff\xfep\0w\0\r\0\n\0", "is not plain UTF-8 text"),
        (b"pass w\xf6rd\r\n", "is not plain UTF-8 text"),
        (b"password \n", "has a first line that ends in spaces"),
        (b"password\nnotes\n", "has several lines"),
    ] {
        folder.write("pw", saved);
        folder.refuses(&format!("the passphrase file {oddity}; "), "$encrypt plain out");
    }
}

#[test]
fn a_refusal_leaves_no_image() {
    let folder = Folder::new();
    folder.write("odd", text((3 << 20) + 1));
    folder.write("empty", "");
    let veracrypt = "widecipher encrypt --passphrase-file pw --format veracrypt";
    for (cause, script) in [
        ("it exists; --force replaces it", "$encrypt plain old"),
        ("also an input", "$encrypt --force plain plain"),
        ("also an input", "$encrypt --force plain pw"),
        ("from the same input", "widecipher encrypt --passphrase-file - - out < plain"),
        ("3145729 bytes, which is not a whole number of 512-byte sectors; `truncate", "$encrypt --force odd old"),
        ("3145729 bytes", "cat odd | $encrypt --force - old"),
        ("the plaintext is empty", "$encrypt empty out"),
        ("the plaintext is empty", "$encrypt - out < /dev/null"),
        ("the passphrase is empty", "widecipher encrypt --key-file empty plain out"),
        ("no terminal", "widecipher encrypt plain out"),
        ("64-bit blocks", "$encrypt --cipher blowfish-cbc-plain64 plain out"),
        ("name the cipher's mode", "$encrypt --cipher serpent plain out"),
        ("whole number of bytes", "$encrypt --key-size 511 plain out"),
        ("only VeraCrypt creates them", "$encrypt --hidden plain out"),
        ("cannot write out: File too large", "ulimit -f 16400; $encrypt plain out"),
        ("which a pipe does not tell", &format!("{veracrypt} <(cat plain) out")),
        ("at least 20 bytes", &format!("{veracrypt} --pim 484 plain out")),
        (
            "must be text; give a key file with --veracrypt-keyfile",
            &format!("{veracrypt} --keyfile-size 16 plain out").replace(" pw ", " odd "),
        ),
        ("--key-file is for LUKS", "widecipher encrypt --format veracrypt --key-file pw plain out"),
        ("--no-limits", &format!("{veracrypt} --pim 2000000 plain out")),
    ] {
        folder.refuses(cause, script);
    }
}

#[test]
#[ignore = "needs cryptsetup and qemu-img"]
fn real_tools_read_the_images() {
    Folder::new().run(
        "for size in 512 4096; do
             widecipher encrypt --passphrase-file pw --iter-time 0 --sector-size $size --force plain volume
             luks reencrypt --force-offline-reencrypt --decrypt --header header$size volume
             cmp -n 65536 plain volume
         done
         $encrypt --format luks1 --cipher twofish-xts-plain64 --force plain volume
         qemu-img convert --object secret,id=s,file=pw --image-opts driver=luks,file.filename=volume,key-secret=s out
         cmp plain out",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_disk_gets_a_whole_volume_or_no_header() {
    let folder = Folder::new();
    if !folder
        .can("truncate -s 3M backing; losetup -d $(losetup -f --show backing)", "this user cannot make a loop device")
    {
        return;
    }
    let on_disk = |script: &str| format!("disk=$(losetup -f --show backing); trap 'losetup -d $disk' EXIT; {script}");
    folder.run("truncate -s 1M padded; dd if=plain of=padded conv=notrunc; head -c 3M /dev/urandom > backing");
    folder.writes("padded", &on_disk("cat plain | $encrypt --format luks1 --force - $disk; $decrypt $disk"));
    folder.refuses("it exists", &on_disk("$encrypt --format luks1 plain $disk"));
    folder.refuses("has 3145728 bytes, but the output needs 16842752", &on_disk("$encrypt --force plain $disk"));
    folder.run("widecipher check --passphrase-file pw backing");
    folder.refuses("does not fit", &on_disk("cat padded pw | $encrypt --format luks1 --force - $disk"));
    folder.refuses("not a LUKS volume", "widecipher check --format luks --passphrase-file pw backing");

    // The backup header must be at the disk's end.
    folder.write("pw", "twenty bytes, or a few more");
    let veracrypt = on_disk("widecipher encrypt --passphrase-file pw --format veracrypt --pim 1 --force plain $disk");
    folder.run(&veracrypt);
    folder.run("dd if=/dev/zero of=backing count=1 conv=notrunc; truncate -s $((3072 - 256))K plain");
    assert!(folder.writes("plain", "$decrypt --pim 1 backing").contains("its backup was used"));

    folder.refuses("sectors of 512 bytes", &veracrypt.replace("--show", "--show --sector-size 4096"));
    folder.run("truncate -s $(((32 << 20) + 512)) backing");
    folder.refuses("not whole sectors", &on_disk("$encrypt --sector-size 4096 --force plain $disk"));
}
