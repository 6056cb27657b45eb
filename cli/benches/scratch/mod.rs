//! A folder with a passphrase in `pw`, random plaintext in `plain`, and a way to make `volume` from them.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

pub const OURS: &str = env!("CARGO_BIN_EXE_widecipher");
pub const CIPHERS: [&str; 3] = ["aes", "serpent", "twofish"];
pub const QEMU_SECRET: &str = "--object secret,id=s,file=pw";

/// The sizes that were asked for, in MiB.
pub fn sizes(usual: &[u64]) -> Result<Vec<u64>> {
    let words = std::env::args().skip(1).filter(|word| word != "--bench");
    let sizes: Vec<_> = words.map(|word| word.parse()).collect::<Result<_, _>>().context("give sizes in whole MiB")?;
    Ok(if sizes.is_empty() { usual.into() } else { sizes })
}

/// Our arguments for LUKS1, which is all that QEMU has, with a key derivation that takes no time.
pub fn encrypt(cipher: &str) -> String {
    format!("encrypt --passphrase-file pw --format luks1 --iter-time 0 --cipher {cipher}-xts-plain64 --force")
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new(mebibytes: u64) -> Result<Self> {
        let (scratch, mut mebibyte) = (Self(tempfile::tempdir()?), vec![0; 1 << 20]);
        fs::write(scratch.path("pw"), "correct horse")?;
        // So it has no holes.
        fastrand::fill(&mut mebibyte);
        let mut plain = File::create(scratch.path("plain"))?;
        (0..mebibytes).try_for_each(|_| plain.write_all(&mebibyte))?;
        plain.sync_all()?;
        Ok(scratch)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    pub fn run(&self, mut command: Command) -> Result<()> {
        ensure!(command.status().with_context(|| format!("cannot run {command:?}"))?.success(), "{command:?} failed");
        Ok(())
    }

    pub fn make_volume(&self, cipher: &str) -> Result<()> {
        self.run(self.command(OURS, &format!("{} plain volume", encrypt(cipher))))
    }
}
