//! Measures every kernel by the method of SUPERCOP and Kivilinna's thesis, and checks the papers' claims.

#[cfg(target_arch = "x86_64")]
mod altered;
mod claims;
#[path = "../common/mod.rs"]
mod common;
mod constant_time;
mod costs;
mod curves;
mod format;
#[cfg(target_arch = "x86_64")]
mod instructions;
#[allow(dead_code, reason = "the claims need only OpenSSL")]
#[path = "../peers/native/mod.rs"]
mod native;
mod plot;
mod render;
#[path = "../common/saved.rs"]
mod saved;
mod stock_modes;
mod survey;
mod sweep;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[path = "../../tests/machine/trace.rs"]
mod trace;
mod universal;

use anyhow::Context;
use common::catalog::Algorithm;
use format::Report;
use indicatif::{ProgressBar, ProgressStyle};
use std::fs;
use std::path::{Path, PathBuf};

/// Writes a report on this CPU to target/report, as Markdown, JSON and SVG.
#[derive(clap::Parser)]
struct Arguments {
    /// Parts of the names of the algorithms to measure; by default, all
    filter: Vec<String>,
    /// Render a saved report.json again, and measure nothing
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Write each kernel's costs on this CPU to costs/, where the build reads them, and make no report
    #[arg(long, conflicts_with_all = ["from", "sweep", "trace"])]
    costs: bool,
    /// Print only the report's list of lengths at which the default kernels are a poor choice
    #[arg(long, conflicts_with_all = ["from", "trace"])]
    sweep: bool,
    /// Print only what the default costs, beside tables
    #[arg(long, conflicts_with_all = ["from", "costs", "sweep", "trace"])]
    constant_time: bool,
    /// Print the instructions that the default kernels run, for tools/bounds.py
    #[arg(long)]
    trace: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn progress(steps: usize, what: &'static str) -> ProgressBar {
    eprintln!("measuring {what}");
    ProgressBar::new(steps as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {eta} left").expect("a valid template"))
}

fn measure(with_universal: &[Algorithm], algorithms: &[Algorithm]) -> Report {
    let clock = common::clock::Clock::new();
    let (kernels, from_new) = curves::measure(&clock, with_universal);
    Report {
        version: format::VERSION,
        cpu: common::clock::cpu_name(),
        unit: clock.unit().into(),
        kernels,
        from_new,
        stock_modes: stock_modes::measure(&clock, algorithms),
        cliffs: Some(sweep::measure(&clock, algorithms)),
        claims: claims::measure(&clock, algorithms),
        #[cfg(target_arch = "x86_64")]
        instructions: instructions::measure(&clock),
        #[cfg(not(target_arch = "x86_64"))]
        instructions: Vec::new(),
    }
}

fn write(report: &Report, folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("report.json"), serde_json::to_string(report)? + "\n")?;
    for curves in report.algorithms() {
        plot::draw(report, curves, &folder.join(render::file_stem(&curves[0].algorithm) + ".svg"))?;
    }
    Ok(fs::write(folder.join("report.md"), render::markdown(report)?)?)
}

/// A line for each default kernel: its algorithm, its name, a count of bytes, and the instructions that those took, in hex.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn print_traces(algorithms: &[Algorithm]) -> anyhow::Result<()> {
    use common::catalog::{Job, Kind};
    for algorithm in algorithms {
        let job = if algorithm.kind == Kind::Block { Job::Ecb } else { Job::Bulk };
        let mut work = (algorithm.ours)(None, job).context("no such job")?;
        let [short, long] = [1024, 2048].map(|length| {
            let (mut data, mut code) = (vec![0; length], Vec::new());
            trace::trace(&mut || work(&mut data), |step| {
                // SAFETY: the instruction that is about to run.
                code.push(hex::encode(unsafe {
                    std::slice::from_raw_parts(step.instruction.ip() as *const u8, step.instruction.len())
                }));
                true
            });
            code
        });
        // What the longer call adds is the steady state.
        let common = short.iter().zip(&long).take_while(|(a, b)| a == b).count();
        let steady = &long[common..common + long.len() - short.len()];
        println!("{} {} 1024 {}", algorithm.name, algorithm.default.name(), steady.join(" "));
    }
    Ok(())
}

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
fn print_traces(_: &[Algorithm]) -> anyhow::Result<()> {
    anyhow::bail!("tracing needs Linux on x86-64")
}

fn main() -> anyhow::Result<()> {
    let arguments = <Arguments as clap::Parser>::parse();
    let all = common::catalog::algorithms().into_iter().chain(universal::algorithms());
    let with_universal = &common::filtered_among(all.collect(), &arguments.filter)?;
    // The universal hashes come last, and have only curves and costs.
    let algorithms =
        &with_universal[..with_universal.partition_point(|algorithm| !universal::NAMES.contains(&algorithm.name))];
    if arguments.trace {
        return print_traces(algorithms);
    }
    if arguments.costs {
        println!("wrote {}", costs::write(with_universal)?.display());
        return Ok(());
    }
    if arguments.constant_time {
        constant_time::print_table(&common::clock::Clock::new(), algorithms);
        return Ok(());
    }
    if arguments.sweep {
        print!("{}", render::cliff_table(&sweep::measure(&common::clock::Clock::new(), algorithms))?);
        return Ok(());
    }
    let report = match &arguments.from {
        Some(path) => {
            let read = || Report::parse(&fs::read_to_string(path)?);
            read().with_context(|| format!("cannot read {}", path.display()))?
        }
        None => measure(with_universal, algorithms),
    };
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("report");
    write(&report, &folder).with_context(|| format!("cannot write {}", folder.display()))?;
    println!("wrote {}", folder.join("report.md").display());
    Ok(())
}
