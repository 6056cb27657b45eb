//! A passphrase file, as people save it.

use crate::support;
use anyhow::{Context, Result, ensure};
use std::io::Read;
use std::path::Path;

/// The limit that cryptsetup sets.
const MAX_BYTES: u64 = 8 << 20;

pub struct PassphraseFile(Vec<u8>);

impl PassphraseFile {
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        support::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes).context("cannot read the passphrase file")?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "the passphrase file is larger than 8 MiB");
        Ok(Self(bytes))
    }

    /// With any carriage return, as cryptsetup reads a line from a pipe.
    fn first_line(&self) -> &[u8] {
        self.0.split(|&byte| byte == b'\n').next().unwrap_or_default()
    }

    /// Each passphrase that the file could mean, from the likeliest. There is at least one.
    pub fn readings(&self) -> Vec<&[u8]> {
        fn without_return(line: &[u8]) -> &[u8] {
            line.strip_suffix(b"\r").unwrap_or(line)
        }
        let (whole, line) = (&self.0[..], self.first_line());
        let without_final_break = whole.strip_suffix(b"\n").map_or(whole, without_return);
        // A line with nothing after it was typed. Anything else is likelier to be a key file.
        let mut all = [whole, without_final_break, without_return(line), line];
        if whole[line.len()..].trim_ascii().is_empty() {
            all.rotate_left(2);
        }
        let is_first = |index: &usize| !all[..*index].contains(&all[*index]);
        (0..all.len()).filter(is_first).map(|index| all[index]).collect()
    }

    /// What an editor may have done to it.
    pub fn oddity(&self) -> Option<&'static str> {
        let line = self.first_line();
        match self.0[..] {
            [] | [b'\n'] | [b'\r', b'\n'] => Some("the passphrase file is empty"),
            [0xef, 0xbb, 0xbf, ..] => Some("the passphrase file starts with a byte-order mark"),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some("the passphrase file starts with a byte-order mark of UTF-16"),
            [b'\n', ..] | [b'\r', b'\n', ..] => Some("the passphrase file's first line is empty"),
            _ if matches!(line, [.., b' ' | b'\t'] | [.., b' ' | b'\t', b'\r']) => {
                Some("the passphrase ends in spaces")
            }
            [b' ' | b'\t', ..] => Some("the passphrase starts with spaces"),
            _ => None,
        }
    }
}
