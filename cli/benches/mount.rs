//! Times reads and writes through `widecipher mount`, beside QEMU's FUSE export of the same volume.
//!
//! `cargo bench --manifest-path cli/Cargo.toml --bench mount -- [MEBIBYTES...]` needs Linux, FUSE and
//! `qemu-storage-daemon`.

mod scratch;

use anyhow::{Result, ensure};
use scratch::{CIPHERS, OURS, QEMU_SECRET, Scratch, sizes};
use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

/// Whether it writes, and how many bytes at a time. The large ones are in order, and the others at random.
const LOADS: [(bool, usize); 4] = [(false, 1 << 20), (false, 4096), (true, 1 << 20), (true, 4096)];
const RANDOM_CALLS: u64 = 20_000;

/// In MB/s, on a new mount, so that the kernel has none of the plaintext. It includes the final flush.
fn measure(scratch: &Scratch, (program, arguments, point): (&str, &str, &str), load: (bool, usize)) -> Result<f64> {
    let (mut server, path) =
        (scratch.command(program, arguments).stderr(Stdio::null()).spawn()?, scratch.path("m/volume"));
    while fs::metadata(&path)?.len() == 0 {
        ensure!(server.try_wait()?.is_none(), "{program} has ended");
        thread::sleep(Duration::from_millis(10));
    }
    let (file, (is_write, length)) = (File::options().read(true).write(true).open(path)?, load);
    let (mut buffer, places, mut random) =
        (vec![1; length], file.metadata()?.len() / length as u64, fastrand::Rng::with_seed(1));
    let (calls, start) = (if length == 4096 { RANDOM_CALLS.min(places / 8) } else { places }, Instant::now());
    for call in 0..calls {
        let offset = if length == 4096 { random.u64(..places) } else { call } * length as u64;
        if is_write { file.write_all_at(&buffer, offset)? } else { file.read_exact_at(&mut buffer, offset)? }
    }
    file.sync_all()?;
    let speed = (calls * length as u64) as f64 / start.elapsed().as_secs_f64() / 1e6;
    drop(file);
    scratch.run(scratch.command("fusermount3", &format!("-u {point}")))?;
    server.kill()?;
    server.wait()?;
    Ok(speed)
}

fn main() -> Result<()> {
    let qemu = format!(
        "{QEMU_SECRET} --blockdev driver=luks,node-name=n,file.driver=file,file.filename=volume,key-secret=s \
         --export type=fuse,id=e,node-name=n,mountpoint=m/volume,writable=on,allow-other=off"
    );
    let servers = [(OURS, "mount --write --key-file pw volume m", "m"), ("qemu-storage-daemon", &qemu, "m/volume")];
    println!("| MiB | Cipher | Load | widecipher, MB/s | QEMU, MB/s | Ratio |");
    for mebibytes in sizes(&[1 << 10])? {
        let scratch = Scratch::new(mebibytes)?;
        fs::create_dir(scratch.path("m"))?;
        // QEMU mounts over a file.
        fs::write(scratch.path("m/volume"), "")?;
        for cipher in CIPHERS {
            scratch.make_volume(cipher)?;
            for load @ (is_write, length) in LOADS {
                let (ours, theirs) = (measure(&scratch, servers[0], load)?, measure(&scratch, servers[1], load)?);
                let load = format!("{} of {} KiB", if is_write { "writes" } else { "reads" }, length >> 10);
                println!("| {mebibytes} | {cipher} | {load} | {ours:.0} | {theirs:.0} | {:.2} |", ours / theirs);
            }
        }
    }
    Ok(())
}
