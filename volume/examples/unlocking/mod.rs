//! What `luks` and `veracrypt` share: from their files to a plain image.

mod passphrase;

use crate::support;
use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use passphrase::PassphraseFile;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;
use widecipher_volume::{Error, Limits, OpenOptions, Progress, Volume};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Holds the passphrase. It is tried whole, without a final line break, and as its first line alone
    #[arg(long, value_name = "FILE")]
    passphrase_file: PathBuf,
    /// A detached header, or a backup of the header
    #[arg(long, value_name = "FILE")]
    header: Option<PathBuf>,
    /// Give the key derivation any memory and time that the header asks for
    #[arg(long)]
    no_limits: bool,
    /// The volume: a file or a device
    image: PathBuf,
    /// The file to write, or - for standard output; a file is replaced only on success
    output: PathBuf,
}

/// `advice` says what the user might do about an error.
pub fn decrypt(
    arguments: &Arguments,
    options: OpenOptions<'_>,
    advice: fn(&Error) -> Option<&'static str>,
) -> Result<()> {
    let file = PassphraseFile::read(&arguments.passphrase_file)?;
    let (image, header) =
        (support::open(&arguments.image)?, arguments.header.as_deref().map(support::open).transpose()?);
    for input in [&arguments.image, &arguments.passphrase_file].into_iter().chain(&arguments.header) {
        support::ensure_distinct(&arguments.output, input)?;
    }

    let options = options.limits(if arguments.no_limits { Limits::NONE } else { Limits::default() });
    let volume = unlock(options, header, &image, &file.readings()).map_err(|error| {
        let oddity =
            file.oddity().filter(|_| matches!(error, Error::WrongPassphrase { .. } | Error::PassphraseTooLong { .. }));
        let lifting = is_over_limit(&error).then_some("--no-limits lifts that");
        let remarks = [lifting, oddity, advice(&error)].into_iter().flatten();
        anyhow!(remarks.fold(error.to_string(), |message, remark| message + "; " + remark))
    })?;

    let info = volume.info().clone();
    let is_blank = arguments.header.is_none() && has_zeros_at(&image, info.data_offset)?;
    support::transform(volume, Some(info.size), &arguments.output, |_, _| Ok(()))?;
    if is_blank {
        eprintln!(
            "warning: the data's first sector was never written, so it decrypts to junk; a detached header needs --header"
        );
    }
    if info.has_damaged_header {
        eprintln!("warning: one of the two LUKS2 headers is damaged, so the other was used");
    }
    if info.ignored_bytes > 0 {
        eprintln!(
            "warning: ignored {} bytes after the last whole sector; they are strays, or the volume is cut off",
            info.ignored_bytes
        );
    }
    Ok(())
}

fn has_zeros_at(mut image: &File, offset: u64) -> Result<bool> {
    let mut sector = [0; 512];
    image.seek(SeekFrom::Start(offset)).and_then(|_| image.read_exact(&mut sector)).context("cannot read the image")?;
    Ok(sector == [0; 512])
}

fn is_over_limit(error: &Error) -> bool {
    match error {
        Error::WrongPassphrase { untried, .. } => untried.first().is_some_and(|first| is_over_limit(&first.reason)),
        other => matches!(other, Error::OverLimit { .. }),
    }
}

fn unlock<'a>(
    options: OpenOptions<'_>,
    header: Option<File>,
    image: &'a File,
    passphrases: &[&[u8]],
) -> Result<Volume<&'a File>, Error> {
    // It draws only on a terminal. The clock keeps going through Argon2, which reports nothing until it ends.
    let style = ProgressStyle::with_template("{spinner} unlocking {wide_bar} {percent}% tried, {elapsed}");
    let bar = ProgressBar::no_length()
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    let report = |progress: Progress| {
        bar.set_length(progress.total);
        bar.set_position(progress.done);
        ControlFlow::Continue(())
    };
    let options = passphrases[1..].iter().fold(options, |options, other| options.also_try(other)).on_progress(&report);
    match header {
        Some(header) => options.open_detached(header, image, passphrases[0]),
        None => options.open(image, passphrases[0]),
    }
}
