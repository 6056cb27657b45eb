//! The tables of kernels against docs/kernels.md, and the choice that each older CPU should make.

use crate::common::algorithms::{Entry, GHASH, Listed, each_block_cipher, each_hash, each_stream_cipher};
use crate::common::constant_time::Promise;
use crate::common::ghash_kernels;
use widecipher::cipher::{KeyInit, KeyIvInit};
use widecipher::digest::Digest;
use widecipher::{Kernel, KernelSelect};

/// The first type under each name in the docs, with its default kernel.
fn algorithms() -> Vec<(Entry, Kernel)> {
    let mut all = Vec::new();
    macro_rules! block_cipher {
        (id: $id:ident, type: $Cipher:ty, $($rest:tt)*) => {
            all.push((<$Cipher>::ENTRY, <$Cipher>::new(&Default::default()).kernel()))
        };
    }
    macro_rules! stream_cipher {
        (id: $id:ident, type: $Cipher:ty, $($rest:tt)*) => {
            all.push((<$Cipher>::ENTRY, <$Cipher>::new(&Default::default(), &Default::default()).kernel()))
        };
    }
    macro_rules! hash {
        (id: $id:ident, type: $Hash:ty, $($rest:tt)*) => {
            all.push((<$Hash>::ENTRY, <$Hash>::new().kernel()))
        };
    }
    each_block_cipher!(block_cipher);
    each_stream_cipher!(stream_cipher);
    each_hash!(hash);
    all.dedup_by(|(entry, default), (first, first_default)| {
        let is_repeat = entry.algorithm.name == first.algorithm.name;
        let has_the_same_rows = (entry.kernels)() == (first.kernels)() && default == first_default;
        assert!(!is_repeat || has_the_same_rows && entry.size == first.size, "{} is unlike {}", entry.id, first.id);
        is_repeat
    });
    all
}

/// The rows of the first table under a heading of docs/kernels.md.
fn table_under(heading: &str) -> impl Iterator<Item = &'static str> {
    let lines = include_str!("../../docs/kernels.md").lines().skip_while(move |line| *line != heading);
    lines.skip_while(|line| !line.starts_with('|')).skip(2).take_while(|line| !line.is_empty())
}

#[test]
#[cfg_attr(not(x86_64_kernels), ignore = "the page lists the sizes on x86-64")]
fn the_docs_list_every_size() {
    let sizes = algorithms().into_iter().map(|(entry, _)| format!("| {} | {} |", entry.algorithm.name, entry.size));
    assert_eq!(table_under("## Sizes").collect::<Vec<_>>(), sizes.collect::<Vec<_>>());
}

#[test]
#[cfg_attr(not(any(x86_64_kernels, aarch64_kernels)), ignore = "the page lists the kernels of x86-64 and AArch64")]
fn the_docs_list_every_kernel() {
    let mut kernels = table_under(if cfg!(x86_64_kernels) { "## On x86-64" } else { "## On AArch64" });
    // Those that every target has stand only in the first table.
    let is_listed = |kernel: &&Kernel| {
        cfg!(x86_64_kernels) || !["portable", "scalar-"].iter().any(|name| kernel.name().starts_with(name))
    };
    let tables = algorithms().into_iter().map(|(entry, _)| (entry.algorithm.name, (entry.kernels)()));
    for (algorithm, built) in tables.chain([(GHASH.name, ghash_kernels().collect())]) {
        let row = |kernel: &Kernel| {
            let (name, features) = (kernel.name(), kernel.cpu_features().collect::<Vec<_>>().join(", "));
            let timing = if kernel.is_constant_time() { "yes" } else { "no" };
            format!("| {algorithm} | `{name}` | {features} | {} | {timing} |", kernel.width())
        };
        let rows: Vec<_> = built.iter().filter(is_listed).map(row).collect();
        let mut listed: Vec<_> = kernels.by_ref().take(rows.len()).collect();
        // `kernels()` moves this CPU's default to the front.
        listed.sort_by_key(|line| *line != rows[0]);
        assert!(listed == rows, "docs/kernels.md should have these rows, the first in its place:\n{}", rows.join("\n"));
    }
    assert_eq!(kernels.next(), None);
}

/// CI also runs this under each emulated CPU, with the portable backend, and with `--cfg widecipher_variable_time`.
#[test]
fn new_is_constant_time_for_all_but_hc128_and_sosemanuk() {
    let check = |entry: Entry, is_constant_time| Promise::of(&entry).check_new(entry.id, is_constant_time);
    macro_rules! block_cipher {
        (id: $id:ident, type: $Cipher:ty, $($rest:tt)*) => {
            check(<$Cipher>::ENTRY, <$Cipher>::new(&Default::default()).is_constant_time())
        };
    }
    macro_rules! stream_cipher {
        (id: $id:ident, type: $Cipher:ty, $($rest:tt)*) => {
            check(<$Cipher>::ENTRY, <$Cipher>::new(&Default::default(), &Default::default()).is_constant_time())
        };
    }
    macro_rules! hash {
        (id: $id:ident, type: $Hash:ty, $($rest:tt)*) => {
            check(<$Hash>::ENTRY, <$Hash>::new().is_constant_time());
            // `digest_many` and PBKDF2 start from this one.
            check(<$Hash>::ENTRY, <$Hash>::kernels().next().unwrap().is_constant_time());
        };
    }
    each_block_cipher!(block_cipher);
    each_stream_cipher!(stream_cipher);
    each_hash!(hash);
}

/// `.ci/other-cpus` and `.ci/targets` set `WIDECIPHER_CPU` to the model that qemu emulates.
#[test]
fn older_cpus_choose_the_expected_kernels() {
    let Ok(model) = std::env::var("WIDECIPHER_CPU") else {
        return crate::common::report_skip("the expected choice of kernels", "WIDECIPHER_CPU names no model");
    };
    let expected = match model.as_str() {
        "qemu64" => {
            "scalar-bitsliced-64 scalar-bitsliced-64 sse2-sliced-8 scalar-bitsliced-64 scalar-scan-16 \
            scalar-bitsliced-64 scalar-bitsliced-64 \
            sse2-lanes-4 sse2-lanes-1 portable sse2-sliced-1 x64-scalar-1 x64-scalar-1 scalar-bitsliced-1"
        }
        "core2duo" => {
            "ssse3-bitsliced-8 scalar-bitsliced-64 sse2-sliced-8 ssse3-pshufb-16 ssse3-pshufb-16 \
            ssse3-pshufb-16 ssse3-pshufb-16 \
            sse2-lanes-4 sse2-lanes-1 portable sse2-sliced-1 x64-scalar-1 x64-scalar-1 scalar-bitsliced-1"
        }
        "Nehalem" => {
            "ssse3-bitsliced-8 scalar-bitsliced-64 sse2-sliced-8 ssse3-pshufb-16 ssse3-pshufb-16 \
            ssse3-pshufb-16 ssse3-pshufb-16 \
            sse2-lanes-4 sse2-lanes-1 sse41-lanes-1 sse2-sliced-1 x64-scalar-1 x64-scalar-1 scalar-bitsliced-1"
        }
        "Westmere" => {
            "ssse3-aesni-8 ssse3-aesni-16 sse2-sliced-8 ssse3-pshufb-16 ssse3-pshufb-16 \
            ssse3-pshufb-16 ssse3-pshufb-16 \
            sse2-lanes-4 sse2-lanes-1 sse41-lanes-1 sse2-sliced-1 x64-scalar-1 x64-scalar-1 scalar-bitsliced-1"
        }
        "SandyBridge" => {
            "avx-aesni-8 avx-aesni-16 avx-sliced-8 avx-pshufb-16 ssse3-pshufb-16 \
            ssse3-pshufb-16 ssse3-pshufb-16 \
            sse2-lanes-4 avx-lanes-1 avx-lanes-1 avx-sliced-1 x64-scalar-1 x64-scalar-1 scalar-bitsliced-1"
        }
        "Haswell" => {
            "avx-aesni-8 avx2-aesni-32 avx2-sliced-16 avx2-pshufb-32 avx2-pshufb-32 avx2-pshufb-32 avx2-pshufb-32 \
            avx2-lanes-8 avx-lanes-1 avx-lanes-1 avx-sliced-1 avx2-schedule-1 avx2-schedule-1 avx2-pshufb-1"
        }
        // The CPU has AVX2, but the OS does not save its registers.
        "Haswell,-xsave" => {
            "ssse3-aesni-8 ssse3-aesni-16 sse2-sliced-8 ssse3-pshufb-16 ssse3-pshufb-16 \
            ssse3-pshufb-16 ssse3-pshufb-16 \
            sse2-lanes-4 sse2-lanes-1 sse41-lanes-1 sse2-sliced-1 x64-scalar-1 x64-scalar-1 scalar-bitsliced-1"
        }
        "Tigerlake" => {
            "avx2-vaes-16 avx512-gfni-64 avx512-ternlog-64 avx512-vbmi-64 avx512-vbmi-64 avx512-vbmi-64 \
            avx512-vbmi-64 avx512-lanes-16 avx512-lanes-1 avx512-lanes-1 avx512-ternlog-1 sse41-shani-1 \
            avx512-schedule-1 avx512-gfni-1"
        }
        // AArch64, with every optional instruction and without those of SHA-512.
        "max" => {
            "armv8-aes-8 armv8-aes-16 neon-sliced-16 neon-tbl-16 neon-tbl-32 neon-tbl-32 neon-tbl-32 \
            neon-lanes-8 portable portable portable armv8-sha2-1 armv8-sha512-1 scalar-bitsliced-1"
        }
        "cortex-a53" => {
            "armv8-aes-8 armv8-aes-16 neon-sliced-16 neon-tbl-16 neon-tbl-32 neon-tbl-32 neon-tbl-32 \
            neon-lanes-8 portable portable portable armv8-sha2-1 portable scalar-bitsliced-1"
        }
        _ => panic!("no expectations for {model}"),
    };
    let defaults: Vec<_> = algorithms().iter().map(|(_, default)| default.name()).collect();
    assert_eq!(defaults.join(" "), expected);
    // Camellia, Twofish, Blowfish, CAST-128 and CAST-256.
    let expected_on_request = match model.as_str() {
        "qemu64" | "core2duo" | "Nehalem" => "x64-table-2 x64-table-3 x64-table-4 x64-table-4 x64-table-4",
        "Westmere" => "ssse3-aesni-16 x64-table-3 x64-table-4 x64-table-4 x64-table-4",
        "SandyBridge" => "avx-aesni-16 avx-table-8 x64-table-4 x64-table-4 x64-table-4",
        "Haswell" => "avx2-aesni-32 avx2-pshufb-32 bmi2-table-4 x64-table-4 x64-table-4",
        "Haswell,-xsave" => "ssse3-aesni-16 x64-table-3 bmi2-table-4 x64-table-4 x64-table-4",
        "Tigerlake" => "avx512-gfni-64 avx512-vbmi-64 avx512-vbmi-64 avx512-vbmi-64 avx512-vbmi-64",
        _ => "armv8-aes-16 neon-tbl-16 a64-table-4 a64-table-4 a64-table-3",
    };
    macro_rules! on_request {
        ($($Cipher:ident)+) => {
            [$(widecipher::VariableTime::<widecipher::$Cipher>::new(&Default::default()).kernel().name()),+]
        };
    }
    assert_eq!(on_request!(Camellia128 Twofish Blowfish Cast5 Cast6).join(" "), expected_on_request);
    let expected_ghash = match model.as_str() {
        "Westmere" | "Haswell,-xsave" => "ssse3-clmul-8",
        "SandyBridge" | "Haswell" => "avx-clmul-8",
        "Tigerlake" => "avx512-clmul-32",
        "max" | "cortex-a53" => "armv8-pmull-8",
        _ => "portable",
    };
    assert_eq!(ghash_kernels().next().unwrap().name(), expected_ghash);
}
