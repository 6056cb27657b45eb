//! Reads Cargo's configuration files, since `cargo config get` is unstable.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{env, fs};
use toml::{Table, Value};

/// A manifest or a configuration file.
pub struct TomlFile {
    pub path: PathBuf,
    pub text: String,
    pub table: Table,
}

impl TomlFile {
    pub fn read(path: PathBuf) -> Result<Self> {
        let unreadable = || format!("cannot read {}", path.display());
        let text = fs::read_to_string(&path).with_context(unreadable)?;
        let table = text.parse().with_context(unreadable)?;
        Ok(Self { path, text, table })
    }
}

pub struct Config {
    /// An earlier file overrides a later one.
    pub files: Vec<TomlFile>,
}

impl Config {
    pub fn of_current_folder() -> Result<Self> {
        let mut config = Self { files: Vec::new() };
        let current = env::current_dir().context("cannot find the current folder")?;
        for folder in current.ancestors().map(|folder| folder.join(".cargo")).chain(home::cargo_home()) {
            // Where both exist, Cargo reads only the first.
            if let Some(path) =
                ["config", "config.toml"].iter().map(|name| folder.join(name)).find(|path| path.exists())
            {
                config.add(path)?;
            }
        }
        Ok(config)
    }

    /// Adds a file and those that it includes.
    fn add(&mut self, path: PathBuf) -> Result<()> {
        if self.files.iter().any(|file| same_file::is_same_file(&file.path, &path).unwrap_or(false)) {
            return Ok(());
        }
        let file = TomlFile::read(path)?;
        let includes = file.table.get("include").and_then(Value::as_array).into_iter().flatten();
        let included: Vec<PathBuf> = includes
            .filter_map(|include| include.get("path").unwrap_or(include).as_str())
            .map(|name| file.path.with_file_name("").join(name))
            .collect();
        self.files.push(file);
        // The last one overrides the others, and Cargo has already complained of a missing one that is not optional.
        included.into_iter().rev().filter(|path| path.exists()).try_for_each(|path| self.add(path))
    }

    /// A string such as `source.crates-io.replace-with`, and the file that sets it.
    pub fn get(&self, section: &str, name: &str, field: &str) -> Option<(&str, &Path)> {
        self.files
            .iter()
            .find_map(|file| Some((file.table.get(section)?.get(name)?.get(field)?.as_str()?, &*file.path)))
    }
}
