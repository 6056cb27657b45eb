//! Asks for a passphrase on the terminal.

use crate::{interrupt, platform};
use anyhow::{Context, Result, ensure};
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

/// For a new secret, which a slip of the finger would lose. `kind` is its name in a refusal.
pub fn ask_twice(question: &str, kind: &str, may_be_empty: bool) -> Result<Vec<u8>> {
    let bytes = ask(question)?;
    ensure!(may_be_empty || !bytes.is_empty(), "the {kind} is empty");
    ensure!(ask("The same again: ")? == bytes, "the two {kind}s differ");
    Ok(bytes)
}
