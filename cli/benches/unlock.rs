//! Times `widecipher check` on each key derivation, beside cryptsetup for LUKS.
//!
//! `cargo bench --manifest-path cli/Cargo.toml --bench unlock -- [PARTS OF NAMES...]` needs Linux and cryptsetup. To
//! compare VeraCrypt's times with another program, set `PEER` to a shell command that opens `volume` with the
//! passphrase in `pw`.

#[path = "../../volume/tests/common/mod.rs"]
mod common;

use anyhow::{Result, ensure};
use common::{PASSPHRASE, veracrypt};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use widecipher::hash::Ripemd160;
use widecipher_volume::CreateOptions;

const RUNS: u32 = 3;
const OURS: &str = concat!("'", env!("CARGO_BIN_EXE_widecipher"), "' check --passphrase-file pw volume");
const CRYPTSETUP: &str = "cryptsetup --batch-mode --disable-locks --key-file pw";

/// The options of `luksFormat`.
const LUKS: [(&str, &str); 5] = [
    ("LUKS1, SHA-1", "--type luks1 --hash sha1 --pbkdf-force-iterations 2000000"),
    ("LUKS1, SHA-256", "--type luks1 --hash sha256 --pbkdf-force-iterations 2000000"),
    ("LUKS1, SHA-512", "--type luks1 --hash sha512 --pbkdf-force-iterations 2000000"),
    ("LUKS2, Argon2i", "--pbkdf argon2i --pbkdf-force-iterations 4 --pbkdf-memory 1048576 --pbkdf-parallel 4"),
    ("LUKS2, Argon2id", "--pbkdf argon2id --pbkdf-force-iterations 4 --pbkdf-memory 1048576 --pbkdf-parallel 4"),
];

/// The hash of PBKDF2, or `argon2id`.
const VERACRYPT: [(&str, &str); 7] = [
    ("VeraCrypt, SHA-512", "sha512"),
    ("VeraCrypt, SHA-256", "sha256"),
    ("VeraCrypt, BLAKE2s", "blake2s-256"),
    ("VeraCrypt, Whirlpool", "whirlpool"),
    ("VeraCrypt, RIPEMD-160", "ripemd160"),
    ("VeraCrypt, Streebog", "stribog512"),
    ("VeraCrypt, Argon2id", "argon2id"),
];

fn veracrypt_image(derivation: &str) -> Result<Vec<u8>> {
    let (plain, mut image) = (common::text(4096), Vec::new());
    let options = match derivation {
        // Only old volumes have it, so the library does not create it.
        "ripemd160" => {
            let mut key = [0; 192];
            Ripemd160::pbkdf2(PASSPHRASE, &veracrypt::SALT, 655_331, &mut key)?;
            return Ok(veracrypt::image(b"VERA", "aes", &key, 0, &plain));
        }
        "argon2id" => CreateOptions::veracrypt().pbkdf(derivation),
        hash => CreateOptions::veracrypt().hash(hash),
    };
    options.encrypt(&plain[..], Some(plain.len() as u64), &mut image, PASSPHRASE)?;
    Ok(image)
}

/// The time of a shell command, which must succeed, or else blame the passphrase.
fn seconds(folder: &Path, command: &str, succeeds: bool) -> Result<f64> {
    let start = Instant::now();
    let output = Command::new("sh").args(["-c", command]).current_dir(folder).output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let is_as_expected = if succeeds { output.status.success() } else { complaint.contains("wrong passphrase") };
    ensure!(is_as_expected, "`{command}` ended with {}: {complaint}", output.status);
    Ok(start.elapsed().as_secs_f64())
}

/// The best of several runs. The two programs take turns, so that they meet the same noise.
fn print_row(folder: &Path, name: &str, peer: Option<&str>, opens: bool) -> Result<()> {
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..RUNS {
        ours = ours.min(seconds(folder, OURS, opens)?);
        theirs = peer.map_or(Ok(theirs), |peer| seconds(folder, peer, opens))?.min(theirs);
    }
    let comparison = peer.map_or("|".into(), |_| format!("{theirs:.2} | {:.2}", theirs / ours));
    println!("| {name} | {ours:.2} | {comparison} |");
    Ok(())
}

fn main() -> Result<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let (folder, peer) = (tempfile::tempdir()?, std::env::var("PEER").ok());
    let (folder, peer) = (folder.path(), peer.as_deref());
    fs::write(folder.join("pw"), PASSPHRASE)?;
    println!("| Volume | Seconds | The peer's | Ratio |");
    for (name, options) in LUKS.into_iter().filter(|(name, _)| is_wanted(name)) {
        fs::write(folder.join("volume"), common::random_bytes(1, 17 << 20))?;
        seconds(folder, &format!("{CRYPTSETUP} luksFormat {options} volume"), true)?;
        print_row(folder, name, Some(&format!("{CRYPTSETUP} open --test-passphrase volume")), true)?;
    }
    for (name, derivation) in VERACRYPT.into_iter().filter(|(name, ..)| is_wanted(name)) {
        fs::write(folder.join("volume"), veracrypt_image(derivation)?)?;
        print_row(folder, name, peer, true)?;
    }
    // Under 256 KiB there is no room for a backup.
    for (name, bytes) in
        [("VeraCrypt, wrong, one header", 200 << 10), ("VeraCrypt, wrong, with a backup header", 1 << 20)]
    {
        if is_wanted(name) {
            fs::write(folder.join("volume"), common::random_bytes(1, bytes))?;
            print_row(folder, name, peer, false)?;
        }
    }
    Ok(())
}
