//! Asks Cargo, which alone knows the workspace's root, the configuration and the resolver's reasons.

use anyhow::{Context, Result};
use std::env;
use std::path::PathBuf;
use std::process::Command;

/// What Cargo printed, or its complaint if it failed.
pub type Answer = Result<String, String>;

pub fn ask(arguments: &[&str]) -> Result<Answer> {
    let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(arguments)
        .args(["--quiet", "--color=never"])
        .output()
        .context("cannot run cargo")?;
    Ok(if output.status.success() {
        Ok(String::from_utf8(output.stdout).context("Cargo's answer is not UTF-8")?)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim_start_matches("error: ").to_owned())
    })
}

/// The path of the nearest manifest, or with `--workspace` that of the workspace's root.
pub fn locate_manifest(options: &[&str]) -> Result<PathBuf> {
    let answer = ask(&[&["locate-project", "--message-format=plain"], options].concat())?;
    Ok(answer.map_err(anyhow::Error::msg)?.trim_end_matches(['\r', '\n']).into())
}
