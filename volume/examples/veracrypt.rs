//! Decrypts a TrueCrypt or VeraCrypt volume into a plain image.

mod support;
mod unlocking;

use anyhow::Result;
use widecipher_volume::{Error, OpenOptions};

/// Decrypts a TrueCrypt or VeraCrypt volume into a plain image.
#[derive(clap::Parser)]
#[command(name = "veracrypt")]
struct Arguments {
    #[command(flatten)]
    files: unlocking::Arguments,
    /// The volume's personal iterations multiplier, if it has one
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pim: u32,
    /// Open the hidden volume, rather than the outer one
    #[arg(long)]
    hidden: bool,
}

fn decrypt(arguments: Arguments) -> Result<()> {
    let options = OpenOptions::veracrypt().pim(arguments.pim).hidden(arguments.hidden);
    unlocking::decrypt(&arguments.files, options, |error| match error {
        Error::WrongPassphrase { .. } => Some(
            "or --pim or --hidden is wrong, or this is no volume that works here: \
             key files, system disks and TrueCrypt's CBC and LRW do not",
        ),
        Error::IsLuks => Some("use the luks example"),
        _ => None,
    })
}

fn main() -> std::process::ExitCode {
    support::run(decrypt)
}
