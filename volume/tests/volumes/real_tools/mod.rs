//! cryptsetup and QEMU as judges. Neither needs privileges for this.

mod ours;
mod theirs;

use crate::common::{PASSPHRASE, text};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const CRYPTSETUP: &str = "cryptsetup --batch-mode --disable-locks --key-file pw";
const QUICK: &str = "--pbkdf pbkdf2 --pbkdf-force-iterations 1000";

/// Holds `pw`, `pw2` and `plain`.
struct Folder(TempDir, Vec<u8>);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap(), text(1 << 20));
        for (name, bytes) in [("pw", PASSPHRASE), ("pw2", b"another"), ("plain", &folder.1)] {
            fs::write(folder.0.path().join(name), bytes).unwrap();
        }
        folder
    }

    #[track_caller]
    fn run(&self, script: &str) {
        let mut shell = Command::new("sh");
        let output = shell
            .args(["-ec", &format!("PATH=$PATH:/usr/sbin:/sbin; {script}")])
            .current_dir(&self.0)
            .output()
            .unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
    }

    /// QEMU times its key derivation, and gives up when the clock is too coarse for a first attempt.
    #[track_caller]
    fn qemu_img(&self, command: &str, arguments: &str) {
        let secrets = "--object secret,id=s,file=pw --object secret,id=t,file=pw2";
        self.run(&format!("for _ in $(seq 50); do qemu-img {command} {secrets} {arguments} && exit; done; exit 1"));
    }
}
