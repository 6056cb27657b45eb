//! From the flags to an open volume.

use super::advice::explain;
use super::arguments::{Place, Secret, open_seekable};
use crate::passphrase::{Extent, PassphraseFile};
use crate::{files, prompt, report};
use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::PathBuf;
use widecipher_volume::{Error, OpenOptions, Progress, Volume};

/// As many as cryptsetup allows.
const TRIES: u32 = 3;

pub fn open(place: &Place, secret: &Secret, allows_unverified: bool) -> Result<Volume<File>> {
    let is_consistent = place.format.zip(secret.format()).is_none_or(|(asked, implied)| asked == implied);
    ensure!(is_consistent, "--format names one format, but other flags are for the other");
    let (image, header) = (open_seekable(&place.image)?, place.header.as_deref().map(open_seekable).transpose()?);
    let key_files = secret.key_files()?.into_iter().map(read_key_file).collect::<Result<Vec<_>>>()?;
    let options = secret.apply(place.options(secret.format())).unverified(allows_unverified);
    let options = key_files.iter().fold(options, |options, contents| options.key_file(contents));
    let attempt = |options: OpenOptions<'_>, passphrase: &[u8]| match &header {
        Some(header) => options.open_detached(header, image.try_clone()?, passphrase),
        None => options.open(image.try_clone()?, passphrase),
    };
    let unlock = |passphrases: &[&[u8]]| {
        let options = passphrases[1..].iter().fold(options.clone(), |options, other| options.also_try(other));
        showing_progress(|report| attempt(options.on_progress(report), passphrases[0]))
    };
    let refuse = |error: Error, oddity: Option<&str>| anyhow!(explain(&error, place, secret, oddity));

    if let Some(path) = secret.file() {
        let extent = secret.keyfile_size.filter(|&size| size > 0).map_or(Extent::All, Extent::Exactly);
        let file = PassphraseFile::read(path, secret.keyfile_offset.unwrap_or(0), extent)?;
        let readings = if secret.volume_key_file.is_some() { vec![&file.bytes[..]] } else { file.readings() };
        return unlock(&readings).map_err(|error| refuse(error, file.oddity()));
    }
    // Nobody should type a passphrase for what none opens, so this goes as far as the key derivation.
    match attempt(options.clone().on_progress(&|_| ControlFlow::Break(())), b"") {
        Err(Error::Cancelled) => {}
        outcome => return outcome.map_err(|error| refuse(error, None)),
    }
    if !prompt::is_possible() {
        // Key files can do without a passphrase.
        ensure!(!key_files.is_empty(), "there is no terminal to ask for the passphrase on; give --passphrase-file");
        return unlock(&[b""]).map_err(|error| refuse(error, Some("was not given")));
    }
    let question = format!("Passphrase for {}: ", report::escape(&place.image.to_string_lossy()));
    let mut tries_left = TRIES;
    loop {
        tries_left -= 1;
        match unlock(&[&prompt::ask(&question)?]) {
            Err(error @ Error::WrongPassphrase { .. }) if tries_left > 0 => report::remark(&error.to_string()),
            outcome => return outcome.map_err(|error| refuse(error, None)),
        }
    }
}

fn read_key_file(path: PathBuf) -> Result<Vec<u8>> {
    let mut contents = Vec::new();
    let mut start = files::open(&path)?.take(OpenOptions::KEY_FILE_BYTES as u64);
    start.read_to_end(&mut contents).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(!contents.is_empty(), "the key file {} is empty", path.display());
    Ok(contents)
}

fn showing_progress<T>(work: impl FnOnce(&(dyn Fn(Progress) -> ControlFlow<()> + Sync)) -> T) -> T {
    // It draws only on a terminal.
    let style = ProgressStyle::with_template("unlocking {wide_bar} {percent}% tried, {elapsed}");
    let bar = ProgressBar::no_length()
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    work(&|progress| {
        bar.set_length(progress.total);
        bar.set_position(progress.done);
        ControlFlow::Continue(())
    })
}
