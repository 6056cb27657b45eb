//! Runs jobs between calls to `trace_mark`, so that `tools/arm-estimates` can find their instructions in qemu's log.
//!
//! For each call it prints the algorithm, the job, the contender and the length. A contender is `new`, a kernel, or
//! `rustcrypto`. The first argument lists the jobs, with commas. The others are parts of the names of the algorithms.

mod common;

use anyhow::Context;
use common::catalog::{Algorithm, Job, Kind, Work, sample_data};
use std::hint::black_box;

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn trace_mark() {
    black_box(());
}

/// llvm-mca is slow, so the lengths suit no wider kernel.
const MAX_WIDTH: usize = 32;

/// A short message, and two lengths whose difference is the steady state.
fn lengths(algorithm: &Algorithm, job: Job, contender: &str) -> [usize; 3] {
    let kernel = algorithm.kernels.iter().find(|kernel| kernel.name() == contender).unwrap_or(&algorithm.default);
    let (short, long) = match job {
        Job::HashMany => (1024, 2048),
        Job::Xts(sector) => (sector, sector),
        // The batches of the `aes` crate divide no short length.
        _ if algorithm.name.starts_with("aes") => (64, 4096),
        _ if algorithm.kind == Kind::Block => (64, 256_usize.next_multiple_of(algorithm.iv_bytes * kernel.width())),
        _ => (64, 512),
    };
    [short, long, 2 * long]
}

fn jobs(algorithm: &Algorithm) -> Vec<Job> {
    let modes = [
        Job::Ecb,
        Job::StockCtr,
        Job::StockCbcEncrypt,
        Job::CbcEncrypt,
        Job::CbcDecrypt,
        Job::Xts(512),
        Job::Gcm,
        Job::Ocb,
    ];
    match algorithm.kind {
        Kind::Block => [Job::Bulk, Job::Message].into_iter().chain(modes).collect(),
        Kind::Stream => vec![Job::Bulk],
        Kind::Hash => vec![Job::Bulk, Job::HashMany],
    }
}

fn contenders(algorithm: &Algorithm, job: Job) -> Vec<(&'static str, Work)> {
    let mut all = vec![("new", (algorithm.ours)(None, job)), ("rustcrypto", (algorithm.rustcrypto)(job))];
    if matches!(job, Job::Bulk | Job::HashMany) {
        let names = algorithm.kernels.iter().filter(|kernel| kernel.width() <= MAX_WIDTH).map(|kernel| kernel.name());
        all.extend(names.map(|name| (name, (algorithm.ours)(Some(name), job))));
    }
    all.into_iter().filter_map(|(name, work)| Some((name, work?))).collect()
}

fn main() -> anyhow::Result<()> {
    let (mut data, arguments) = (sample_data(8192), std::env::args().skip(1).collect::<Vec<_>>());
    let (wanted, filters) = arguments.split_first().context("name the jobs to run")?;
    for algorithm in common::filtered(filters)? {
        for job in jobs(&algorithm).into_iter().filter(|job| wanted.split(',').any(|name| name == format!("{job:?}"))) {
            for (contender, mut work) in contenders(&algorithm, job) {
                // The first call may choose kernels.
                work(&mut data[..lengths(&algorithm, job, contender)[0]]);
                for length in lengths(&algorithm, job, contender) {
                    println!("{} {job:?} {contender} {length}", algorithm.name);
                    trace_mark();
                    work(&mut data[..length]);
                    trace_mark();
                }
            }
        }
    }
    Ok(())
}
