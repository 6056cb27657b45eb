//! Which kernels exist, and which of them each constructor takes.
//!
//! This is a small program of its own, since CI builds it again for each `cfg` that changes the choice.

#[path = "../common/mod.rs"]
mod common;
mod constructors;
mod lenient;
mod older_cpus;
mod released_kernels;

/// The words of each line of a table, without its comments.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split_whitespace().collect())
}
