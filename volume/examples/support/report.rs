//! The one line that a failure prints.

use std::io::{self, Write};
use std::sync::Once;

/// Prints the first failure only, since a signal can race with an error.
pub fn failure(message: &str) {
    static PRINTED: Once = Once::new();
    // After a hang-up there is no terminal left to complain to.
    PRINTED.call_once(|| drop(io::stderr().write_all((escape(message) + "\n").as_bytes())));
}

/// Spells out whatever is not printable, so that a path or a header cannot command the terminal.
fn escape(text: &str) -> String {
    const HARMLESS: [char; 3] = ['"', '\'', '\\'];
    let escape_piece = |piece: &str| {
        let (body, harmless) = piece.split_at(piece.trim_end_matches(HARMLESS).len());
        format!("{}{harmless}", body.escape_debug())
    };
    text.split_inclusive(HARMLESS).map(escape_piece).collect()
}
