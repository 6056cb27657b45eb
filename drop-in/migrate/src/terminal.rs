//! Everything that the command prints.

use anyhow::{Context, Result};
use std::io::{self, Write};

/// Writes to standard output, and reports a full disk or a closed pipe.
pub fn output(text: &str) -> Result<()> {
    let mut stdout = io::stdout();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).context("cannot write the output")
}

/// Writes to standard error. Messages quote files and Cargo, so anything that could steer a terminal is escaped.
pub fn tell(message: &str) {
    let mut printable = String::new();
    for character in message.trim_end().replace("\r\n", "\n").chars() {
        if character == '\n' || character == ' ' || character.is_ascii_graphic() {
            printable.push(character);
        } else {
            printable.extend(character.escape_debug());
        }
    }
    eprintln!("{printable}");
}

pub fn indent(text: &str) -> String {
    text.trim().lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}
