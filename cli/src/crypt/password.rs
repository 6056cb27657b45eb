//! The password, as OpenSSL reads it from a file and as its writer may have meant it, or as it is typed.

use super::Arguments;
use crate::passphrase::{BYTE_ORDER_MARK, Extent, PassphraseFile};
use crate::{files, prompt};
use anyhow::{Result, bail, ensure};

/// OpenSSL silently drops the rest of a longer line.
const MAX_PASSWORD_BYTES: usize = 1023;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Reading {
    /// The first line, without a carriage return or a byte-order mark
    Text,
    /// The bytes before the first line feed or NUL, as OpenSSL on Unix takes them
    Bytes,
}

pub struct Password {
    pub bytes: Vec<u8>,
    /// What might explain that it is wrong, as a phrase to follow "the password file".
    pub oddity: Option<&'static str>,
}

impl Password {
    pub fn get(arguments: &Arguments) -> Result<Self> {
        let Some(path) = &arguments.password_file else { return Self::ask(arguments.decrypt) };
        let extent = if files::are_one_input(path, &arguments.input) { Extent::FirstLine } else { Extent::All };
        Self::in_file(&PassphraseFile::read(path, 0, extent)?, arguments.password_as)
    }

    fn ask(is_known: bool) -> Result<Self> {
        ensure!(
            prompt::is_possible(),
            "there is no terminal to ask for the password on; give --password-file or --key"
        );
        let question = "Password: ";
        let bytes = if is_known { prompt::ask(question)? } else { prompt::ask_twice(question, "password", false)? };
        Ok(Self { bytes: as_openssl_takes(&bytes).into(), oddity: None })
    }

    /// Without a `reading`, refuses a file that may not mean what OpenSSL takes from it.
    fn in_file(file: &PassphraseFile, reading: Option<Reading>) -> Result<Self> {
        ensure!(!file.bytes.is_empty(), "the password file is empty");
        ensure!(file.bytes[0] != 0, "the password file starts with a NUL byte, so it holds no password");
        let (line, typed) = (file.first_line(), file.typed_line());
        let taken = as_openssl_takes(if reading == Some(Reading::Text) { typed } else { line });

        let as_bytes = "give --password-as bytes to read it as OpenSSL does";
        let is_cut_short = !file.is_text() && taken.len() < file.bytes.trim_ascii_end().len();
        if reading != Some(Reading::Bytes) && (line.contains(&0) || is_cut_short && reading.is_none()) {
            let (count, all) = (taken.len(), file.bytes.len());
            bail!(
                "the password file is not UTF-8 text, and OpenSSL takes only {count} of its {all} bytes; mend it, or {as_bytes}"
            );
        }
        ensure!(
            reading == Some(Reading::Bytes) || !typed.is_empty(),
            "the password file has an empty first line; mend it, or {as_bytes}"
        );
        let mark = line.starts_with(BYTE_ORDER_MARK).then_some("has a byte-order mark");
        let mark = mark.or(line.contains(&b'\r').then_some("has a carriage return (CRLF)"));
        if let (Some(mark), None) = (mark, reading) {
            bail!(
                "the password file {mark}, which OpenSSL on Unix takes as part of the password; \
                 give --password-as text to leave that out, or --password-as bytes to keep it"
            );
        }
        Ok(Self { bytes: taken.into(), oddity: file.oddity().or(mark) })
    }
}

fn as_openssl_takes(line: &[u8]) -> &[u8] {
    &line[..line.iter().take(MAX_PASSWORD_BYTES).take_while(|&&byte| byte != 0).count()]
}
