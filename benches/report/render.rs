//! A report as Markdown.

use super::format::{Cliff, Curve, Report, StockMode};
use anyhow::Result;
use std::fmt::Write;

const METHOD: &str = "\
Block ciphers run CTR with a 128-bit key, unless the name ends in 256. Every message includes its set-up. \"Per byte\" is the
slope of the regression line from 0 to 4096 bytes. A hash kernel with lanes shares its time among 16 messages. Any
rows of GHASH take associated data in GCM over AES, whose own key is already set up.
";

const BOLD_IS_NEW: &str = "\
The row in bold is what `new` gives, with its kernel for long input; a hash takes one message. The others are pinned by
`with_kernel`, so their set-up and their kernels for short input can differ from those of `new`.
";

/// For a report without curves of `new`.
const BOLD_IS_PINNED: &str = "\
Every row is pinned by `with_kernel`. The kernel in bold is the one that `new` uses for long input, but `new` itself was
not timed: its set-up and its kernels for short input can differ.
";

const STOCK_MODES: &str = "\
Time per byte of one packet through the original `ctr` and `cbc` crates, with the key already set up. Our cipher is from
`new`. CBC takes the packet's whole blocks.

| Algorithm | Mode | Bytes | Our cipher and mode | Our cipher, stock mode | RustCrypto's cipher, stock mode | Gain from our cipher alone |
| --- | --- | ---: | ---: | ---: | ---: | ---: |
";

const CLIFFS: &str = "\
Lengths up to 16 KiB at which `new` is over 15% slower than a pinned kernel, or over 20% slower than on a longer message.
Block ciphers run CTR with the key already set up, and the others include their set-up.
";

/// Saved reports get this text too, so it must hold for the rows of every version.
const CLAIMS: &str = "\
Each ratio is of speeds, unless it says instructions. Ours are on the CPU above.

- A row with no figure has no ratio in its paper. Kivilinna did not time counter-mode caching against none, and our
  uncached side also pays for the `ctr` crate.
- Matsui's Pentium 4 differs from his Athlon 64: lanes gain 1.30 for SHA-256 and 1.28 for SHA-512, SHA-512 runs at 0.82 of
  the speed of SHA-256, and bit-sliced Camellia at 1.10 of that of tables.
- Joseph's packets redo only the IV. Our rows \"with set-up\" redo the key as well. His code is 32-bit.
- `portable` Rust stands in for the papers' C.
- Our bit-sliced kernels include their transposes. Matsui does not say whether his figures do.
- Götzfried and Müller time Twofish's modes, with a 256-bit key, and their disk in the Linux kernel. Ours run in user space
  with a 128-bit key. They do not say whether the disk was read or written, and we compare it with reading.

| Paper | Claim | Its ratio | Its CPU | Ours |
| --- | --- | ---: | --- | ---: |
";

/// An algorithm's name may come from a saved file, and must not steer a path.
pub fn file_stem(algorithm: &str) -> String {
    algorithm.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// The shortest length from which `curve` stays ahead of `baseline`.
fn leads_from(curve: &Curve, baseline: &Curve) -> Option<usize> {
    let pairs = curve.points.iter().zip(&baseline.points).rev();
    pairs.take_while(|(ours, theirs)| ours.1 < theirs.1 && ours.0 > 0).last().map(|(ours, _)| ours.0)
}

fn kernel_table(text: &mut String, new: Option<&Curve>, curves: &[Curve]) -> Result<()> {
    writeln!(
        text,
        "| Kernel | Per byte | Empty message | Over `portable` | Ahead of it from |\n| --- | ---: | ---: | ---: | ---: |"
    )?;
    let portable = curves.iter().find(|curve| curve.kernel == "portable").unwrap_or(&curves[0]);
    let pinned = curves.iter().map(|curve| {
        let bold = if curve.is_default && new.is_none() { "**" } else { "" };
        (curve, format!("{bold}`{}`{bold}", curve.kernel))
    });
    for (curve, name) in new.map(|curve| (curve, format!("**`new`: `{}`**", curve.kernel))).into_iter().chain(pinned) {
        let (slope, empty) = (curve.cycles_per_byte, curve.points.first().map_or(0.0, |point| point.1));
        let lead = leads_from(curve, portable).map(|length| format!("{length} bytes")).unwrap_or_default();
        writeln!(text, "| {name} | {slope:.2} | {empty:.0} | {:.2} | {lead} |", portable.cycles_per_byte / slope)?;
    }
    Ok(())
}

fn stock_mode_table(text: &mut String, rows: &[StockMode]) -> Result<()> {
    write!(text, "\n## The stock mode crates\n\n{STOCK_MODES}")?;
    for StockMode { algorithm, mode, bytes, own_mode, stock_mode, rustcrypto } in rows {
        let gain = rustcrypto / stock_mode;
        writeln!(
            text,
            "| {algorithm} | {mode} | {bytes} | {own_mode:.2} | {stock_mode:.2} | {rustcrypto:.2} | {gain:.2} |"
        )?;
    }
    Ok(())
}

pub fn cliff_table(cliffs: &[Cliff]) -> Result<String> {
    let heading = match cliffs {
        [] => "There are none.",
        _ => "| Algorithm | Bytes | Slower than | Ratio |\n| --- | ---: | --- | ---: |",
    };
    let mut text = format!("## Cliffs\n\n{CLIFFS}\n{heading}\n");
    for Cliff { algorithm, length, rival, rival_length, ratio } in cliffs {
        writeln!(text, "| {algorithm} | {length} | `{rival}` on {rival_length} bytes | {ratio:.2} |")?;
    }
    Ok(text)
}

pub fn markdown(report: &Report) -> Result<String> {
    let mut text = format!(
        "# Benchmark report\n\nMade by `cargo bench --bench report` on {}. Times are {}.\n",
        report.cpu, report.unit
    );
    write!(text, "\n{METHOD}\n{}", if report.from_new.is_empty() { BOLD_IS_PINNED } else { BOLD_IS_NEW })?;
    for curves in report.algorithms() {
        let name = file_stem(&curves[0].algorithm);
        writeln!(text, "\n## {name}\n")?;
        kernel_table(&mut text, report.curve_of_new(&curves[0].algorithm), curves)?;
        writeln!(text, "\n![Time per byte against length for {name}]({name}.svg)")?;
    }

    if !report.stock_modes.is_empty() {
        stock_mode_table(&mut text, &report.stock_modes)?;
    }

    if let Some(cliffs) = &report.cliffs {
        write!(text, "\n{}", cliff_table(cliffs)?)?;
    }

    write!(text, "\n## The papers' claims\n\n{CLAIMS}")?;
    for claim in &report.claims {
        let ratio = |value: Option<f64>, absent: &str| value.map_or(absent.into(), |ratio| format!("{ratio:.2}"));
        let (theirs, ours) = (ratio(claim.paper_ratio, "no figure"), ratio(claim.ratio, "cannot run here"));
        writeln!(text, "| {} | {} | {theirs} | {} | {ours} |", claim.paper, claim.claim, claim.paper_cpu)?;
    }

    text += "\n## Instructions\n\n| Instruction | Latency | Time for each of many |\n| --- | ---: | ---: |\n";
    for timing in &report.instructions {
        writeln!(text, "| {} | {:.1} | {:.2} |", timing.instruction, timing.latency, timing.throughput)?;
    }
    Ok(text)
}
