//! The command, as a user runs it. Tests that need another program are ignored unless asked for.

#![cfg(unix)]

mod base64;
#[path = "../../../volume/tests/common/mod.rs"]
mod common;
mod crypt;
mod encrypt;
mod folder;
mod junk;
mod mount;
mod output;
mod passwords;
mod shared_cases;
mod signals;
mod terminal;
mod volumes;
