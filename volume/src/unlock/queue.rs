//! Which task a free core takes next, and when a fallback's success counts.

use super::Standing;
use super::plan::{Task, Work};

pub(super) struct Queue<'a> {
    waiting: Vec<Task<'a>>,
    /// The standing of each task that is waiting or running.
    unfinished: Vec<Standing>,
    is_argon2_running: bool,
}

impl<'a> Queue<'a> {
    pub fn new(tasks: Vec<Task<'a>>) -> Self {
        Self { unfinished: tasks.iter().map(|task| task.standing).collect(), waiting: tasks, is_argon2_running: false }
    }

    /// Argon2 runs beside the chains. It takes much memory, so it waits for the likeliest of them, and for any other
    /// Argon2. A lengthy one waits for all but the fallbacks, since it gains little by a start and may be one itself.
    ///
    /// After `None`, whatever is left is for the cores that are busy.
    pub fn start(&mut self) -> Option<Task<'a>> {
        let allows_argon2 = !self.is_argon2_running && !self.unfinished.contains(&Standing::Likeliest);
        let at = self.waiting.iter().position(|task| match task.work {
            Work::Chains(_) => true,
            Work::Argon2(..) => allows_argon2 && (task.standing != Standing::Lengthy || self.has_only_fallbacks()),
        })?;
        self.is_argon2_running |= matches!(self.waiting[at].work, Work::Argon2(..));
        Some(self.waiting.remove(at))
    }

    pub fn finish(&mut self, task: &Task<'_>) {
        self.is_argon2_running &= matches!(task.work, Work::Chains(_));
        let at = self.unfinished.iter().position(|&standing| standing == task.standing);
        self.unfinished.swap_remove(at.expect("it was started"));
    }

    pub fn has_only_fallbacks(&self) -> bool {
        self.unfinished.iter().all(|&standing| standing >= Standing::Fallback)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Argon2, Attempt, Kdf, Pbkdf2, plan::tasks};
    use super::*;
    use crate::Limits;
    use crate::hash::WHIRLPOOL;
    use widecipher::hash::Argon2Variant;

    #[test]
    fn argon2_runs_beside_chains_but_after_the_likeliest_and_alone() {
        let chain = &Kdf::Pbkdf2(Pbkdf2::new(&WHIRLPOOL, 1, b"", &Limits::NONE).unwrap());
        let argon2 = &Kdf::Argon2(Argon2::new(Argon2Variant::Id, 8, 1, 1, &[0; 8], &Limits::NONE).unwrap());
        let attempts = [
            (chain, Standing::Fallback, 9.0),
            (argon2, Standing::Fallback, 9.0),
            (chain, Standing::Usual, 1.0),
            (argon2, Standing::Usual, 2.0),
            (chain, Standing::Usual, 3.0),
            (chain, Standing::Likeliest, 0.0),
        ];
        let attempts =
            attempts.map(|(kdf, standing, worth)| Attempt { kdf, key_length: 64, check_every: 64, standing, worth });
        let mut queue = Queue::new(tasks(&attempts, 2));
        let mut running = [const { None }; 6];
        // Each step finishes one attempt or none, and then starts the one that should come next.
        for (finished, next) in [
            (None, Some(5)),
            (None, Some(4)),
            (None, Some(2)),
            (Some(5), Some(3)),
            (Some(4), Some(0)),
            (Some(2), None),
            (Some(3), Some(1)),
        ] {
            assert!(!queue.has_only_fallbacks());
            finished.and_then(|index: usize| running[index].take()).inspect(|task| queue.finish(task));
            let started = queue.start().map(|task| {
                let index = match &task.work {
                    Work::Chains(pieces) => pieces[0].attempt,
                    Work::Argon2(index, _) => *index,
                };
                running[index] = Some(task);
                index
            });
            assert_eq!(started, next);
        }
        assert!(queue.has_only_fallbacks());
    }

    #[test]
    fn a_lengthy_argon2_waits_for_the_usual_chains() {
        let chain = &Kdf::Pbkdf2(Pbkdf2::new(&WHIRLPOOL, 1, b"", &Limits::NONE).unwrap());
        let argon2 = &Kdf::Argon2(Argon2::new(Argon2Variant::Id, 8, 1, 1, &[0; 8], &Limits::NONE).unwrap());
        let attempts = [(argon2, Standing::Lengthy), (chain, Standing::Usual)];
        let attempts =
            attempts.map(|(kdf, standing)| Attempt { kdf, key_length: 64, check_every: 64, standing, worth: 1.0 });
        let mut queue = Queue::new(tasks(&attempts, 2));
        let usual = queue.start().unwrap();
        assert!(queue.start().is_none());
        queue.finish(&usual);
        assert!(queue.start().is_some_and(|task| task.standing == Standing::Lengthy));
    }
}
