//! Cuts attempts into tasks for the cores, and orders them. A task has as many chains of PBKDF2 as repay its lanes.

use super::{Argon2, Attempt, Kdf, Pbkdf2, Standing};

/// An attempt's later checks, which are for cascades, are taken to succeed this many times more rarely than its first.
const RARITY_OF_LATER_CHECKS: f64 = 8.0;

/// An attempt of under this many cycles, such as TrueCrypt's, delays nothing, so all of it goes with its first check.
const TRIFLING_WORK: u64 = 50_000_000;

/// One block of one attempt's key.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub attempt: usize,
    pub pbkdf2: &'a Pbkdf2,
    pub block: usize,
}

pub(super) enum Work<'a> {
    /// They share a hash.
    Chains(Vec<Piece<'a>>),
    /// The attempt of this index.
    Argon2(usize, &'a Argon2),
}

pub(super) struct Task<'a> {
    pub work: Work<'a>,
    /// The best of its attempts. It is `Likeliest` only for the chains that their first checks need.
    pub standing: Standing,
    worth: f64,
}

impl<'a> Task<'a> {
    fn chains(&self) -> &[Piece<'a>] {
        if let Work::Chains(pieces) = &self.work { pieces } else { &[] }
    }
}

/// In the order in which to start them.
pub(super) fn tasks<'a>(attempts: &[Attempt<'a>], threads: usize) -> Vec<Task<'a>> {
    let mut singles = single_tasks(attempts);
    singles.sort_by(|a, b| a.standing.cmp(&b.standing).then(b.worth.total_cmp(&a.worth)));
    let chain_work = |task: &Task<'_>| task.chains().iter().map(|piece| piece.pbkdf2.chain_work()).sum::<u64>();
    let fair_share = singles.iter().map(chain_work).sum::<u64>().div_ceil(threads as u64);

    let mut tasks = Vec::new();
    while !singles.is_empty() {
        let mut task = singles.remove(0);
        let mut partners = 1..batch_size(&task, &singles, fair_share);
        let joined: Vec<_> =
            singles.extract_if(.., |other| can_share_lanes(&task, other) && partners.next().is_some()).collect();
        if let Work::Chains(pieces) = &mut task.work {
            pieces.extend(joined.iter().flat_map(Task::chains));
        }
        tasks.push(task);
    }
    // Few searches end among these, so what counts is that the cores finish together. The longest therefore go first.
    let fallbacks = tasks.partition_point(|task| task.standing < Standing::Fallback)
        ..tasks.partition_point(|task| task.standing <= Standing::Fallback);
    tasks[fallbacks].sort_by_key(|task| match task.work {
        Work::Chains(_) => std::cmp::Reverse(chain_work(task)),
        Work::Argon2(..) => std::cmp::Reverse(u64::MAX),
    });
    tasks
}

/// One for each chain, and for each Argon2.
fn single_tasks<'a>(attempts: &[Attempt<'a>]) -> Vec<Task<'a>> {
    let mut tasks = Vec::new();
    for (index, &Attempt { kdf, key_length, check_every, standing, worth }) in attempts.iter().enumerate() {
        let usual = standing.max(Standing::Usual);
        match kdf {
            Kdf::Argon2(argon2) => tasks.push(Task { work: Work::Argon2(index, argon2), standing: usual, worth }),
            Kdf::Pbkdf2(pbkdf2) => tasks.extend((0..key_length.div_ceil(pbkdf2.hash.size)).map(|block| {
                let is_first = block * pbkdf2.hash.size < check_every || kdf.work(key_length) < TRIFLING_WORK;
                let (standing, worth) =
                    if is_first { (standing, worth) } else { (usual, worth / RARITY_OF_LATER_CHECKS) };
                Task { work: Work::Chains(vec![Piece { attempt: index, pbkdf2, block }]), standing, worth }
            })),
        }
    }
    tasks
}

/// Later chains may fill spare lanes, unless that would delay the likeliest.
fn can_share_lanes(first: &Task<'_>, other: &Task<'_>) -> bool {
    let ([Piece { pbkdf2: a, .. }], [Piece { pbkdf2: b, .. }]) = (first.chains(), other.chains()) else { return false };
    // A task ends with its longest chain, so a short one must not join a much longer.
    let take_about_as_long = a.hash.name == b.hash.name && a.rounds.abs_diff(b.rounds) <= a.rounds.min(b.rounds) / 2;
    take_about_as_long && (first.standing == Standing::Likeliest) == (other.standing == Standing::Likeliest)
}

/// How many chains the task that starts with `first` takes, where more than a `fair_share` of work would leave a core
/// idle.
///
/// Small tasks end sooner and spread better, so this is the fewest that are nearly as cheap as any, and all that come
/// free.
fn batch_size(first: &Task<'_>, others: &[Task<'_>], fair_share: u64) -> usize {
    let [Piece { pbkdf2, .. }] = first.chains() else { return 1 };
    let available = 1 + others.iter().filter(|other| can_share_lanes(first, other)).count();
    let most = fair_share.div_ceil(pbkdf2.chain_work()).min(available as u64) as usize;
    let sizes = || (1..=most).zip(pbkdf2.hash.costs.iter().map(|&cost| cost as f64));
    let least = sizes().map(|(size, cost)| cost / size as f64).fold(f64::MAX, f64::min);
    let (_, enough) = sizes().find(|&(size, cost)| cost / size as f64 <= 1.15 * least).expect("one is the least");
    sizes().filter(|&(_, cost)| cost <= enough).last().map_or(1, |(size, _)| size)
}
