//! Takes an input to an output in pieces, and shows how far it has come.

use super::Output;
use crate::interrupt;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, ErrorKind, Read, Write};

/// A multiple of every block and sector size, and enough to verify a key by.
const PIECE_BYTES: usize = widecipher_volume::plaintext::SAMPLE_BYTES;

/// It draws only on a terminal.
pub fn progress_bar(length: Option<u64>) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {bytes} at {bytes_per_sec}, {eta} left");
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style.expect("the template is valid")).with_finish(ProgressFinish::AndClear)
}

/// Streams `input` through `process(piece, is_last)` into `output`. Every piece but the last has `PIECE_BYTES`.
pub fn transform(
    mut input: impl Read,
    length: Option<u64>,
    mut output: Output,
    mut process: impl FnMut(&mut Vec<u8>, bool) -> Result<()>,
) -> Result<()> {
    let progress = progress_bar(length);
    let mut read = |piece: &mut Vec<u8>| read_piece(&mut input, piece).context("cannot read the input");
    let (mut piece, mut next) = (vec![0; PIECE_BYTES], vec![0; PIECE_BYTES]);
    read(&mut piece)?;
    loop {
        let is_last = piece.len() < PIECE_BYTES || read(&mut next)? == 0;
        interrupt::check()?;
        progress.inc(piece.len() as u64);
        process(&mut piece, is_last)?;
        output.write_all(&piece).map_err(|error| output.failure(error))?;
        if is_last {
            return output.finish();
        }
        std::mem::swap(&mut piece, &mut next);
    }
}

/// `read_to_end` would clear the buffer for each piece, and start with small reads.
fn read_piece(input: &mut impl Read, piece: &mut Vec<u8>) -> io::Result<usize> {
    piece.resize(PIECE_BYTES, 0);
    let mut done = 0;
    while done < PIECE_BYTES {
        match input.read(&mut piece[done..]) {
            Ok(0) => break,
            Ok(count) => done += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    piece.truncate(done);
    Ok(done)
}
