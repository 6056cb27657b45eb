//! The search for the key derivation that opens a header, in lanes and on all cores. It knows no format.

mod kdf;
mod plan;
mod queue;

pub(crate) use kdf::{Argon2, Kdf, Pbkdf2};

use crate::Error;
use crate::hash::{Chain, Tick};
use crate::threads::{cores, lock};
use crate::wiping::wiping_the_stack;
use plan::{Piece, Work};
use queue::Queue;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use zeroize::Zeroizing;

/// How far unlocking has come. A right passphrase ends it early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work so far, in no fixed unit. It never falls, unless a second format is tried.
    pub done: u64,
    /// The work that a wrong passphrase takes.
    pub total: u64,
}

pub(crate) type OnProgress<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

/// One key derivation.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub kdf: &'a Kdf,
    pub key_length: usize,
    /// The key's start is checked each time that this many more bytes are known. It divides `key_length`.
    pub check_every: usize,
    pub standing: Standing,
    /// Its likelihood over its cost, in any unit.
    pub worth: f64,
}

/// Attempts start in this order, then by their worth, and then as they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// Nothing may delay its first check.
    Likeliest,
    Usual,
    /// Its success counts only once those above have failed.
    Fallback,
    /// It may take so long that not even a fallback should wait for it.
    Lengthy,
}

/// Gets an attempt's index, the start of its key, and a way to learn that the search is over.
pub(crate) type Check<'a, T> = &'a (dyn Fn(usize, &[u8], Tick<'_>) -> Option<T> + Sync);

/// Makes each attempt with each passphrase, and gives what the first check to succeed gives.
pub(crate) fn search<'a, T: Send>(
    attempts: impl Iterator<Item = Attempt<'a>>,
    passphrases: &[&[u8]],
    on_progress: Option<OnProgress<'_>>,
    check: Check<'_, T>,
) -> Result<Option<T>, Error> {
    let attempts = &attempts.flat_map(|attempt| std::iter::repeat_n(attempt, passphrases.len())).collect::<Vec<_>>();
    let total = attempts.iter().map(|attempt| attempt.kdf.work(attempt.key_length)).fold(0, u64::saturating_add);
    let cores = cores();
    let tasks = plan::tasks(attempts, cores);
    let helpers = cores.min(tasks.len()).saturating_sub(1);
    let search = Search {
        attempts,
        passphrases,
        keys: attempts.iter().map(|attempt| Mutex::new(PartialKey::new(attempt.key_length))).collect(),
        check,
        on_progress,
        progress: Mutex::new(Progress { done: 0, total }),
        queue: Mutex::new(Queue::new(tasks)),
        fallback: Mutex::new(None),
        is_over: AtomicBool::new(false),
        outcome: Mutex::new(Ok(None)),
    };
    if search.advance(0).is_continue() {
        let work = || wiping_the_stack(|| search.work());
        thread::scope(|scope| {
            // Where a thread cannot start, the others take its share.
            (0..helpers).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            let _ = work();
        });
    }
    search.outcome.into_inner().unwrap_or_else(PoisonError::into_inner)
}

impl Kdf {
    /// One key, as quickly as a search would find it.
    pub fn derive(&self, passphrase: &[u8], key_length: usize) -> Result<Zeroizing<Vec<u8>>, Error> {
        let attempt =
            Attempt { kdf: self, key_length, check_every: key_length, standing: Standing::Likeliest, worth: 1.0 };
        let key = search([attempt].into_iter(), &[passphrase], None, &|_, key, _| Some(key.to_vec().into()))?;
        Ok(key.expect("the check takes any key"))
    }
}

/// A key whose blocks come in any order.
struct PartialKey {
    bytes: Zeroizing<Vec<u8>>,
    is_known: Vec<bool>,
}

impl PartialKey {
    fn new(length: usize) -> Self {
        Self { bytes: Zeroizing::new(vec![0; length]), is_known: vec![false; length] }
    }

    fn known_start(&self) -> &[u8] {
        &self.bytes[..self.is_known.iter().take_while(|&&is_known| is_known).count()]
    }
}

struct Search<'a, T> {
    /// Each stands once for each passphrase.
    attempts: &'a [Attempt<'a>],
    passphrases: &'a [&'a [u8]],
    keys: Vec<Mutex<PartialKey>>,
    check: Check<'a, T>,
    on_progress: Option<OnProgress<'a>>,
    progress: Mutex<Progress>,
    queue: Mutex<Queue<'a>>,
    /// What a fallback has found.
    fallback: Mutex<Option<T>>,
    is_over: AtomicBool,
    outcome: Mutex<Result<Option<T>, Error>>,
}

impl<T: Send> Search<'_, T> {
    fn passphrase(&self, attempt: usize) -> &[u8] {
        self.passphrases[attempt % self.passphrases.len()]
    }

    /// Counts work that is done, and breaks if the search is over.
    fn advance(&self, work: u64) -> ControlFlow<()> {
        let mut progress = lock(&self.progress);
        progress.done = progress.done.saturating_add(work);
        if self.is_over.load(Relaxed) {
            return ControlFlow::Break(());
        }
        match self.on_progress.map(|report| report(*progress)) {
            Some(ControlFlow::Break(())) => self.end(Err(Error::Cancelled)),
            _ => ControlFlow::Continue(()),
        }
    }

    fn end(&self, outcome: Result<Option<T>, Error>) -> ControlFlow<()> {
        let mut place = lock(&self.outcome);
        if !self.is_over.swap(true, Relaxed) {
            *place = outcome;
        }
        ControlFlow::Break(())
    }

    /// Takes tasks until there is none for this thread.
    fn work(&self) -> ControlFlow<()> {
        loop {
            let Some(task) = lock(&self.queue).start() else { return ControlFlow::Continue(()) };
            self.advance(0)?;
            match task.work {
                Work::Chains(ref pieces) => self.run_chains(pieces)?,
                Work::Argon2(index, argon2) => self.run_argon2(index, argon2)?,
            }
            let mut queue = lock(&self.queue);
            queue.finish(&task);
            if let Some(found) = lock(&self.fallback).take_if(|_| queue.has_only_fallbacks()) {
                return self.end(Ok(Some(found)));
            }
        }
    }

    fn run_chains(&self, pieces: &[Piece<'_>]) -> ControlFlow<()> {
        let hash = pieces[0].pbkdf2.hash;
        let mut blocks = Zeroizing::new(vec![0; pieces.len() * hash.size]);
        let chains = pieces.iter().zip(blocks.chunks_mut(hash.size)).map(|(piece, output)| Chain {
            passphrase: self.passphrase(piece.attempt),
            salt: &piece.pbkdf2.salt,
            rounds: piece.pbkdf2.rounds,
            block: piece.block as u32,
            output,
        });
        (hash.derive)(&mut chains.collect::<Vec<_>>(), &|rounds| self.advance(rounds * hash.cycles()))?;
        let mut results = pieces.iter().zip(blocks.chunks(hash.size));
        results.try_for_each(|(piece, block)| self.deliver(piece.attempt, piece.block * hash.size, block))
    }

    fn run_argon2(&self, index: usize, argon2: &Argon2) -> ControlFlow<()> {
        let Attempt { kdf, key_length, .. } = self.attempts[index];
        let mut key = Zeroizing::new(vec![0; key_length]);
        match argon2.derive(self.passphrase(index), &mut key, &|work| self.advance(work)) {
            Ok(()) => self.deliver(index, 0, &key),
            Err(Error::Cancelled) => ControlFlow::Break(()),
            // Another attempt may need less memory, and its success replaces this.
            Err(error) => {
                let mut place = lock(&self.outcome);
                if !self.is_over.load(Relaxed) {
                    *place = Err(error);
                }
                drop(place);
                self.advance(kdf.work(key_length))
            }
        }
    }

    /// Adds bytes at `at` to an attempt's key, and runs the checks that were waiting for them.
    fn deliver(&self, index: usize, at: usize, bytes: &[u8]) -> ControlFlow<()> {
        let (mut key, every) = (lock(&self.keys[index]), self.attempts[index].check_every);
        let (checks_before, end) = (key.known_start().len() / every, key.bytes.len().min(at + bytes.len()));
        key.bytes[at..end].copy_from_slice(&bytes[..end - at]);
        key.is_known[at..end].fill(true);
        let known = key.known_start();
        let mut starts = (checks_before + 1..=known.len() / every).map(|count| &known[..count * every]);
        match starts.find_map(|start| (self.check)(index / self.passphrases.len(), start, &|_| self.advance(0))) {
            Some(found) if self.attempts[index].standing == Standing::Fallback => {
                lock(&self.fallback).get_or_insert(found);
                ControlFlow::Continue(())
            }
            Some(found) => self.end(Ok(Some(found))),
            None => ControlFlow::Continue(()),
        }
    }
}
