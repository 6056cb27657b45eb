//! Compares what `new` gives with RustCrypto, and with each C library that is installed.
//!
//! `PEER_LIBS` names a prefix, with `lib` and `include` in it, to search before the system's folders. `tools/peers`
//! installs OpenSSL 4.1 and ipsec-mb 2 there.

#[path = "../common/mod.rs"]
mod common;
mod comparison;
mod native;
mod plot;
#[path = "../common/saved.rs"]
mod saved;
mod sealing;
mod table;

use anyhow::{Context, Result};
use common::catalog::{Algorithm, Job, Kind, assert_same_output};
use common::clock::{Clock, cpu_name};
use comparison::{Comparison, OURS, RUSTCRYPTO, Row};
use native::Peer;
use std::fs;
use std::path::{Path, PathBuf};

/// Compares widecipher with other libraries. Prints the tables, and writes them to target/peers with their data and a chart.
#[derive(clap::Parser)]
struct Arguments {
    /// Parts of the names of the algorithms to measure; by default, all
    filter: Vec<String>,
    /// Render a saved peers.json again, and measure nothing
    #[arg(long, alias = "plot", value_name = "FILE", conflicts_with = "filter")]
    from: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn jobs(kind: Kind) -> &'static [(&'static str, Job, usize)] {
    match kind {
        Kind::Block => &[
            ("CTR", Job::Bulk, 16384),
            ("CTR", Job::Bulk, 576),
            ("`ctr` crate", Job::StockCtr, 16384),
            ("CBC decrypt", Job::CbcDecrypt, 16384),
            ("CBC encrypt", Job::CbcEncrypt, 4096),
            ("XTS, 512-byte sectors", Job::Xts(512), 16384),
            ("GCM", Job::Gcm, 16384),
            ("GCM", Job::Gcm, 1500),
            ("GCM", Job::Gcm, 576),
            ("GCM", Job::Gcm, 64),
            ("OCB", Job::Ocb, 16384),
            ("OCB", Job::Ocb, 576),
            ("GCM-SIV", Job::GcmSiv, 16384),
            ("GCM-SIV", Job::GcmSiv, 1500),
            ("GCM-SIV", Job::GcmSiv, 576),
            ("GCM-SIV", Job::GcmSiv, 64),
            ("CCM", Job::Ccm, 16384),
            ("CCM", Job::Ccm, 1500),
            ("CCM", Job::Ccm, 576),
            ("CCM", Job::Ccm, 64),
        ],
        Kind::Stream => &[
            ("keystream", Job::Bulk, 16384),
            ("with set-up", Job::Message, 576),
            ("with set-up", Job::Message, 40),
            ("with Poly1305", Job::Poly1305, 16384),
            ("with Poly1305", Job::Poly1305, 1500),
            ("with Poly1305", Job::Poly1305, 576),
            ("with Poly1305", Job::Poly1305, 64),
        ],
        Kind::Hash => &[("hash", Job::Bulk, 16384), ("hash", Job::Bulk, 64), ("16 messages", Job::HashMany, 16384)],
    }
}

fn race(clock: &Clock, peers: &[Peer], algorithm: &Algorithm) -> Vec<Row> {
    let row = |&(title, job, bytes): &(&str, Job, usize)| {
        let [ours, theirs] = sealing::in_rust(algorithm, job);
        let rust = [(OURS, Some(ours?)), (RUSTCRYPTO, theirs)];
        let native_job = if job == Job::StockCtr { Job::Bulk } else { job };
        let native = peers.iter().map(|peer| (peer.version.as_str(), (peer.work)(algorithm, native_job)));
        let (names, mut works): (Vec<String>, Vec<_>) =
            rust.into_iter().chain(native).filter_map(|(name, work)| Some((name.into(), work?))).unzip();
        assert_same_output(algorithm.name, bytes, &mut works);
        let times = names.into_iter().zip(clock.race(&mut works, bytes)).collect();
        Some(Row { algorithm: algorithm.name.into(), job: title.into(), bytes, times })
    };
    eprintln!("measuring {}", algorithm.name);
    jobs(algorithm.kind).iter().filter_map(row).collect()
}

fn measure(algorithms: &[Algorithm]) -> Comparison {
    let (peers, clock) = (native::installed(), Clock::new());
    let libraries = [OURS, RUSTCRYPTO].into_iter().chain(peers.iter().map(|peer| &*peer.version));
    let table = |kind: &[Algorithm]| kind.iter().flat_map(|algorithm| race(&clock, &peers, algorithm)).collect();
    Comparison {
        version: comparison::VERSION,
        cpu: cpu_name(),
        unit: clock.unit().into(),
        notes: Vec::new(),
        libraries: libraries.map(String::from).collect(),
        tables: algorithms.chunk_by(|a, b| a.kind == b.kind).map(table).collect(),
    }
}

/// Has `write` make a file of this name in target/peers.
fn save(name: &str, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("peers");
    let path = folder.join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    write(&path).with_context(|| format!("cannot write {}", path.display()))?;
    eprintln!("wrote {}", path.display());
    Ok(())
}

fn main() -> Result<()> {
    let arguments = <Arguments as clap::Parser>::parse();
    let comparison = match &arguments.from {
        Some(path) => {
            let read = || Comparison::parse(&fs::read_to_string(path)?);
            read().with_context(|| format!("cannot read {} as a peers.json", path.display()))?
        }
        None => measure(&common::filtered(&arguments.filter)?),
    };
    let page = table::page(&comparison);
    print!("{page}");
    save("peers.json", |path| Ok(fs::write(path, serde_json::to_string(&comparison)? + "\n")?))?;
    save("peers.md", |path| Ok(fs::write(path, page)?))?;
    let groups = plot::groups(&comparison);
    if !groups.is_empty() {
        save("peers.svg", |path| plot::draw(&comparison, &groups, path))?;
        save("summary.md", |path| Ok(fs::write(path, table::summary(&comparison))?))?;
    }
    Ok(())
}
