//! From the flags to an open volume.

use super::advice::explain;
use super::arguments::{Place, Secret, open_seekable, read_key_files};
use crate::files::lock;
use crate::passphrase::{Extent, PassphraseFile};
use crate::{prompt, report};
use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fs::File;
use std::ops::ControlFlow;
use widecipher_volume::{Error, OpenOptions, Progress, Volume};

/// As many as cryptsetup allows.
const TRIES: u32 = 3;

pub fn open(place: &Place, secret: &Secret, allows_unverified: bool) -> Result<Volume<File>> {
    open_in(&open_seekable(&place.image)?, place, secret, allows_unverified)
}

/// It also keeps a writer out, which would make the plaintext a mix of old and new.
pub fn open_to_read(place: &Place, secret: &Secret, allows_unverified: bool) -> Result<Volume<File>> {
    let image = open_seekable(&place.image)?;
    lock::for_reading(&image).with_context(|| format!("cannot read {}", place.image.display()))?;
    open_in(&image, place, secret, allows_unverified)
}

fn open_in(image: &File, place: &Place, secret: &Secret, allows_unverified: bool) -> Result<Volume<File>> {
    open_by(place, secret, &|options, header, passphrase| {
        let options = options.unverified(allows_unverified);
        match header {
            Some(header) => options.open_detached(header, image.try_clone()?, passphrase),
            None => options.open(image.try_clone()?, passphrase),
        }
    })
}

/// Calls the library with the options, any detached header and a passphrase.
type Opener<'a, V> = &'a dyn Fn(OpenOptions<'_>, Option<&File>, &[u8]) -> Result<V, Error>;

pub fn open_by<V>(place: &Place, secret: &Secret, opener: Opener<'_, V>) -> Result<V> {
    let is_consistent = place.format.zip(secret.format()).is_none_or(|(asked, implied)| asked == implied);
    ensure!(is_consistent, "--format names one format, but other flags are for the other");
    let (header, key_files) =
        (place.header.as_deref().map(open_seekable).transpose()?, read_key_files(&secret.key_files()?)?);
    let options = secret.apply(place.options(secret.format()));
    let options = key_files.iter().fold(options, |options, contents| options.key_file(contents));
    let attempt = |options: OpenOptions<'_>, passphrase: &[u8]| opener(options, header.as_ref(), passphrase);
    let unlock = |passphrases: &[&[u8]]| {
        let options = passphrases[1..].iter().fold(options.clone(), |options, other| options.also_try(other));
        showing_progress(|report| attempt(options.on_progress(report), passphrases[0]))
    };
    let refuse = |error: Error, oddity: Option<&str>| anyhow!(explain(&error, place, secret, oddity));

    if let Some(path) = secret.file() {
        let extent = Extent::of_size(secret.keyfile_size);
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
