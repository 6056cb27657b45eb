//! What the file examples share: one-line errors, progress, and output that appears whole or not at all.

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A multiple of every block and sector size.
const PIECE_BYTES: usize = 1 << 20;

/// Parses the arguments and runs `work`. A failure prints one line.
pub fn run<Arguments: clap::Parser>(work: impl FnOnce(Arguments) -> Result<()>) -> ExitCode {
    let message = match Arguments::try_parse() {
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => format!("{}; try --help", error.to_string().split("\n\n").next().unwrap_or_default()),
        Ok(arguments) => match work(arguments) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => format!("error: {error:#}"),
        },
    };
    eprintln!("{}", message.split_whitespace().collect::<Vec<_>>().join(" "));
    ExitCode::FAILURE
}

pub fn open(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), "{} is a directory", path.display());
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

/// Refuses an output that would replace an input, which a wrong key could never bring back.
pub fn ensure_distinct(output: &Path, input: &Path) -> Result<()> {
    let is_same =
        output.exists() && fs::canonicalize(output).is_ok_and(|path| fs::canonicalize(input).ok() == Some(path));
    ensure!(!is_same, "the output {} is also an input", output.display());
    Ok(())
}

/// Streams `input` through `process(piece, is_last)` into `output`. Every piece but the last has `PIECE_BYTES`.
///
/// A file is written under another name and renamed at the end. A device or a pipe is written directly.
pub fn transform(
    input: impl Read,
    length: Option<u64>,
    output: &Path,
    process: impl FnMut(&mut Vec<u8>, bool) -> Result<()>,
) -> Result<()> {
    let cannot_write = || format!("cannot write {}", output.display());
    ensure!(!output.is_dir(), "{} is a directory", output.display());
    if output.exists() && !output.is_file() {
        let device = File::options().write(true).open(output).with_context(cannot_write)?;
        return pump(input, length, device, &AtomicBool::new(false), process);
    }
    // The first signal lets the temporary file be removed; a second one ends the program at once.
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, 1, Arc::clone(&interrupted))?;
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    let target = fs::canonicalize(output).or_else(|_| std::path::absolute(output)).with_context(cannot_write)?;
    let folder = target.parent().with_context(cannot_write)?;
    let temporary = tempfile::NamedTempFile::new_in(folder).map_err(|error| std::io::Error::from(error.kind()));
    let temporary = temporary.with_context(cannot_write)?;
    pump(input, length, temporary.as_file(), &interrupted, process)?;
    temporary.as_file().sync_all().with_context(cannot_write)?;
    temporary.persist(&target).map_err(|failure| failure.error).with_context(cannot_write)?;
    Ok(())
}

fn pump(
    mut input: impl Read,
    length: Option<u64>,
    mut output: impl Write,
    interrupted: &AtomicBool,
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
        if interrupted.load(Ordering::Relaxed) {
            bail!("interrupted");
        }
        progress.inc(piece.len() as u64);
        process(&mut piece, is_last)?;
        output.write_all(&piece).context("cannot write the output")?;
        if is_last {
            return Ok(());
        }
        std::mem::swap(&mut piece, &mut next);
    }
}
