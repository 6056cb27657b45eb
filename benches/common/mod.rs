//! What the benchmarks and the `speed` example share.

#![allow(dead_code, unused_imports, reason = "each program uses a part")]

#[path = "../../tests/common/algorithms.rs"]
mod algorithms;
pub mod catalog;
pub mod clock;
#[path = "../../src/cpu/identity.rs"]
pub mod identity;

/// The algorithms whose names contain one of `words`, or all if there are none.
pub fn filtered(words: &[String]) -> anyhow::Result<Vec<catalog::Algorithm>> {
    filtered_among(catalog::algorithms(), words)
}

/// The same among these.
pub fn filtered_among(
    mut algorithms: Vec<catalog::Algorithm>,
    words: &[String],
) -> anyhow::Result<Vec<catalog::Algorithm>> {
    let compact = |word: &str| word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let words: Vec<_> =
        words.iter().flat_map(|word| word.split(',')).map(compact).filter(|word| !word.is_empty()).collect();
    let names: Vec<_> = algorithms.iter().map(|algorithm| algorithm.name).collect();
    if let Some(unknown) = words.iter().find(|word| !names.iter().any(|name| name.contains(*word))) {
        anyhow::bail!("no algorithm matches {unknown:?}; there are {}", names.join(", "));
    }
    algorithms.retain(|algorithm| words.is_empty() || words.iter().any(|word| algorithm.name.contains(word)));
    Ok(algorithms)
}
