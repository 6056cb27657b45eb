//! Reads a LUKS2 file from start to end, alone and on all cores, beside its cipher's own XTS speed, and reports the memory.
//!
//! `cargo bench --manifest-path volume/Cargo.toml -- [GIBIBYTES...]` writes a temporary file of each size.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{Read, Seek, Write};
use std::thread;
use std::time::{Duration, Instant};
use widecipher::cipher::consts::U16;
use widecipher::modes::{BlockCipher, Xts};
use widecipher::{Aes256, Serpent, Twofish};
use widecipher_volume::{CreateOptions, Volume};

const PASSPHRASE: &[u8] = b"correct horse";
const HEADER_MEBIBYTES: usize = 16;

/// The two measurements take turns in stretches of this many bytes, so that they meet the same noise.
const STRETCH: usize = 64 << 20;

/// What stays in the first-level cache, and so gives the cipher's best speed.
const HOT_BYTES: usize = 16 << 10;

fn measure<C: BlockCipher<BlockSize = U16>>(
    name: &str,
    mut file: &File,
    sector_size: usize,
    read_size: usize,
) -> Result<()> {
    let cipher = format!("{name}-xts-plain64");
    let options = CreateOptions::new().cipher(&cipher).sector_size(sector_size).argon2_memory_bytes(64 << 10);
    file.rewind()?;
    options.unlock_time(Duration::ZERO).encrypt(&[0; 4096][..], None, file, PASSPHRASE)?;
    // The system may have dropped some pages, and the disk is not what is measured.
    std::io::copy(&mut file, &mut std::io::sink())?;
    let (mut volume, xts) = (Volume::open(file, PASSPHRASE)?, Xts::<C>::new_from_slice(&[7; 64])?);
    let (size, mut buffer, mut hot) = (volume.info().size, vec![0; read_size], vec![0; HOT_BYTES]);
    let (mut reading, mut alone) = (0.0, 0.0);
    for _ in 0..size / STRETCH as u64 {
        let start = Instant::now();
        (0..STRETCH / read_size).try_for_each(|_| volume.read_exact(black_box(&mut buffer)))?;
        let middle = Instant::now();
        (0..STRETCH / HOT_BYTES).try_for_each(|_| xts.decrypt_area(black_box(&mut hot), sector_size, 0))?;
        reading += (middle - start).as_secs_f64();
        alone += middle.elapsed().as_secs_f64();
    }
    let shared = seconds_on_all_cores(&volume, read_size)?;
    let (gibibytes, ratio) = (size >> 30, alone / reading);
    let [reading, alone, shared] = [reading, alone, shared].map(|seconds| size as f64 / seconds / 1e6);
    println!(
        "| {gibibytes} | {name} | {sector_size} | {read_size} | {reading:.0} | {alone:.0} | {ratio:.2} | {shared:.0} | {} |",
        peak_memory()?
    );
    Ok(())
}

fn seconds_on_all_cores(volume: &Volume<&File>, read_size: usize) -> Result<f64> {
    let (threads, start) = (thread::available_parallelism()?.get() as u64, Instant::now());
    let share = volume.info().size / threads / read_size as u64 * read_size as u64;
    let read_share = |first: u64| {
        let mut buffer = vec![0; read_size];
        for offset in (first..first + share).step_by(read_size) {
            assert_eq!(volume.read_at(black_box(&mut buffer), offset).expect("it was just read"), read_size);
        }
    };
    thread::scope(|scope| (0..threads).for_each(|index| drop(scope.spawn(move || read_share(index * share)))));
    Ok(start.elapsed().as_secs_f64())
}

/// Of the whole process so far.
fn peak_memory() -> Result<String> {
    let status = fs::read_to_string("/proc/self/status").context("the benchmark needs Linux")?;
    Ok(status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?.trim().into())
}

fn main() -> Result<()> {
    let words = std::env::args().skip(1).filter(|word| word != "--bench");
    let sizes: Vec<usize> =
        words.map(|word| word.parse()).collect::<Result<_, _>>().context("give sizes in whole GiB")?;
    println!(
        "| GiB | Cipher | Sector | Read | MB/s | XTS alone | Ratio | MB/s of read_at on all cores | Peak memory |"
    );
    for gibibytes in if sizes.is_empty() { vec![1, 10] } else { sizes } {
        // Any bytes are a ciphertext. They are written out, since a hole reads quicker than a page of the cache.
        let (mut file, mut mebibyte) = (tempfile::tempfile()?, vec![0; 1 << 20]);
        fastrand::fill(&mut mebibyte);
        (0..(gibibytes << 10) + HEADER_MEBIBYTES).try_for_each(|_| file.write_all(&mebibyte))?;
        file.sync_all()?;
        for (sector_size, read_size) in [(512, 1 << 20), (4096, 4096)] {
            measure::<Serpent>("serpent", &file, sector_size, read_size)?;
            measure::<Twofish>("twofish", &file, sector_size, read_size)?;
            measure::<Aes256>("aes", &file, sector_size, read_size)?;
        }
    }
    Ok(())
}
