//! The harness that the test programs share.

#![allow(dead_code, unused_imports, reason = "each test program uses a part")]

pub mod algorithms;
pub mod constant_time;
pub mod known_answers;
mod shared_folder;
pub mod vectors;

use proptest::strategy::{BoxedStrategy, Strategy};
use std::any::Any;
use std::io::Write;
use std::sync::LazyLock;
use widecipher::Kernel;
use widecipher::cipher::{Array, InOutBuf, array::ArraySize};

/// Says once what was skipped and why, past the test runner's capture of `eprintln!`.
#[allow(clippy::explicit_write, reason = "`eprintln!` would be captured")]
pub fn report_skip(what: &str, why: &str) {
    static REPORTED: std::sync::Mutex<std::collections::BTreeSet<String>> =
        std::sync::Mutex::new(std::collections::BTreeSet::new());
    if REPORTED.lock().unwrap().insert(what.into()) {
        writeln!(std::io::stderr(), "skipped {what}: {why}").unwrap();
    }
}

/// Each with its kernels, of which the first is the default.
pub fn unlisted_algorithms() -> Vec<(algorithms::Algorithm, Vec<Kernel>)> {
    vec![
        (algorithms::ARGON2, widecipher::hash::Argon2::kernels().collect()),
        (algorithms::GHASH, ghash_kernels().collect()),
        (algorithms::POLY1305, widecipher::hash::Poly1305::kernels().collect()),
    ]
}

/// With its kernels, once for each of its types.
pub fn every_algorithm() -> impl Iterator<Item = (algorithms::Algorithm, Vec<Kernel>)> {
    algorithms::entries().into_iter().map(|entry| (entry.algorithm, (entry.kernels)())).chain(unlisted_algorithms())
}

pub fn every_kernel() -> impl Iterator<Item = Kernel> {
    every_algorithm().flat_map(|(_, kernels)| kernels)
}

fn is_named_by(word: &str, kernel: &Kernel) -> bool {
    kernel.name().contains(word) || kernel.cpu_features().any(|feature| feature == word)
}

/// The words of `WIDECIPHER_KERNELS`. A misspelt one would leave its kernels untested, so it fails.
static FILTER: LazyLock<Vec<String>> = LazyLock::new(|| {
    let words: Vec<_> = std::env::var("WIDECIPHER_KERNELS").unwrap_or_default().split(',').map(String::from).collect();
    for word in &words {
        assert!(every_kernel().any(|kernel| is_named_by(word, &kernel)), "WIDECIPHER_KERNELS: no kernel has {word:?}");
    }
    words
});

/// The kernels that this CPU runs. `WIDECIPHER_KERNELS=gfni,AVX2` keeps those that have one of the words within their
/// names or among their CPU features.
pub fn runnable(algorithm: &str, kernels: impl Iterator<Item = Kernel>) -> Vec<Kernel> {
    let (supported, unsupported): (Vec<_>, Vec<_>) =
        kernels.filter(|kernel| FILTER.iter().any(|word| is_named_by(word, kernel))).partition(Kernel::is_supported);
    if !unsupported.is_empty() {
        let names: Vec<_> = unsupported.iter().map(Kernel::name).collect();
        report_skip(&format!("{algorithm} on {}", names.join(", ")), "this CPU lacks their features");
    }
    supported
}

pub fn runnable_names(algorithm: &str, kernels: impl Iterator<Item = Kernel>) -> Vec<&'static str> {
    runnable(algorithm, kernels).iter().map(Kernel::name).collect()
}

pub fn ghash_kernels() -> impl Iterator<Item = Kernel> {
    widecipher::modes::Gcm::<widecipher::Aes128>::ghash_kernels()
}

pub fn blocks<N: ArraySize>(data: &mut [u8]) -> &mut [Array<u8, N>] {
    Array::slice_as_chunks_mut(data).0
}

/// Whether `WIDECIPHER_QUICK` asks for fewer cases, as an emulator needs.
pub fn is_quick() -> bool {
    std::env::var_os("WIDECIPHER_QUICK").is_some()
}

/// The same bytes for the same seed.
pub fn random_bytes(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// Runs `test` on `cases` seeded values of `strategy`, and shrinks a failure.
pub fn for_all<S: Strategy + 'static>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let erased = strategy.prop_map(|value| Box::new(value) as Box<dyn AnyValue>).boxed();
    for_all_erased(cases, erased, &|value| test(*(value as Box<dyn Any>).downcast().unwrap()));
}

/// Hides a value's type, so that proptest's large runner is compiled once.
trait AnyValue: Any + std::fmt::Debug {}
impl<T: Any + std::fmt::Debug> AnyValue for T {}

fn for_all_erased(cases: u32, strategy: BoxedStrategy<Box<dyn AnyValue>>, test: &dyn Fn(Box<dyn AnyValue>)) {
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
    let cases = if is_quick() { cases.div_ceil(8) } else { cases };
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let result = runner.run(&strategy, |value| {
        test(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Compares long buffers, and names the first wrong byte rather than printing both.
#[track_caller]
pub fn assert_same(actual: &[u8], expected: &[u8], context: std::fmt::Arguments<'_>) {
    assert_eq!(actual.len(), expected.len(), "{context}");
    if actual != expected {
        let at = actual.iter().zip(expected).position(|(a, b)| a != b).unwrap();
        let excerpt = |bytes: &[u8]| hex::encode(&bytes[at..bytes.len().min(at + 16)]);
        panic!("{context}: from byte {at} of {}, got {}, not {}", actual.len(), excerpt(actual), excerpt(expected));
    }
}

/// Runs `work` on `input` in pieces cut at `cuts`, in place and then apart, and checks both results.
#[track_caller]
pub fn check_in_pieces<W: FnMut(InOutBuf<'_, '_, u8>)>(
    start: impl Fn() -> W,
    input: &[u8],
    cuts: &[usize],
    expected: &[u8],
    context: std::fmt::Arguments<'_>,
) {
    let mut ends: Vec<_> = cuts.iter().map(|&cut| cut.min(input.len())).chain([input.len()]).collect();
    ends.sort();
    for in_place in [true, false] {
        let (mut work, mut output, mut done) =
            (start(), if in_place { input.to_vec() } else { vec![0xa5; input.len()] }, 0);
        for &end in &ends {
            let piece = &mut output[done..end];
            work(if in_place { piece.into() } else { InOutBuf::new(&input[done..end], piece).unwrap() });
            done = end;
        }
        assert_same(&output, expected, format_args!("{context}, cut at {ends:?}, in place: {in_place}"));
    }
}

/// A block cipher's kernel with AVX-512 may take long input two batches at a time, in code of its own. None takes more
/// than 128 blocks.
pub fn batches_at_once(kernel: &str) -> usize {
    if kernel.starts_with("avx512") && !kernel.ends_with("-128") { 2 } else { 1 }
}

/// A message in CTR for which the kernels on AES instructions read their table of cached rounds.
pub const LONG_CTR_BYTES: usize = 8300;

/// The same in GCM, which starts to read it sooner.
pub const LONG_GCM_BYTES: usize = 5700;

/// Those kernels have code of their own for such messages, and for GCM and OCB.
pub fn is_aes_by_instructions(entry: &algorithms::Entry, kernel: &str) -> bool {
    entry.algorithm.name == "AES" && kernel.contains("aes")
}

/// As many as it takes at once, and then what is left for its loop over single batches.
pub fn batches_for_every_loop(kernel: &str) -> usize {
    2 * batches_at_once(kernel) - 1
}
