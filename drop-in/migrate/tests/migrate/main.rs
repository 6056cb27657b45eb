//! Runs the command on small projects, whose dependencies Cargo resolves but never builds.

mod checking;
mod files;
mod patching;
mod project;
mod tables;
