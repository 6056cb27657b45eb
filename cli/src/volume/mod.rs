//! The subcommands for volumes.

mod advice;
mod arguments;
mod description;
mod encrypt;
mod mount;
mod unlock;

pub use encrypt::Encrypt;
pub use mount::Mount;

use crate::files::{self, Output};
use crate::report;
use anyhow::Result;
use arguments::{Format, Place, Secret};
use std::fs::File;
use std::path::PathBuf;
use widecipher_volume::{Error, Volume};

#[derive(clap::Args)]
pub struct Info {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    secret: Secret,
}

#[derive(clap::Args)]
pub struct Check {
    /// Accept a --header even if nothing shows that it belongs to the data
    #[arg(long)]
    unverified: bool,
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    secret: Secret,
}

#[derive(clap::Args)]
pub struct Decrypt {
    /// Replace the output if it exists
    #[arg(long)]
    force: bool,
    /// Write the plaintext even if it looks like junk, and nothing shows that the key belongs to the data
    #[arg(long)]
    unverified: bool,
    #[command(flatten)]
    place: Place,
    /// The file to write, or - for standard output
    #[arg(value_name = "OUT", help_heading = None)]
    output: PathBuf,
    #[command(flatten)]
    secret: Secret,
}

/// For a caller that reads no plaintext. A volume that holds nothing yet then unlocks too, with its own header.
fn open_unread(place: &Place, secret: &Secret, allows_unverified: bool) -> Result<Volume<File>> {
    unlock::open(place, secret, allows_unverified || place.header.is_none())
}

impl Info {
    pub fn run(&self) -> Result<()> {
        let Self { place, secret, .. } = self;
        let description = if secret.file().is_some() || place.format.or(secret.format()) == Some(Format::Veracrypt) {
            description::of_unlocked(place, open_unread(place, secret, false)?.info())?
        } else {
            description::of_locked(place)?
        };
        if description["format"] == "random" {
            report::remark("note: with --format veracrypt, this asks for the passphrase and shows more");
        }
        report::result(
            if self.json { description::as_json(&description) } else { description::as_text(&description) }.as_bytes(),
        )
    }
}

impl Check {
    pub fn run(&self) -> Result<()> {
        let volume = open_unread(&self.place, &self.secret, self.unverified)?;
        advice::warn_of(volume.info());
        let slot = volume.info().key_slot.map(|number| format!(" with key slot {number}"));
        report::result(format!("unlocked{}\n", slot.unwrap_or_default()).as_bytes())
    }
}

impl Decrypt {
    pub fn run(&self) -> Result<()> {
        let key_files = self.secret.key_files()?;
        let mut output =
            Output::create(&self.output, self.force, self.place.files().chain(self.secret.file()).chain(&key_files))?;
        let mut volume = unlock::open_to_read(&self.place, &self.secret, self.unverified)?;
        let size = volume.info().size;
        output.require_room(size)?;
        match volume.decrypt_to(files::progress_bar(Some(size)).wrap_write(&mut output)) {
            Err(Error::Write(error)) => return Err(output.failure(error)),
            outcome => outcome?,
        }
        output.finish()?;
        advice::warn_of(volume.info());
        Ok(())
    }
}
