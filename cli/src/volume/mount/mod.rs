//! Shows the plaintext of a volume as a file.

#[cfg(target_os = "linux")]
mod file_system;
#[cfg(target_os = "linux")]
mod plaintext;
#[cfg(target_os = "linux")]
mod session;

use super::arguments::{Place, Secret};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Mount {
    /// Allow writes
    #[arg(long)]
    write: bool,
    /// Show the plaintext, read-only, even if it looks like junk, and nothing shows that the key belongs to the data
    #[arg(long, conflicts_with = "write")]
    unverified: bool,
    #[command(flatten)]
    place: Place,
    /// An existing folder, in which the plaintext is to be the file `volume`
    #[arg(help_heading = None)]
    folder: PathBuf,
    #[command(flatten)]
    secret: Secret,
    #[command(flatten)]
    protection: Protection,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Writing to an outer volume of TrueCrypt or VeraCrypt")]
#[group(requires = "write", conflicts_with = "hidden")]
struct Protection {
    /// Say that it has no hidden volume; writes would destroy one
    #[arg(long, conflicts_with_all = ["protect_hidden", "protection_passphrase_file", "protection_keyfile", "protection_pim"])]
    without_hidden: bool,
    /// Ask for the hidden volume's passphrase too, and refuse writes that would touch it; the next three imply this
    #[arg(long)]
    protect_hidden: bool,
    /// Holds the hidden volume's passphrase
    #[arg(long, value_name = "FILE")]
    protection_passphrase_file: Option<PathBuf>,
    /// A key file of the hidden volume, or a folder of them; repeat it for each
    #[arg(long, value_name = "FILE")]
    protection_keyfile: Vec<PathBuf>,
    /// The hidden volume's PIM
    #[arg(long, value_name = "N")]
    protection_pim: Option<u32>,
}

impl Mount {
    #[cfg(target_os = "linux")]
    pub fn run(&self) -> Result<()> {
        let folder = session::check_folder(&self.folder)?;
        session::serve(plaintext::Plaintext::open(self)?, &folder)
    }

    #[cfg(not(target_os = "linux"))]
    pub fn run(&self) -> Result<()> {
        anyhow::bail!("mount needs Linux; decrypt and encrypt work everywhere")
    }
}
