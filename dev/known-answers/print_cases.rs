//! Prints the tests' seeded cases for `answer.cpp`. It runs no cipher.
//!
//! Each set starts with the line `ID MODE COUNT QUICK_COUNT`. Each case is a line `xKEY xIV SECTOR_SIZE xDATA`, where
//! the `x` keeps empty hex visible.

#[path = "../../tests/common/algorithms.rs"]
mod algorithms;
#[path = "../../tests/common/known_answers/cases.rs"]
mod cases;

use cases::{Case, Mode, cases, quick_count};
use hex::encode;

fn main() {
    for entry in algorithms::entries() {
        for mode in Mode::all_of(&entry) {
            let cases: Vec<_> = cases(&entry, mode).collect();
            println!("{} {mode} {} {}", entry.id, cases.len(), quick_count(&entry));
            for Case { key, iv, sector_size, data } in cases {
                println!("x{} x{} {sector_size} x{}", encode(key), encode(iv), encode(data));
            }
        }
    }
}
