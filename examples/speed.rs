//! Prints each algorithm's kernel and speed on this CPU, beside the RustCrypto crate that it replaces.

#[path = "../benches/common/mod.rs"]
mod common;

use common::catalog::{Algorithm, Job, Kind, Work, algorithms, assert_same_output, sample_data};
use std::time::{Duration, Instant};

const BULK: usize = 16 << 10;
/// An Ethernet packet, which ends within a batch and within a block.
const PACKET: usize = 1500;

/// A title, a job and its length.
type Column = (&'static str, Job, usize);

/// Megabytes per second for each contender. They take turns, so that noise slows all alike.
fn speeds(contenders: &mut [Work], length: usize) -> Vec<f64> {
    let (mut storage, mut samples) = (sample_data(length + 64), vec![Vec::new(); contenders.len()]);
    let (data, start) = (common::clock::aligned(&mut storage, length), Instant::now());
    let calls = 4 * BULK / length;
    while start.elapsed() < Duration::from_millis(if cfg!(debug_assertions) { 20 } else { 200 }) {
        for (work, samples) in contenders.iter_mut().zip(&mut samples) {
            let (start, mut bytes) = (Instant::now(), 0);
            while start.elapsed() < Duration::from_millis(1) {
                (0..calls).for_each(|_| work(std::hint::black_box(data)));
                bytes += calls * length;
            }
            samples.push(bytes as f64 / start.elapsed().as_secs_f64() / 1e6);
        }
    }
    samples.into_iter().map(common::clock::median).collect()
}

fn cell(algorithm: &Algorithm, job: Job, length: usize) -> String {
    let mut contenders: Vec<_> = (algorithm.ours)(None, job).into_iter().chain((algorithm.rustcrypto)(job)).collect();
    assert_same_output(algorithm.name, length, &mut contenders);
    match speeds(&mut contenders, length)[..] {
        [ours, theirs] => format!("{ours:.0} {:>7}", format!("({:.1}x)", ours / theirs)),
        ref alone => format!("{:.0} {:7}", alone[0], ""),
    }
}

fn main() {
    println!("CPU: {}", common::clock::cpu_name());
    if cfg!(debug_assertions) {
        println!("This is a debug build. Add --release for figures that mean something.");
    }
    println!("MB/s on 16 KiB, or on 1500 bytes where a column says so. The stock mode crates are the originals.");
    println!("In brackets, the ratio to the RustCrypto crate, whose output is checked to be equal.");
    let block_jobs = [
        ("ctr crate", Job::StockCtr, BULK),
        ("cbc decrypt", Job::StockCbcDecrypt, BULK),
        ("cbc encrypt", Job::StockCbcEncrypt, BULK),
        ("modes::Ctr", Job::Bulk, BULK),
        ("ctr crate 1500", Job::StockCtr, PACKET),
        ("Ctr 1500", Job::Bulk, PACKET),
    ];
    let sections: [(Kind, &[Column]); 3] = [
        (Kind::Block, &block_jobs),
        (Kind::Stream, &[("keystream", Job::Bulk, BULK), ("1500 bytes", Job::Bulk, PACKET)]),
        (
            Kind::Hash,
            &[
                ("one message", Job::Bulk, BULK),
                ("16 messages", Job::HashMany, BULK),
                ("1500 bytes", Job::Bulk, PACKET),
            ],
        ),
    ];
    for (kind, jobs) in sections {
        println!(
            "\n{:12}{:20}{}",
            "",
            "kernel",
            jobs.iter().map(|(title, ..)| format!("{title:>16}")).collect::<String>()
        );
        for algorithm in algorithms().iter().filter(|algorithm| algorithm.kind == kind) {
            let cells: String =
                jobs.iter().map(|&(_, job, length)| format!("{:>16}", cell(algorithm, job, length))).collect();
            println!("{:12}{:20}{cells}", algorithm.name, algorithm.default.name());
        }
    }
}
