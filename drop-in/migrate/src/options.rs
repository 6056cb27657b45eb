//! The command line.

use crate::source::Source;
use anyhow::{Result, anyhow, bail};
use lexopt::prelude::*;
use std::path::PathBuf;

pub const HELP: &str = "\
Puts widecipher in place of the RustCrypto cipher and mode crates in a project's Cargo.lock.

Run it in the project:
    widecipher-migrate --git URL >> Cargo.toml
    cargo update ...                              (as the first step tells you)
    widecipher-migrate --check

Options:
    --git URL        Print the [patch] section for widecipher's git repository
    --rev COMMIT     With --git: use this commit
    --branch NAME    With --git: use this branch
    --tag NAME       With --git: use this tag
    --path FOLDER    Print the section for a checkout of widecipher
    --check          Fail if Cargo kept a crate that has a stand-in, and say why
    -h, --help       Print this text
    -V, --version    Print the version

It changes no file. In a workspace, the section belongs in the root's Cargo.toml.
";

pub enum Action {
    Help,
    Version,
    Patch(Source),
    Check,
}

pub fn parse() -> Result<Action> {
    parse_arguments().map_err(|error| anyhow!("{error}\nSee `widecipher-migrate --help`."))
}

fn parse_arguments() -> Result<Action> {
    let mut urls: Vec<String> = Vec::new();
    let mut paths: Vec<PathBuf> = Vec::new();
    let mut references: Vec<(&'static str, String)> = Vec::new();
    let mut check = false;
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("git") => urls.push(value(&mut parser, "git")?),
            Long("path") => paths.push(value(&mut parser, "path")?.into()),
            Long("rev") => references.push(("rev", value(&mut parser, "rev")?)),
            Long("branch") => references.push(("branch", value(&mut parser, "branch")?)),
            Long("tag") => references.push(("tag", value(&mut parser, "tag")?)),
            Long("check") => check = true,
            Short('h') | Long("help") => return Ok(Action::Help),
            Short('V') | Long("version") => return Ok(Action::Version),
            _ => return Err(argument.unexpected().into()),
        }
    }
    if references.len() > urls.len() {
        bail!("give at most one of --rev, --branch and --tag, and only with --git");
    }
    match (&urls[..], &paths[..], check) {
        ([url], [], false) => Ok(Action::Patch(Source::git(url, references.pop())?)),
        ([], [path], false) => Ok(Action::Patch(Source::checkout(path)?)),
        ([], [], true) => Ok(Action::Check),
        _ => bail!("give exactly one of --git URL, --path FOLDER and --check"),
    }
}

/// An unset shell variable leaves a value empty, or lets the next option take its place.
fn value(parser: &mut lexopt::Parser, option: &str) -> Result<String> {
    let value = parser.value()?.string()?;
    if value.is_empty() || value.starts_with("--") {
        bail!("--{option} needs a value");
    }
    Ok(value)
}
