//! Answers from independent libraries, of which only digests are kept. `tools/known-answers/run` makes them.

mod cases;

use super::algorithms::{self, Entry};
pub use cases::{Case, Mode};
use sha2::{Digest, Sha256};

/// Each line's type, mode, and SHA-256 digests of the outputs of all the cases and of the quick ones.
pub fn recorded() -> impl Iterator<Item = [&'static str; 4]> {
    let lines = include_str!("digests.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(' ').collect::<Vec<_>>().try_into().unwrap())
}

/// Each case with its right output: what `compute` gives, once the digest has shown that the libraries gave the same.
pub fn answers(entry: &Entry, mode: Mode, compute: impl Fn(&Case) -> Vec<u8>) -> Vec<(Case, Vec<u8>)> {
    let Some([_, _, full, quick]) = recorded().find(|line| line[..2] == [entry.id, &mode.to_string()]) else {
        panic!("{} has no known answers for {mode}; tools/known-answers/run makes them", entry.id);
    };
    let (count, expected) = if super::is_quick() { (cases::quick_count(entry), quick) } else { (usize::MAX, full) };
    let (mut digest, mut answers) = (Sha256::new(), Vec::new());
    for case in cases::cases(entry, mode).take(count) {
        let output = compute(&case);
        digest.update(&output);
        answers.push((case, output));
    }
    assert_eq!(hex::encode(digest.finalize()), expected, "{}, {mode}: not the known answers", entry.id);
    answers
}
