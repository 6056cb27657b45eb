//! Reads Cargo.lock, in any of its four formats.

use anyhow::{Context, Result, bail, ensure};
use semver::Version;
use std::fmt;
use toml::{Table, Value};

/// Lock files name crates.io so even where a mirror or a vendored folder replaces it.
pub const CRATES_IO_INDEX: &str = "https://github.com/rust-lang/crates.io-index";

pub struct Package {
    pub name: String,
    pub version: Version,
    /// A package in a folder has none.
    pub source: Option<String>,
}

pub struct Lock {
    pub packages: Vec<Package>,
    pub unused_patches: Vec<Package>,
}

impl Package {
    fn parse(entry: &Value) -> Result<Self> {
        let text = |key: &str| entry.get(key).and_then(Value::as_str);
        let name = text("name").context("a package has no name")?;
        let version = text("version").with_context(|| format!("{name:?} has no version"))?;
        Ok(Self {
            name: name.to_owned(),
            version: version.parse().with_context(|| format!("{name:?} has the version {version:?}"))?,
            source: text("source").map(str::to_owned),
        })
    }

    pub fn is_from_crates_io(&self) -> bool {
        self.source.as_deref().and_then(|source| source.strip_prefix("registry+")) == Some(CRATES_IO_INDEX)
    }
}

impl fmt::Display for Package {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.name, self.version)
    }
}

fn list(value: Option<&Value>) -> &[Value] {
    value.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

impl Lock {
    pub fn parse(text: &str) -> Result<Self> {
        if let Some(index) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
            bail!("line {} starts a merge conflict; resolve it first", index + 1);
        }
        let lock: Table = text.parse()?;
        if let Some(format) = lock.get("version") {
            ensure!(matches!(format.as_integer(), Some(1..=4)), "its format is {format}, and only 1 to 4 are known");
        }
        // The earliest lock files keep the project's own package apart.
        let entries: Vec<&Value> = list(lock.get("package")).iter().chain(lock.get("root")).collect();
        let packages: Vec<Package> = entries.iter().copied().map(Package::parse).collect::<Result<_>>()?;
        ensure!(!packages.is_empty(), "it lists no package; `cargo generate-lockfile` writes it anew");

        // A file that was cut short or badly merged would otherwise pass for a project with less to replace.
        for dependency in entries.iter().flat_map(|entry| list(entry.get("dependencies"))) {
            let mut words = dependency.as_str().unwrap_or_default().split(' ');
            let (name, version) = (words.next(), words.next());
            let is_meant = |package: &Package| {
                name == Some(&package.name) && version.is_none_or(|version| version == package.version.to_string())
            };
            ensure!(
                packages.iter().any(is_meant),
                "it lacks the dependency {dependency}; `cargo update --workspace` repairs it"
            );
        }

        let unused = list(lock.get("patch").and_then(|patch| patch.get("unused")));
        Ok(Self { packages, unused_patches: unused.iter().map(Package::parse).collect::<Result<_>>()? })
    }

    /// Names a package from crates.io on Cargo's command line.
    pub fn specification(&self, package: &Package) -> String {
        let Package { name, version, .. } = package;
        let twins = self.packages.iter().filter(|other| other.name == *name && other.version == *version).count();
        if twins > 1 { format!("registry+{CRATES_IO_INDEX}#{name}@{version}") } else { format!("{name}@{version}") }
    }
}
