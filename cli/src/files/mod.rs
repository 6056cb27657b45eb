//! Inputs, and output that appears whole or not at all.

mod disk;
pub mod lock;
mod output;
mod stream;
mod unfinished;
mod writeback;

pub use output::Output;
pub use stream::{progress_bar, transform};

use crate::platform;
use anyhow::{Context, Result, ensure};
use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether it is a file or a disk, rather than a stream.
pub fn has_size(metadata: &Metadata) -> bool {
    metadata.is_file() || platform::is_disk(metadata)
}

/// Opens a file to read. `-` is standard input.
pub fn open(path: &Path) -> Result<File> {
    if is_standard_stream(path) {
        return platform::duplicate(io::stdin()).context("cannot open standard input");
    }
    ensure!(!path.is_dir(), "{} is a directory", path.display());
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

/// Whether `input` is the file at `path`, by any name. There, `-` means `stream`.
fn is_same(input: &Path, path: &Path, stream: io::Result<File>) -> bool {
    let identify = |path: &Path, stream: io::Result<File>| {
        if is_standard_stream(path) { platform::identify_stream(stream.ok()?) } else { platform::identify(path) }
    };
    identify(path, stream).is_some_and(|other| Some(other) == identify(input, platform::duplicate(io::stdin())))
}

pub fn are_one_input(first: &Path, second: &Path) -> bool {
    first == second || is_same(first, second, platform::duplicate(io::stdin()))
}
