//! Lets the examples of `volume/` run from the root, without their dependencies becoming this crate's.
//!
//! A workspace's `default-members` would do that too, but see the top of Cargo.toml.

use std::env;
use std::io::{IsTerminal, stderr};
use std::path::Path;
use std::process::{Command, ExitCode};

/// Has Cargo build the example if need be, and run it with this program's arguments.
pub fn launch(example: &str) -> ExitCode {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--release", "--example", example, "--manifest-path"]);
    cargo.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("volume/Cargo.toml"));
    // In a shared folder, the example would replace this program, which has its name.
    if let Some(folder) = env::var_os("CARGO_TARGET_DIR") {
        cargo.arg("--target-dir").arg(Path::new(&folder).join("volume"));
    }
    if !stderr().is_terminal() {
        cargo.arg("--quiet");
    }
    cargo.arg("--").args(env::args_os().skip(1));

    // In place of this process, the example gets its signals.
    #[cfg(unix)]
    let error = std::os::unix::process::CommandExt::exec(&mut cargo);
    #[cfg(not(unix))]
    let error = match cargo.status() {
        Ok(status) => return ExitCode::from(u8::from(!status.success())),
        Err(error) => error,
    };
    eprintln!("error: cannot run Cargo for the example {example} of volume/: {error}");
    ExitCode::FAILURE
}
