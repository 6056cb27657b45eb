//! The `widecipher` command.

mod crypt;
mod files;
mod interrupt;
mod passphrase;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod prompt;
mod report;
mod volume;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use std::process::ExitCode;

/// Decrypts, creates and mounts LUKS and VeraCrypt volumes without privileges, and handles the files of `openssl enc`.
#[derive(Parser)]
#[command(name = "widecipher", version)]
enum Command {
    /// Show a LUKS header or a disk's partitions; only TrueCrypt and VeraCrypt need a secret
    Info(volume::Info),
    /// Exit with status 0 if the secret unlocks the volume
    Check(volume::Check),
    /// Write the plaintext of a volume
    Decrypt(volume::Decrypt),
    /// Make a LUKS or VeraCrypt volume from a plaintext, such as the image of a file system
    Encrypt(volume::Encrypt),
    /// Show the plaintext of a volume as FOLDER/volume, through FUSE, until a signal or an unmount
    Mount(volume::Mount),
    /// Encrypt or decrypt a file as `openssl enc` does; nothing here detects tampering
    Crypt(crypt::Arguments),
    /// Print a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

fn run(command: Command) -> Result<()> {
    interrupt::watch()?;
    match command {
        Command::Info(info) => info.run(),
        Command::Check(check) => check.run(),
        Command::Decrypt(decrypt) => decrypt.run(),
        Command::Encrypt(encrypt) => encrypt.run(),
        Command::Mount(mount) => mount.run(),
        Command::Crypt(arguments) => crypt::run(&arguments),
        Command::Completions { shell } => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "widecipher", &mut script);
            report::result(&script)
        }
    }
}

fn main() -> ExitCode {
    match Command::try_parse().map(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        // A signal to a whole pipeline also cuts the input short, which is not the cause to report.
        Ok(Err(error)) => report::failure(&format!("error: {:#}", interrupt::check().err().unwrap_or(error))),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(help) if help.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => drop(help.print()),
        Err(error) => {
            let text = error.to_string();
            let first_paragraph = text.lines().take_while(|line| !line.is_empty()).map(str::trim);
            report::failure(&format!("{}; try --help", first_paragraph.collect::<Vec<_>>().join(" ")));
        }
    }
    ExitCode::FAILURE
}
