//! A scratch folder in which to run lines of shell, with the command on the path.

use crate::common::{PASSPHRASE, luks, text};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

pub const KEY: &str = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1eff";
pub const IV: &str = "f0e1d2c3b4a59687fffffffffffffff0";

/// What every line can use.
const PRELUDE: &str = r#"set -euo pipefail
enc() { openssl enc -provider legacy -provider default "$@" 2> /dev/null; }
luks() { cryptsetup --batch-mode --disable-locks --key-file pw "$@"; }
quick='--pbkdf pbkdf2 --pbkdf-force-iterations 1000'
reencrypt="reencrypt --force-offline-reencrypt $quick"
decrypt='widecipher decrypt --passphrase-file pw'
cheap='--pbkdf pbkdf2 --iter-time 0'
encrypt="widecipher encrypt --passphrase-file pw $cheap"
mount='widecipher mount --passphrase-file pw'
crypt='widecipher crypt'
cbc="$crypt --cipher aes-256-cbc --key $key --iv $iv"
ctr="$crypt --cipher aes-256-ctr --key $key --iv $iv"
"#;

/// It starts with `pw`, and with 64 KiB of text in `plain`.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("pw", PASSPHRASE);
        folder.write("plain", text(64 << 10));
        folder
    }

    /// With `plain` replaced, and encrypted as `volume`.
    pub fn with_volume(plain: &[u8]) -> Self {
        let folder = Self::new();
        folder.write("plain", plain);
        folder.write("volume", luks::usual(plain));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self) -> BTreeSet<OsString> {
        fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name()).collect()
    }

    pub fn shell(&self, script: &str) -> Command {
        let programs = Path::new(env!("CARGO_BIN_EXE_widecipher")).parent().unwrap().display();
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!("{PRELUDE}{script}")]).current_dir(&self.0).env("key", KEY).env("iv", IV);
        shell.env("PATH", format!("{programs}:{}:/usr/sbin:/sbin", std::env::var("PATH").unwrap()));
        shell
    }

    #[track_caller]
    pub fn run(&self, script: &str) -> Output {
        let output = self.shell(script).output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        output
    }

    /// Whether the `probe` succeeds. If not, it says why the test is skipped, past the harness's capture.
    pub fn can(&self, probe: &str, reason: &str) -> bool {
        let succeeds = self.shell(probe).output().unwrap().status.success();
        if !succeeds {
            _ = writeln!(io::stderr(), "skipped, since {reason}");
        }
        succeeds
    }

    #[track_caller]
    pub fn stdout(&self, script: &str) -> String {
        String::from_utf8(self.run(script).stdout).unwrap()
    }

    /// That the command, given an output, writes the file `expected`. It gives the warnings and notes.
    #[track_caller]
    pub fn writes(&self, expected: &str, command: &str) -> String {
        let remarks = self.run(&format!("rm -f written; {command} written")).stderr;
        assert!(self.read("written") == self.read(expected), "wrong result from {command}");
        String::from_utf8(remarks).unwrap()
    }

    /// That the script fails with one line that names the cause, and neither leaves a file nor changes `old`.
    #[track_caller]
    pub fn refuses(&self, cause: &str, script: &str) {
        self.write("old", "earlier");
        let (before, output) = (self.names(), self.shell(script).output().unwrap());
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{script}\n{message}");
        assert!(message.contains(cause) && message.lines().count() == 1, "{script}\nexpected {cause}, got {message}");
        assert!(self.names() == before && self.read("old") == b"earlier", "{script} left a change");
    }
}
