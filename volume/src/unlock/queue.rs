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

    /// Argon2 runs beside the chains. It takes much memory, so it waits for the likeliest of them, and for any other Argon2.
    ///
    /// After `None`, whatever is left is for the cores that are busy.
    pub fn start(&mut self) -> Option<Task<'a>> {
        let allows_argon2 = !self.is_argon2_running && !self.unfinished.contains(&Standing::Likeliest);
        let at = self.waiting.iter().position(|task| allows_argon2 || matches!(task.work, Work::Chains(_)))?;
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
