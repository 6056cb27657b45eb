//! Base64 text, as `openssl enc -a` writes it and as mail and editors leave it.

use crate::passphrase::BYTE_ORDER_MARK;
use anyhow::{Context, Result};
use base64::read::DecoderReader;
use base64::{DecodeError, Engine, prelude::BASE64_STANDARD};
use std::io::{self, Cursor, ErrorKind, Read};

/// These fill a line of 64 columns.
const LINE_BYTES: usize = 48;

#[derive(Default)]
pub struct Encoder {
    /// Less than a line, between pieces.
    unwritten: Vec<u8>,
}

impl Encoder {
    /// Replaces `piece` with the lines that it completes.
    pub fn encode(&mut self, piece: &mut Vec<u8>, is_last: bool) {
        self.unwritten.append(piece);
        let ready = self.unwritten.len() - if is_last { 0 } else { self.unwritten.len() % LINE_BYTES };
        for line in BASE64_STANDARD.encode(self.unwritten.drain(..ready)).as_bytes().chunks(LINE_BYTES / 3 * 4) {
            piece.extend_from_slice(line);
            piece.push(b'\n');
        }
    }
}

pub fn rough_decoded_length(text_length: u64) -> u64 {
    text_length / 4 * 3
}

/// The bytes that `text` stands for.
pub fn decoder(mut text: impl Read) -> Result<impl Read> {
    let mut start = Vec::new();
    text.by_ref().take(BYTE_ORDER_MARK.len() as u64).read_to_end(&mut start).context("cannot read the input")?;
    if start == BYTE_ORDER_MARK {
        start.clear();
    }
    let symbols = Symbols { text: io::BufReader::new(Cursor::new(start).chain(text)), line: 1 };
    Ok(Explained(DecoderReader::new(symbols, &BASE64_STANDARD)))
}

fn is_symbol(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=')
}

/// Base64 text without its white space, which the decoder does not take.
struct Symbols<R> {
    text: R,
    line: u64,
}

impl<R: Read> Read for Symbols<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (count, mut kept) = (self.text.read(buffer)?, 0);
            for index in 0..count {
                match buffer[index] {
                    symbol if is_symbol(symbol) => {
                        buffer[kept] = symbol;
                        kept += 1;
                    }
                    space if space.is_ascii_whitespace() => self.line += u64::from(space == b'\n'),
                    other => return Err(self.stray(other)),
                }
            }
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}

impl<R> Symbols<R> {
    fn stray(&self, byte: u8) -> io::Error {
        let advice =
            if byte.is_ascii_graphic() { "" } else { "; save it as UTF-8, or leave out --base64 if it is binary" };
        let message = format!("line {} has '{}', which is not base64{advice}", self.line, byte.escape_ascii());
        io::Error::new(ErrorKind::InvalidData, message)
    }
}

/// Rewords the decoder's errors, whose offsets leave out the white space.
struct Explained<R>(R);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            let cause = match error.downcast() {
                Ok(DecodeError::InvalidByte(..)) => "the base64 has = before its end",
                Ok(_) => "the base64 is cut off, or has other text in it",
                Err(other) => return other,
            };
            io::Error::new(ErrorKind::InvalidData, cause)
        })
    }
}
