//! Times `widecipher encrypt` and `decrypt` from a file to the disk, beside `qemu-img` and `cp`, with their peak memory.
//!
//! `cargo bench --manifest-path cli/Cargo.toml --bench images -- [MEBIBYTES...]` needs Linux, GNU `time`, and room for
//! three times each size in `TMPDIR`.

mod scratch;

use anyhow::Result;
use scratch::{CIPHERS, OURS, QEMU_SECRET, Scratch, encrypt, sizes};
use std::fs::{self, File};
use std::io::{self, Read};
use std::time::Instant;

const HEADER_BYTES: u64 = 2 << 20;

/// The seconds until `out` is on the disk, and the peak in MiB. Only our command waits for that by itself.
fn measure(scratch: &Scratch, input: &str, program: &str, arguments: &str) -> Result<(f64, f64)> {
    // QEMU spends seconds on timing its key derivation, so it gets an empty volume to fill.
    if arguments.contains("--target-image-opts") {
        let (volume, mut out) = (File::open(scratch.path("volume"))?, File::create(scratch.path("out"))?);
        out.set_len(volume.metadata()?.len())?;
        io::copy(&mut volume.take(HEADER_BYTES), &mut out)?;
    }
    // Each program finds as much of its input in the cache.
    io::copy(&mut File::open(scratch.path(input))?, &mut io::sink())?;
    let mut command = scratch.command("time", "-f %M -o peak");
    command.arg(program).args(arguments.split(' '));
    let start = Instant::now();
    scratch.run(command)?;
    File::open(scratch.path("out"))?.sync_all()?;
    let seconds = start.elapsed().as_secs_f64();
    fs::remove_file(scratch.path("out"))?;
    Ok((seconds, fs::read_to_string(scratch.path("peak"))?.trim().parse::<f64>()? / 1024.0))
}

fn main() -> Result<()> {
    println!("| MiB | Cipher | Command | widecipher | qemu-img | cp | Speed against qemu-img | against cp |");
    let luks = |name: &str| format!("driver=luks,file.filename={name},key-secret=s");
    for mebibytes in sizes(&[4, 1 << 10, 10 << 10])? {
        let scratch = Scratch::new(mebibytes)?;
        for cipher in CIPHERS {
            scratch.make_volume(cipher)?;
            for (name, input, ours, qemu) in [
                ("encrypt", "plain", encrypt(cipher), format!("-n -f raw plain --target-image-opts {}", luks("out"))),
                (
                    "decrypt",
                    "volume",
                    "decrypt --key-file pw".into(),
                    format!("--image-opts {} -O raw out", luks("volume")),
                ),
            ] {
                let programs = [
                    (OURS, format!("{ours} {input} out")),
                    ("qemu-img", format!("convert {QEMU_SECRET} {qemu}")),
                    ("cp", format!("--reflink=never {input} out")),
                ];
                // They take turns, so that they meet the same noise.
                let mut best = [(f64::MAX, 0_f64); 3];
                for _ in 0..if mebibytes > 1 << 10 { 1 } else { 3 } {
                    for ((program, arguments), best) in programs.iter().zip(&mut best) {
                        let (seconds, peak) = measure(&scratch, input, program, arguments)?;
                        *best = (best.0.min(seconds), best.1.max(peak));
                    }
                }
                let cells = best.map(|(seconds, peak)| format!("{seconds:.3} s, {peak:.0} MiB")).join(" | ");
                let [qemu, cp] = [best[1].0, best[2].0].map(|theirs| theirs / best[0].0);
                println!("| {mebibytes} | {cipher} | {name} | {cells} | {qemu:.2} | {cp:.2} |");
            }
        }
    }
    Ok(())
}
