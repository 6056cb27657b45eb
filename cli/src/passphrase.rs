//! A file that holds a passphrase or a key, as people save it.

use crate::files;
use anyhow::{Context, Result, ensure};
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Seek, SeekFrom};
use std::path::Path;

/// The limit that cryptsetup sets, unless it is given a size.
const MAX_BYTES: u64 = 8 << 20;

pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// How much of the file to read.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    All,
    /// Other input follows it.
    FirstLine,
    Exactly(u64),
}

impl Extent {
    /// As in cryptsetup, a `--keyfile-size` of 0 is none.
    pub fn of_size(size: Option<u64>) -> Self {
        size.filter(|&size| size > 0).map_or(Self::All, Self::Exactly)
    }
}

pub struct PassphraseFile {
    pub bytes: Vec<u8>,
    is_exact: bool,
}

impl PassphraseFile {
    pub fn read(path: &Path, offset: u64, extent: Extent) -> Result<Self> {
        let (mut file, mut bytes) = (files::open(path)?, Vec::new());
        let cannot_read = || format!("cannot read {}", path.display());
        if i64::try_from(offset).map_or(true, |offset| file.seek(SeekFrom::Current(offset)).is_err()) {
            io::copy(&mut file.by_ref().take(offset), &mut io::sink()).with_context(cannot_read)?;
        }
        match extent {
            Extent::Exactly(size) => file.take(size).read_to_end(&mut bytes),
            Extent::All if !file.is_terminal() => file.take(MAX_BYTES + 1).read_to_end(&mut bytes),
            // A larger buffer would swallow what follows.
            _ => BufReader::with_capacity(1, file.take(MAX_BYTES + 1)).read_until(b'\n', &mut bytes),
        }
        .with_context(cannot_read)?;

        let (name, length) = (path.display(), bytes.len() as u64);
        ensure!(offset == 0 || length > 0, "{name} ends before --keyfile-offset");
        match extent {
            Extent::Exactly(size) => ensure!(length == size, "{name} has only {length} bytes of --keyfile-size"),
            _ => ensure!(length <= MAX_BYTES, "{name} is larger than 8 MiB, which is too much for a secret"),
        }
        Ok(Self { bytes, is_exact: matches!(extent, Extent::Exactly(_)) })
    }

    /// With any carriage return, as cryptsetup reads a line from a pipe.
    pub fn first_line(&self) -> &[u8] {
        self.bytes.split(|&byte| byte == b'\n').next().unwrap_or_default()
    }

    /// The first line as its writer saw it in an editor.
    pub fn typed_line(&self) -> &[u8] {
        let line = self.first_line();
        line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).split(|&byte| byte == b'\r').next().unwrap_or_default()
    }

    pub fn is_text(&self) -> bool {
        str::from_utf8(&self.bytes).is_ok_and(|text| !text.contains(|c: char| c.is_control() && !c.is_whitespace()))
    }

    /// Each passphrase that the file could mean, from the likeliest. There is at least one.
    pub fn readings(&self) -> Vec<&[u8]> {
        let (whole, line) = (&self.bytes[..], self.first_line());
        if self.is_exact {
            return vec![whole];
        }
        let without_final_break = whole.strip_suffix(b"\r\n").or(whole.strip_suffix(b"\n")).unwrap_or(whole);
        // A line with nothing after it was typed. Anything else is likelier to be a key file.
        let mut all = [whole, without_final_break, self.typed_line(), line];
        if whole[line.len()..].trim_ascii().is_empty() {
            all.rotate_left(2);
        }
        let is_first = |index: &usize| !all[..*index].contains(&all[*index]);
        (0..all.len()).filter(is_first).map(|index| all[index]).collect()
    }

    /// The passphrase for a new volume, where nothing can be tried: a line as typed, or all of a binary key.
    ///
    /// A file that could mean something else gives the reason, as a phrase to follow "the file".
    pub fn only_reading(&self) -> Result<&[u8], &'static str> {
        let (whole, line) = (&self.bytes[..], self.typed_line());
        let has_controls = whole.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
        let is_utf16 = matches!(whole, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) && whole.contains(&0);
        let is_in_a_code_page = !has_controls && whole.ends_with(b"\n");
        if self.is_exact || !(self.is_text() || is_utf16 || is_in_a_code_page) {
            return Ok(whole);
        }
        let rest = &whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(whole)[line.len()..];
        self.oddity().or((!rest.trim_ascii().is_empty()).then_some("has several lines")).map_or(Ok(line), Err)
    }

    /// What an editor may have done to it that no reading undoes, as a phrase to follow "the file".
    pub fn oddity(&self) -> Option<&'static str> {
        let line = String::from_utf8_lossy(self.typed_line());
        let oddities = [
            (self.bytes.trim_ascii().is_empty(), "is empty"),
            (!self.is_text(), "is not plain UTF-8 text"),
            (line.is_empty(), "has an empty first line"),
            (line.ends_with(char::is_whitespace), "has a first line that ends in spaces"),
            (line.starts_with(char::is_whitespace), "starts with spaces"),
        ];
        oddities.into_iter().find_map(|(holds, phrase)| (holds && !self.is_exact).then_some(phrase))
    }
}
