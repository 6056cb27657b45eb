//! The subcommands for volumes.

mod advice;
mod arguments;
mod description;
mod unlock;

use crate::files::{self, Output};
use crate::report;
use anyhow::Result;
use arguments::{Place, Secret};
use std::path::PathBuf;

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

impl Info {
    pub fn run(&self) -> Result<()> {
        let description = if self.secret.asks_to_unlock() {
            description::of_unlocked(
                &self.place,
                unlock::open(&self.place, &self.secret, self.place.header.is_none())?.info(),
            )?
        } else {
            description::of_locked(&self.place)?
        };
        report::result(
            if self.json { description::as_json(&description) } else { description::as_text(&description) }.as_bytes(),
        )
    }
}

impl Check {
    pub fn run(&self) -> Result<()> {
        // A volume that holds nothing yet unlocks all the same.
        let volume = unlock::open(&self.place, &self.secret, self.unverified || self.place.header.is_none())?;
        advice::warn_of(volume.info());
        let slot = volume.info().key_slot.map(|number| format!(" with key slot {number}"));
        report::result(format!("unlocked{}\n", slot.unwrap_or_default()).as_bytes())
    }
}

impl Decrypt {
    pub fn run(&self) -> Result<()> {
        let key_files = self.secret.key_files()?;
        let output =
            Output::create(&self.output, self.force, self.place.files().chain(self.secret.file()).chain(&key_files))?;
        let volume = unlock::open(&self.place, &self.secret, self.unverified)?;
        let info = volume.info().clone();
        files::transform(volume, Some(info.size), output, |_, _| Ok(()))?;
        advice::warn_of(&info);
        Ok(())
    }
}
