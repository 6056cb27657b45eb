//! What the file examples share: one-line errors, progress, and output that appears whole or not at all.

mod interrupt;
mod output;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod report;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use output::Destination;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

/// A multiple of every block and sector size.
const PIECE_BYTES: usize = 1 << 20;

/// Parses the arguments and runs `work`. A failure or a signal prints one line.
pub fn run<Arguments: clap::Parser>(work: impl FnOnce(Arguments) -> Result<()>) -> ExitCode {
    let message = match Arguments::try_parse() {
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            let text = error.to_string();
            let first_paragraph = text.lines().take_while(|line| !line.is_empty()).map(str::trim);
            format!("{}; try --help", first_paragraph.collect::<Vec<_>>().join(" "))
        }
        Ok(arguments) => match interrupt::watch().and_then(|()| work(arguments)) {
            Ok(()) => return ExitCode::SUCCESS,
            // A signal to a whole pipeline also cuts the input short, which is not the cause to report.
            Err(error) => format!("error: {:#}", interrupt::check().err().unwrap_or(error)),
        },
    };
    report::failure(&message);
    ExitCode::FAILURE
}

fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Opens a file to read. `-` is standard input.
pub fn open(path: &Path) -> Result<File> {
    if is_standard_stream(path) {
        return platform::duplicate(io::stdin()).context("cannot open standard input");
    }
    ensure!(!path.is_dir(), "{} is a directory", path.display());
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

/// Refuses an output that would replace an input, which a wrong key could never bring back.
pub fn ensure_distinct(output: &Path, input: &Path) -> Result<()> {
    let identify = |path, stream: io::Result<File>| {
        if is_standard_stream(path) { platform::identify_stream(stream.ok()?) } else { platform::identify(path) }
    };
    let written = identify(output, platform::duplicate(io::stdout()));
    let is_same = written.is_some() && written == identify(input, platform::duplicate(io::stdin()));
    ensure!(!is_same, "the output {} is also an input", output.display());
    Ok(())
}

/// Streams `input` through `process(piece, is_last)` into `output`. Every piece but the last has `PIECE_BYTES`.
///
/// A file is written under another name and renamed at the end. `-`, which is standard output, any other open
/// descriptor, a device and a pipe are written directly.
pub fn transform(
    input: impl Read,
    length: Option<u64>,
    output: &Path,
    process: impl FnMut(&mut Vec<u8>, bool) -> Result<()>,
) -> Result<()> {
    let cannot_write = || format!("cannot write {}", output.display());
    match Destination::find(output).with_context(cannot_write)? {
        Destination::Stream(stream) => pump(input, length, stream, process),
        Destination::File(target) => {
            let temporary = interrupt::Temporary::beside(target).with_context(cannot_write)?;
            pump(input, length, temporary.file(), process)?;
            temporary.publish().with_context(cannot_write)
        }
    }
}

fn pump(
    mut input: impl Read,
    length: Option<u64>,
    mut output: impl Write,
    mut process: impl FnMut(&mut Vec<u8>, bool) -> Result<()>,
) -> Result<()> {
    // It draws only on a terminal.
    let style = ProgressStyle::with_template("{wide_bar} {bytes} at {bytes_per_sec}, {eta} left")?;
    let progress = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let progress = progress.with_style(style).with_finish(ProgressFinish::AndClear);
    let mut read = |piece: &mut Vec<u8>| {
        piece.clear();
        input.by_ref().take(PIECE_BYTES as u64).read_to_end(piece).context("cannot read the input")
    };
    let (mut piece, mut next) = (Vec::with_capacity(PIECE_BYTES + 16), Vec::with_capacity(PIECE_BYTES + 16));
    read(&mut piece)?;
    loop {
        let is_last = piece.len() < PIECE_BYTES || read(&mut next)? == 0;
        interrupt::check()?;
        progress.inc(piece.len() as u64);
        process(&mut piece, is_last)?;
        output.write_all(&piece).context("cannot write the output")?;
        if is_last {
            return Ok(());
        }
        std::mem::swap(&mut piece, &mut next);
    }
}
