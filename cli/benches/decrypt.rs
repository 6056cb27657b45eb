//! Times `widecipher decrypt` from a file to a file, beside `qemu-img` and `cp`, and gives each one's peak memory.
//!
//! `cargo bench --manifest-path cli/Cargo.toml --bench decrypt -- [MEBIBYTES...]` needs Linux, GNU `time`, and room for
//! twice each size.

#[path = "../../volume/tests/common/mod.rs"]
mod common;

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// Only this command flushes its output by itself, so the others' time includes that too.
const PEERS: [(&str, &str); 2] = [
    (
        "qemu-img",
        "convert --object secret,id=s,file=pw --image-opts driver=luks,file.filename=volume,key-secret=s -O raw out",
    ),
    ("cp", "--reflink=never volume out"),
];

/// The seconds of the quickest of some runs, and the peak in MiB.
fn measure(folder: &Path, program: &str, arguments: &str, runs: u32) -> Result<String> {
    let (mut best, mut peak) = (f64::MAX, 0_u64);
    for _ in 0..runs {
        let mut command = Command::new("time");
        command.args(["-f", "%M", "-o", "peak", program]).args(arguments.split(' ')).current_dir(folder);
        let start = Instant::now();
        ensure!(command.status().context("cannot run GNU time")?.success(), "{program} failed");
        File::open(folder.join("out"))?.sync_all()?;
        best = best.min(start.elapsed().as_secs_f64());
        peak = peak.max(fs::read_to_string(folder.join("peak"))?.trim().parse()?);
        fs::remove_file(folder.join("out"))?;
    }
    Ok(format!("{best:.3} s, {:.1} MiB", peak as f64 / 1024.0))
}

fn main() -> Result<()> {
    let words = std::env::args().skip(1).filter(|word| word != "--bench");
    let sizes: Vec<u32> =
        words.map(|word| word.parse()).collect::<Result<_, _>>().context("give sizes in whole MiB")?;
    println!("| MiB | Cipher | widecipher | qemu-img | cp |");
    for mebibytes in if sizes.is_empty() { vec![4, 1 << 10, 10 << 10] } else { sizes } {
        let (folder, mebibyte) = (tempfile::tempdir()?, common::random_bytes(1, 1 << 20));
        fs::write(folder.path().join("pw"), common::PASSPHRASE)?;
        // Any random bytes are a ciphertext, and their plaintext has no holes.
        let mut volume = File::create(folder.path().join("volume"))?;
        (0..mebibytes + (common::luks::DATA_AT >> 20) as u32).try_for_each(|_| volume.write_all(&mebibyte))?;
        // A virtual disk is slowest where it is first written, and no one program should pay for that.
        measure(folder.path(), PEERS[1].0, PEERS[1].1, 1)?;
        for cipher in ["aes", "serpent", "twofish"] {
            volume.rewind()?;
            volume.write_all(&common::luks::version1(
                &format!("{cipher}-xts-plain64"),
                &[(0, common::PASSPHRASE)],
                &[],
            ))?;
            volume.sync_all()?;
            print!("| {mebibytes} | {cipher} |");
            let ours = (env!("CARGO_BIN_EXE_widecipher"), "decrypt --passphrase-file pw volume out");
            for (program, arguments) in [ours].into_iter().chain(PEERS) {
                print!(" {} |", measure(folder.path(), program, arguments, if mebibytes > 1 << 10 { 1 } else { 3 })?);
            }
            println!();
        }
    }
    Ok(())
}
