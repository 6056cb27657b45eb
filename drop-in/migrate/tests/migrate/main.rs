//! Runs the command on small projects, whose dependencies Cargo resolves but never builds.

mod checking;
mod configuration;
mod files;
mod patching;
mod project;
mod registry_names;
mod replacing;
mod tables;
mod vendoring;
