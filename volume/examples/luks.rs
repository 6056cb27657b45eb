//! Decrypts a LUKS1 or LUKS2 volume into a plain image.

mod support;
mod unlocking;

use anyhow::Result;
use widecipher_volume::{Error, OpenOptions};

/// Decrypts a LUKS1 or LUKS2 volume into a plain image.
#[derive(clap::Parser)]
#[command(name = "luks")]
struct Arguments {
    #[command(flatten)]
    files: unlocking::Arguments,
    /// Try only this key slot
    #[arg(long, value_name = "N")]
    key_slot: Option<u32>,
}

fn decrypt(arguments: Arguments) -> Result<()> {
    let options = arguments.key_slot.into_iter().fold(OpenOptions::luks(), OpenOptions::key_slot);
    unlocking::decrypt(&arguments.files, options, |error| match error {
        Error::NotLuks => Some("if its header is detached, give that with --header"),
        Error::DetachedHeader => Some("give a header with --header, and its data as the image"),
        _ => None,
    })
}

fn main() -> std::process::ExitCode {
    support::run(decrypt)
}
