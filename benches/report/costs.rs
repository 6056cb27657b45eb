//! Measures each kernel's fixed and per-batch cost, for the file in `costs/` that the build reads on this CPU.

use crate::common::catalog::{Algorithm, Job, Kind, MESSAGES, Work};
use crate::common::clock::{Clock, cpu_name};
use crate::common::identity::Identity;
use crate::survey::survey;
use anyhow::{Context, Result, ensure};
use std::fmt::Write;
use std::path::{Path, PathBuf};

const PASSES: usize = 100;

/// The others share the costs of one of these, at another key length or count of rounds.
fn has_costs(algorithm: &Algorithm) -> bool {
    include_str!("../../costs/generic.txt").lines().any(|line| line.split(' ').next() == Some(algorithm.name))
}

fn block_bytes(algorithm: &Algorithm) -> usize {
    match (algorithm.kind, algorithm.name) {
        (Kind::Block, _) => algorithm.iv_bytes,
        (_, "rabbit") => 16,
        (_, "sha512" | "blake2b512") => 128,
        _ => 64,
    }
}

/// For each kernel: an empty call, one batch and many.
fn jobs(algorithm: &Algorithm) -> impl Iterator<Item = (Work, Vec<usize>)> {
    let job = match algorithm.kind {
        Kind::Block => Job::Bulk,
        // HC-128's set-up depends on the kernel.
        Kind::Stream => Job::Message,
        Kind::Hash => Job::HashMany,
    };
    algorithm.kernels.iter().map(move |kernel| {
        let batch = block_bytes(algorithm) * if job == Job::HashMany { MESSAGES } else { kernel.width() };
        let work = (algorithm.ours)(Some(kernel.name()), job).expect("every algorithm of this kind has the job");
        let batches = if algorithm.kind == Kind::Block { 4096 / batch } else { 16384 / batch };
        (work, vec![0, batch, batch * batches.max(8)])
    })
}

/// Each kernel's fixed and per-batch cost, from the lengths and times of its job.
fn costs(algorithm: &Algorithm, timings: &[(Vec<usize>, Vec<f64>)]) -> Vec<[f64; 2]> {
    let empty = timings.iter().map(|(_, times)| times[0]).fold(f64::MAX, f64::min);
    let costs = algorithm.kernels.iter().zip(timings).map(|(kernel, (lengths, times))| {
        let batch = (times[2] - times[1]) / (lengths[2] / lengths[1] - 1) as f64;
        match algorithm.kind {
            // Lanes are shared out among messages of any length, so only the time of a block counts.
            Kind::Hash => [0.0, batch * kernel.width() as f64 / MESSAGES as f64],
            _ => [times[1] - batch - empty, batch],
        }
    });
    costs.collect()
}

/// Returns the path of the file.
pub fn write(algorithms: &[Algorithm]) -> Result<PathBuf> {
    let Identity { vendor, family, model } = Identity::detect();
    ensure!(
        family > 0,
        "this build cannot tell CPUs apart; that takes the kernels of x86-64, or of AArch64 on Linux or macOS"
    );
    ensure!(algorithms.iter().any(has_costs), "these algorithms have no costs of their own; see costs/generic.txt");
    let clock = Clock::new();
    ensure!(clock.unit() == "core cycles", "costs are in core cycles; try again when the machine is quiet");
    let vendor = format!("{vendor:?}").to_lowercase();
    let mut text = format!(
        "# Measured by `cargo bench --bench report -- --costs` on {}.\nformat 1\ncpu {vendor} {family} {model}\n\n\
         # algorithm  kernel               fixed  batch\n",
        cpu_name().escape_default()
    );
    let algorithms = || algorithms.iter().filter(|algorithm| has_costs(algorithm));
    // One survey has them all, since a neighbour can stay busy for as long as one algorithm would take.
    let mut jobs: Vec<_> = algorithms().flat_map(jobs).collect();
    eprintln!("measuring the costs");
    let times = survey(&clock, &mut jobs, PASSES);
    let mut timings = jobs.into_iter().map(|(_, lengths)| lengths).zip(times);
    for algorithm in algorithms() {
        let timings: Vec<_> = timings.by_ref().take(algorithm.kernels.len()).collect();
        for (kernel, [fixed, batch]) in algorithm.kernels.iter().zip(costs(algorithm, &timings)) {
            let (name, kernel) = (algorithm.name, kernel.name());
            ensure!((1.0..1e6).contains(&batch), "{kernel} of {name} seemed to take {batch:.0} cycles; try again");
            writeln!(text, "{name:12} {kernel:20} {:5} {batch:6.0} measured", fixed.clamp(0.0, 1e6).round() as u32)?;
        }
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("costs/{vendor}-{family}-{model}.txt"));
    std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
