//! Looks for lengths at which the default choice of kernels is a poor one.

use crate::common::catalog::{Algorithm, Job, Kind, Work};
use crate::common::clock::Clock;
use crate::format::Cliff;
use crate::survey::survey;

/// How many instances time a suspect again. One whose key lies at the data's offset in a page waits for its stores.
const COPIES: usize = 4;

/// How much slower than a pinned kernel `new` may be.
const OVER_PINNED: f64 = 1.15;
/// How much dearer than a longer message a shorter one may be.
const OVER_LONGER: f64 = 1.2;

/// Every count of blocks up to a little past the widest batch, and lengths that end just short of a block.
fn lengths() -> Vec<usize> {
    let whole = (8..256).step_by(8).chain((256..1152).step_by(16)).chain((1152..=2304).step_by(64));
    let mut lengths: Vec<_> = whole.chain((63..1152).step_by(64)).chain([15, 31, 1500, 2047, 4095, 4096]).collect();
    lengths.extend([6144, 8191, 8192, 16384]);
    lengths.sort_unstable();
    lengths
}

/// A kernel, or `new`, at one length.
type Point = (Option<&'static str>, usize);

/// For each length, the pinned kernel and the longer message that `new` may trail by too much.
fn suspects(names: &[Option<&'static str>], lengths: &[usize], times: &[Vec<f64>]) -> Vec<(usize, Point, f64)> {
    let mut suspects = Vec::new();
    for (at, &length) in lengths.iter().enumerate() {
        let pinned = (1..names.len()).map(|kernel| (times[kernel][at], (names[kernel], length)));
        let longer = (at + 1..lengths.len()).map(|later| (times[0][later], (None, lengths[later])));
        for (rivals, limit) in [(pinned.collect::<Vec<_>>(), OVER_PINNED), (longer.collect(), OVER_LONGER)] {
            let best = rivals.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
            // A little under the limit, since the second timing decides.
            suspects
                .extend(best.filter(|best| times[0][at] > 0.96 * limit * best.0).map(|best| (length, best.1, limit)));
        }
    }
    suspects
}

fn work(algorithm: &Algorithm, kernel: Option<&'static str>) -> Work {
    let job = if algorithm.kind == Kind::Block { Job::Bulk } else { Job::Message };
    (algorithm.ours)(kernel, job).expect("every algorithm of this kind has the job")
}

pub fn measure(clock: &Clock, algorithms: &[Algorithm]) -> Vec<Cliff> {
    let (lengths, mut found) = (lengths(), Vec::new());
    for algorithm in crate::progress(algorithms.len(), "every length").wrap_iter(algorithms.iter()) {
        // `new` avoids tables by design, wherever it can.
        let may_leak = cfg!(widecipher_variable_time) || !algorithm.default.is_constant_time();
        let rivals = algorithm.kernels.iter().filter(|row| may_leak || row.is_constant_time());
        let names: Vec<_> = [None].into_iter().chain(rivals.map(|row| Some(row.name()))).collect();
        let mut jobs: Vec<_> = names.iter().map(|&name| (work(algorithm, name), lengths.clone())).collect();
        let times = survey(clock, &mut jobs, 5);
        found.extend(suspects(&names, &lengths, &times).into_iter().map(|suspect| (algorithm, suspect)));
    }
    // One survey times them all again, so that each is spread over seconds and outlasts a busy neighbour.
    let pairs = found.iter().flat_map(|&(algorithm, (length, (kernel, rival_length), _))| {
        [(None, length), (kernel, rival_length)].map(|(kernel, length)| (algorithm, kernel, length))
    });
    let copies =
        pairs.flat_map(|(algorithm, kernel, length)| [(); COPIES].map(|()| (work(algorithm, kernel), vec![length])));
    let times = survey(clock, &mut copies.collect::<Vec<_>>(), 20);
    let quickest = |copies: &[Vec<f64>]| copies.iter().map(|times| times[0]).fold(f64::MAX, f64::min);
    let times: Vec<_> = times.chunks(COPIES).map(quickest).collect();
    let confirmed = found.iter().zip(times.chunks(2)).filter_map(|(&(algorithm, (length, rival, limit)), times)| {
        let (rival, rival_length, ratio) = (rival.0.unwrap_or("new").into(), rival.1, times[0] / times[1]);
        (ratio > limit).then(|| Cliff { algorithm: algorithm.name.into(), length, rival, rival_length, ratio })
    });
    confirmed.collect()
}
