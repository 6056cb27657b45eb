//! Asks for a passphrase on the terminal.

use crate::{interrupt, platform};
use anyhow::{Context, Result};
use std::io::{self, IsTerminal};

/// Standard input may be the data, so either stream is a sign of a person.
pub fn is_possible() -> bool {
    io::stdin().is_terminal() || io::stderr().is_terminal()
}

pub fn ask(question: &str) -> Result<Vec<u8>> {
    // A signal that ends the program during the question must turn the echo back on.
    let _restorer = interrupt::Cleanup::new(platform::terminal_restorer());
    Ok(rpassword::prompt_password(question).context("cannot read from the terminal")?.into_bytes())
}
