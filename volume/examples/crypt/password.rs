//! The password in a file, as OpenSSL reads it and as its writer may have meant it.

use crate::{BYTE_ORDER_MARK, has_utf16_mark};
use anyhow::{Context, Result, bail, ensure};
use std::io::{BufRead, BufReader, Read};

/// OpenSSL silently drops the rest of a longer line.
const MAX_PASSWORD_BYTES: usize = 1023;
/// A device may never end its line.
const MAX_LINE_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Reading {
    /// The first line, without a carriage return or a byte-order mark
    Text,
    /// The bytes before the first line feed or NUL, as OpenSSL on Unix takes them
    Bytes,
}

pub struct Password {
    /// The first line, without its line feed.
    line: Vec<u8>,
    reading: Reading,
}

impl Password {
    /// Without a `reading`, refuses a file that may not mean what OpenSSL takes from it, since most modes would not
    /// notice a wrong guess.
    pub fn read(file: impl Read, reading: Option<Reading>) -> Result<Self> {
        // A larger buffer would swallow input that follows the password on standard input.
        let mut file = BufReader::with_capacity(1, file.take(MAX_LINE_BYTES));
        let mut line = Vec::new();
        file.read_until(b'\n', &mut line).context("cannot read the password file")?;
        ensure!(!line.is_empty(), "the password file is empty");
        ensure!(line[0] != 0, "the password file starts with a NUL byte, so it holds no password");
        line.pop_if(|byte| *byte == b'\n');
        line.truncate(BYTE_ORDER_MARK.len() + MAX_PASSWORD_BYTES);

        let password = Self { line, reading: reading.unwrap_or(Reading::Bytes) };
        if !matches!(reading, Some(Reading::Bytes))
            && let Some(oddity) = password.why_not_text()
        {
            bail!("the password file {oddity}; mend it, or give --password-as bytes to read it as OpenSSL does");
        }
        if reading.is_none() && password.text_marks().next().is_some() {
            bail!(
                "the password file {}, which OpenSSL on Unix takes as part of the password; \
                 give --password-as text to leave that out, or --password-as bytes to keep it",
                password.text_marks().collect::<Vec<_>>().join(" and ")
            );
        }
        Ok(password)
    }

    pub fn bytes(&self) -> &[u8] {
        match self.reading {
            Reading::Text => self.as_text(),
            Reading::Bytes => up_to(0, &self.line),
        }
    }

    fn as_text(&self) -> &[u8] {
        up_to(b'\r', self.line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.line))
    }

    pub fn ends_in_spaces(&self) -> bool {
        let text = String::from_utf8_lossy(self.as_text());
        text.ends_with(char::is_whitespace)
    }

    /// Whatever might explain a wrong password, as phrases that follow "the password file".
    pub fn oddities(&self) -> impl Iterator<Item = &'static str> {
        let spaces = self.ends_in_spaces().then_some("has a first line that ends in spaces");
        self.why_not_text().into_iter().chain(self.text_marks()).chain(spaces)
    }

    fn why_not_text(&self) -> Option<&'static str> {
        if has_utf16_mark(&self.line) {
            Some("has the byte-order mark of UTF-16, rather than being UTF-8")
        } else if self.line.contains(&0) {
            Some("has a NUL byte, which ends the password")
        } else {
            self.as_text().is_empty().then_some("has an empty first line")
        }
    }

    fn text_marks(&self) -> impl Iterator<Item = &'static str> {
        let mark = self.line.starts_with(BYTE_ORDER_MARK).then_some("has a byte-order mark");
        let carriage_return = up_to(0, &self.line).contains(&b'\r').then_some("has a carriage return (CRLF)");
        mark.into_iter().chain(carriage_return)
    }
}

fn up_to(end: u8, line: &[u8]) -> &[u8] {
    &line[..line.iter().take(MAX_PASSWORD_BYTES).take_while(|&&byte| byte != end).count()]
}
