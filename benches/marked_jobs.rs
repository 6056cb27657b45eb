//! Runs jobs between calls to `trace_mark`, so that `tools/arm-estimates` can find their instructions in qemu's log.
//!
//! For each call it prints the algorithm, the job, the contender and the length. A contender is `new`, a kernel, or
//! `rustcrypto`. The arguments are parts of the names of the algorithms to run.

mod common;

use common::catalog::{Algorithm, Job, Kind, VARIABLE_TIME, Work, sample_data};
use std::hint::black_box;

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn trace_mark() {
    black_box(());
}

/// llvm-mca is slow, so the lengths suit no wider kernel.
const MAX_WIDTH: usize = 32;

/// A short message, and two lengths whose difference is the steady state.
fn lengths(algorithm: &Algorithm, job: Job) -> [usize; 3] {
    let (short, long) = match job {
        Job::HashMany => (1024, 2048),
        Job::Xts(sector) => (sector, sector),
        // The batches of the `aes` crate divide no short length.
        _ if algorithm.name.starts_with("aes") => (64, 4096),
        _ if algorithm.kind == Kind::Block => {
            (64, 256_usize.next_multiple_of(algorithm.iv_bytes * algorithm.default.width()))
        }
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
    if algorithm.kind == Kind::Block {
        all.push((VARIABLE_TIME, (algorithm.ours)(Some(VARIABLE_TIME), job)));
    }
    if matches!(job, Job::Bulk | Job::HashMany) {
        let names = algorithm.kernels.iter().filter(|kernel| kernel.width() <= MAX_WIDTH).map(|kernel| kernel.name());
        all.extend(names.map(|name| (name, (algorithm.ours)(Some(name), job))));
    }
    all.into_iter().filter_map(|(name, work)| Some((name, work?))).collect()
}

fn main() -> anyhow::Result<()> {
    let mut data = sample_data(8192);
    for algorithm in common::filtered(&std::env::args().skip(1).collect::<Vec<_>>())? {
        for job in jobs(&algorithm) {
            for (contender, mut work) in contenders(&algorithm, job) {
                // The first call may choose kernels.
                work(&mut data[..lengths(&algorithm, job)[0]]);
                for length in lengths(&algorithm, job) {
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
