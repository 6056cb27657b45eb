//! What the command prints. Standard error may be full, closed or hung up, and that is no failure.

use anyhow::{Context, Result};
use std::io::{self, Write};
use std::sync::Once;

pub fn result(text: &[u8]) -> Result<()> {
    io::stdout().write_all(text).and_then(|()| io::stdout().flush()).context("cannot write to standard output")
}

/// One line on standard error.
pub fn remark(message: &str) {
    drop(io::stderr().write_all((escape(message) + "\n").as_bytes()));
}

/// Prints the first failure only, since a signal can race with an error.
pub fn failure(message: &str) {
    static PRINTED: Once = Once::new();
    PRINTED.call_once(|| remark(message));
}

/// Spells out whatever is not printable, so that a path or a header cannot command the terminal.
pub fn escape(text: &str) -> String {
    const HARMLESS: [char; 3] = ['"', '\'', '\\'];
    let escape_piece = |piece: &str| {
        let (body, harmless) = piece.split_at(piece.trim_end_matches(HARMLESS).len());
        format!("{}{harmless}", body.escape_debug())
    };
    text.split_inclusive(HARMLESS).map(escape_piece).collect()
}
