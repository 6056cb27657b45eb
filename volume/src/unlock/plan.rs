//! Cuts attempts into tasks for the cores, and orders them. A task has as many chains of PBKDF2 as its hash has lanes.

use super::{Argon2, Attempt, Kdf, Pbkdf2, Standing};

/// An attempt's later checks, which are for cascades, are taken to succeed this many times more rarely than its first.
const RARITY_OF_LATER_CHECKS: f64 = 8.0;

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

impl Task<'_> {
    fn chains(&self) -> &[Piece<'_>] {
        if let Work::Chains(pieces) = &self.work { pieces } else { &[] }
    }
}

/// In the order in which to start them.
pub(super) fn tasks<'a>(attempts: &[Attempt<'a>], threads: usize) -> Vec<Task<'a>> {
    let mut singles = single_tasks(attempts);
    singles.sort_by(|a, b| a.standing.cmp(&b.standing).then(b.worth.total_cmp(&a.worth)));
    let chain_work = |task: &Task<'_>| task.chains().iter().map(|piece| piece.pbkdf2.chain_work()).sum::<u64>();
    let fair_share = singles.iter().map(chain_work).sum::<u64>().div_ceil(threads as u64);

    let mut tasks = Vec::<Task<'_>>::new();
    for single in singles {
        let batch = tasks.iter_mut().find(|batch| has_room(batch, &single, fair_share));
        match (batch.map(|batch| &mut batch.work), &single.work) {
            (Some(Work::Chains(batch)), Work::Chains(pieces)) => batch.extend(pieces),
            _ => tasks.push(single),
        }
    }
    let mut tasks: Vec<_> = tasks.into_iter().flat_map(without_pairs).collect();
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
                let is_first = block * pbkdf2.hash.size < check_every;
                let (standing, worth) =
                    if is_first { (standing, worth) } else { (usual, worth / RARITY_OF_LATER_CHECKS) };
                Task { work: Work::Chains(vec![Piece { attempt: index, pbkdf2, block }]), standing, worth }
            })),
        }
    }
    tasks
}

/// Spare lanes cost little, so later chains fill them, unless that would delay the likeliest or leave a core idle.
fn has_room(batch: &Task<'_>, single: &Task<'_>, fair_share: u64) -> bool {
    let ([first, ..], [piece]) = (batch.chains(), single.chains()) else { return false };
    let (count, [a, b]) = (batch.chains().len(), [first.pbkdf2, piece.pbkdf2]);
    // A task ends with its longest chain, so a short one must not join a much longer.
    let take_about_as_long = a.hash.name == b.hash.name && a.rounds.abs_diff(b.rounds) <= a.rounds.min(b.rounds) / 2;
    take_about_as_long
        && (batch.standing == Standing::Likeliest) == (single.standing == Standing::Likeliest)
        && count < (a.hash.lanes)()
        && count as u64 * a.chain_work() < fair_share
}

/// Two chains do not repay a wide vector. They would run in turn, and the first would wait for the second.
fn without_pairs(task: Task<'_>) -> Vec<Task<'_>> {
    match &task.work {
        Work::Chains(pieces) if pieces.len() == 2 && (pieces[0].pbkdf2.hash.lanes)() > 3 => {
            pieces.iter().map(|&piece| Task { work: Work::Chains(vec![piece]), ..task }).collect()
        }
        _ => vec![task],
    }
}
