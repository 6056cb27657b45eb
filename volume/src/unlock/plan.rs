//! Cuts attempts into tasks for the cores, with as many chains of PBKDF2 to a task as its hash has lanes.

use super::{Argon2, Attempt, Kdf, Pbkdf2};

/// One block of one attempt's key.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub attempt: usize,
    pub pbkdf2: &'a Pbkdf2,
    pub block: usize,
    /// Whether the attempt's first check waits for it.
    is_urgent: bool,
}

pub(super) enum Task<'a> {
    /// They share a hash.
    Chains(Vec<Piece<'a>>),
    /// These attempts, one after another, so that only one holds memory at a time.
    Argon2(Vec<(usize, &'a Argon2)>),
}

/// The tasks of one stage, in the order in which to start them.
pub(super) fn tasks<'a>(attempts: &[Attempt<'a>], stage: u8, threads: usize) -> Vec<Task<'a>> {
    let (mut pieces, mut memory_hard) = (Vec::new(), Vec::new());
    for (index, attempt) in attempts.iter().enumerate().filter(|(_, attempt)| attempt.stage == stage) {
        match attempt.kdf {
            Kdf::Argon2(argon2) => memory_hard.push((index, argon2)),
            Kdf::Pbkdf2(pbkdf2) => pieces.extend((0..attempt.key_length.div_ceil(pbkdf2.hash.size)).map(|block| {
                Piece { attempt: index, pbkdf2, block, is_urgent: block * pbkdf2.hash.size < attempt.check_every }
            })),
        }
    }
    let mut tasks = Vec::from_iter((!memory_hard.is_empty()).then_some(Task::Argon2(memory_hard)));
    let fair_share = pieces.len().div_ceil(threads);
    for run in pieces.chunk_by_mut(|a, b| take_about_as_long(a.pbkdf2, b.pbkdf2)) {
        run.sort_by_key(|piece| !piece.is_urgent);
        let lanes = (run[0].pbkdf2.hash.lanes)();
        for batch in run.chunk_by(|a, b| a.is_urgent == b.is_urgent).flat_map(|part| part.chunks(lanes.min(fair_share)))
        {
            // Two chains do not repay a vector. They would run in turn, and the first would wait for the second.
            let size = if lanes > 2 && batch.len() == 2 { 1 } else { batch.len() };
            tasks.extend(batch.chunks(size).map(|chains| Task::Chains(chains.to_vec())));
        }
    }
    tasks
}

/// A task ends with its longest chain, so a short one must not join a much longer.
fn take_about_as_long(a: &Pbkdf2, b: &Pbkdf2) -> bool {
    a.hash.name == b.hash.name && a.rounds.abs_diff(b.rounds) <= a.rounds.min(b.rounds) / 2
}
