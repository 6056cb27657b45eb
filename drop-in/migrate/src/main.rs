//! Puts widecipher's stand-ins in place of a project's RustCrypto cipher and mode crates.

mod cargo;
mod check;
mod config;
mod existing;
mod lock;
mod options;
mod patch;
mod project;
mod source;
mod stand_ins;
mod terminal;
mod vendoring;

use anyhow::Result;
use options::Action;
use project::Project;
use std::process::ExitCode;

fn run() -> Result<()> {
    match options::parse()? {
        Action::Help => terminal::output(options::HELP),
        Action::Version => terminal::output(concat!(env!("CARGO_BIN_NAME"), " ", env!("CARGO_PKG_VERSION"), "\n")),
        Action::Patch(source) => patch::print(&Project::around_current_folder()?, &source),
        Action::Check => check::run(&Project::around_current_folder()?),
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::tell(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
