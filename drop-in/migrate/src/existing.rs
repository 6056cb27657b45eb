//! The patches for crates.io that a project already has, in its manifest and in Cargo's configuration.

use crate::config::{Config, TomlFile};
use crate::lock::CRATES_IO_INDEX;
use crate::terminal::indent;
use anyhow::{Result, ensure};
use std::env;
use std::path::{Path, PathBuf};
use toml::{Table, Value};
use url::{Position, Url};

const USUAL_REGISTRY: &str = "crates-io";

/// A `[patch.REGISTRY]` table that applies to crates.io.
struct PatchTable {
    registry: String,
    index: Url,
    file: PathBuf,
    is_in_manifest: bool,
    entries: Table,
}

pub struct Entry<'a> {
    pub key: &'a str,
    pub value: &'a Value,
    pub file: &'a Path,
}

/// An earlier table overrides a later one, key by key.
pub struct ExistingPatches(Vec<PatchTable>);

/// A table's header holds a registry's name or its index's URL.
fn index_of(registry: &str, config: &Config) -> Option<Url> {
    let variable = env::var(format!("CARGO_REGISTRIES_{}_INDEX", registry.to_uppercase().replace('-', "_"))).ok();
    let configured = variable.as_deref().or(config.get("registries", registry, "index").map(|(index, _)| index));
    Url::parse(if registry == USUAL_REGISTRY { CRATES_IO_INDEX } else { configured.unwrap_or(registry) }).ok()
}

/// On GitHub, Cargo disregards the scheme, the case, and a final slash and `.git`. It takes the URL of the sparse index
/// for another registry.
fn is_crates_io(index: &Url) -> bool {
    let location = index[Position::AfterScheme..].to_lowercase();
    let location = location.strip_suffix('/').unwrap_or(&location);
    let location = location.strip_suffix(".git").unwrap_or(location);
    index.host_str() == Some("github.com") && format!("https{location}") == CRATES_IO_INDEX
}

fn header(registry: &str) -> String {
    if registry == USUAL_REGISTRY { format!("patch.{registry}") } else { format!("patch.{}", Value::from(registry)) }
}

impl PatchTable {
    /// Cargo merges the manifest's table with the configuration's if their URLs are equal, and the tables of
    /// configuration files if their headers are. Of any other two it drops one, in some cases at random.
    fn merges_with(&self, other: &Self) -> bool {
        if self.is_in_manifest == other.is_in_manifest {
            self.registry == other.registry
        } else {
            self.index == other.index
        }
    }
}

impl ExistingPatches {
    pub fn find(manifest: &TomlFile, config: &Config) -> Self {
        let mut tables = Vec::new();
        for (file, is_in_manifest) in config.files.iter().map(|file| (file, false)).chain([(manifest, true)]) {
            for (registry, entries) in file.table.get("patch").and_then(Value::as_table).into_iter().flatten() {
                if let (Some(index), Some(entries)) =
                    (index_of(registry, config).filter(is_crates_io), entries.as_table())
                {
                    let (registry, file, entries) = (registry.clone(), file.path.clone(), entries.clone());
                    tables.push(PatchTable { registry, index, file, is_in_manifest, entries });
                }
            }
        }
        Self(tables)
    }

    /// Every entry, hidden ones too.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.0.iter().flat_map(|table| table.entries.iter().map(|(key, value)| Entry { key, value, file: &table.file }))
    }

    /// The entry that Cargo takes for a key.
    pub fn get(&self, key: &str) -> Option<Entry<'_>> {
        self.entries().find(|entry| entry.key == key)
    }

    pub fn ensure_cargo_reads_all(&self) -> Result<()> {
        ensure!(
            self.0.iter().all(|table| self.0.iter().all(|other| table.merges_with(other))),
            "these tables all patch crates.io, but Cargo drops some, since they name it differently:\n{}\
             Rename each to [patch.crates-io], and merge those that are in one file. Then run this command again.",
            self.list()
        );
        Ok(())
    }

    /// The header, less its brackets, under which the manifest can take more patches without Cargo dropping any.
    pub fn header_for_more(&self) -> Result<String> {
        let own = self.0.iter().find(|table| table.is_in_manifest);
        // The manifest must not follow the configuration's spelling, which the project's other users may not have.
        let fits = match own {
            // Standard output is not escaped.
            Some(table) => table.registry.chars().all(|character| character.is_ascii_graphic()),
            None => self.0.iter().all(|table| table.index.as_str() == CRATES_IO_INDEX),
        };
        ensure!(
            fits,
            "beside [patch.crates-io], Cargo would drop either the new patches or these:\n{}\
             Rename each to [patch.crates-io]. Then run this command again.",
            self.list()
        );
        Ok(header(own.map_or(USUAL_REGISTRY, |table| &table.registry)))
    }

    fn list(&self) -> String {
        let line = |table: &PatchTable| format!("[{}] in {}\n", header(&table.registry), table.file.display());
        indent(&self.0.iter().map(line).collect::<String>())
    }
}
