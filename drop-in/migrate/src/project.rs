//! The user's project, and how far it has been migrated.

use crate::cargo;
use crate::lock::{CRATES_IO_INDEX, Lock, Package};
use crate::stand_ins::{OLDEST_DEPENDENCIES, STAND_INS, StandIn, same_series};
use crate::terminal::tell;
use anyhow::{Context, Result, ensure};
use semver::VersionReq;
use std::fs;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

pub struct Project {
    /// Cargo reads patches only from the manifest at the workspace's root.
    pub manifest_path: PathBuf,
    pub manifest_text: String,
    /// The entries of `[patch.crates-io]`.
    pub patches: Table,
    pub lock: Lock,
}

/// A locked crate from crates.io that has a stand-in.
pub struct Original<'a> {
    pub package: &'a Package,
    pub stand_in: &'static StandIn,
}

fn is_stand_in(package: &Package, stand_in: &StandIn) -> bool {
    package.name == stand_in.name && package.version == stand_in.version && !package.is_from_crates_io()
}

fn stand_in_for(package: &Package) -> Option<&'static StandIn> {
    // A pre-release's API differs from that of the release.
    let replaceable = package.is_from_crates_io() && package.version.pre.is_empty();
    STAND_INS.iter().find(|stand_in| {
        replaceable && stand_in.name == package.name && same_series(&stand_in.version, &package.version)
    })
}

impl Project {
    pub fn around_current_folder() -> Result<Self> {
        let manifest_path = cargo::locate_manifest(&["--workspace"])?;
        let unreadable = |path: &Path| format!("cannot read {}", path.display());
        let manifest_text = fs::read_to_string(&manifest_path).with_context(|| unreadable(&manifest_path))?;
        let manifest: Table = manifest_text.parse().with_context(|| unreadable(&manifest_path))?;
        let patches = ["crates-io", CRATES_IO_INDEX]
            .iter()
            .filter_map(|registry| manifest.get("patch")?.get(registry)?.as_table().cloned())
            .flatten()
            .collect();

        let lock_path = manifest_path.with_file_name("Cargo.lock");
        ensure!(lock_path.exists(), "there is no {}; run `cargo generate-lockfile` first", lock_path.display());
        let lock_text = fs::read_to_string(&lock_path).with_context(|| unreadable(&lock_path))?;
        let lock = Lock::parse(&lock_text).with_context(|| unreadable(&lock_path))?;
        Ok(Self { manifest_path, manifest_text, patches, lock })
    }

    pub fn originals(&self) -> Vec<Original<'_>> {
        let original = |package| Some(Original { package, stand_in: stand_in_for(package)? });
        self.lock.packages.iter().filter_map(original).collect()
    }

    pub fn locked_stand_ins(&self) -> Vec<&'static StandIn> {
        let is_locked = |stand_in: &&StandIn| self.lock.packages.iter().any(|package| is_stand_in(package, stand_in));
        STAND_INS.iter().filter(is_locked).collect()
    }

    pub fn manifest_patches_in(&self, stand_in: &StandIn) -> bool {
        self.patches.iter().any(|(key, entry)| {
            let text = |field: &str| entry.get(field).and_then(Value::as_str);
            // The version tells a stand-in from a fork, which may be patched in under the same name.
            let asks_for_version = || {
                let requirement = text("version").and_then(|version| VersionReq::parse(version).ok());
                let is_locked = self.lock.packages.iter().any(|package| is_stand_in(package, stand_in));
                let is_exact = text("version").is_some_and(|version| version.ends_with(&stand_in.version.to_string()));
                is_exact || is_locked && requirement.is_none_or(|requirement| requirement.matches(&stand_in.version))
            };
            text("package").unwrap_or(key) == stand_in.name
                && text("path").map_or_else(asks_for_version, |path| Path::new(path).ends_with(stand_in.folder()))
        })
    }

    /// Whether Cargo has recorded the stand-in as a patch that it passed over. That patch may be in its configuration.
    pub fn lock_passes_over(&self, stand_in: &StandIn) -> bool {
        self.lock.unused_patches.iter().any(|package| is_stand_in(package, stand_in))
    }

    /// Locked crates that are too old for the stand-ins.
    pub fn outdated(&self) -> Vec<&Package> {
        let is_outdated = |package: &&Package| {
            package.is_from_crates_io()
                && OLDEST_DEPENDENCIES.iter().any(|(name, oldest)| {
                    *name == package.name && same_series(oldest, &package.version) && package.version < *oldest
                })
        };
        self.lock.packages.iter().filter(is_outdated).collect()
    }

    /// The command that makes Cargo take the patches, and leaves the rest of the lock file alone.
    pub fn update_command(&self) -> String {
        let packages = self.originals().into_iter().map(|original| original.package).chain(self.outdated());
        packages.fold("cargo update".to_owned(), |command, package| command + " " + &self.lock.specification(package))
    }

    /// Names each crate that the user might expect to be replaced, but that no patch can reach.
    pub fn tell_what_stays(&self) {
        for package in &self.lock.packages {
            let namesakes: Vec<&StandIn> = STAND_INS.iter().filter(|stand_in| stand_in.name == package.name).collect();
            let is_replaced = namesakes.iter().any(|stand_in| is_stand_in(package, stand_in));
            if namesakes.is_empty() || is_replaced || stand_in_for(package).is_some() {
                continue;
            }
            if package.is_from_crates_io() {
                let series: Vec<String> =
                    namesakes.iter().map(|stand_in| format!("0.{}", stand_in.version.minor)).collect();
                tell(&format!(
                    "note: {package} stays, since only the releases of {} have stand-ins. \
                     `cargo tree --invert {}` shows what uses it.",
                    series.join(" and "),
                    self.lock.specification(package)
                ));
            } else {
                let source = package.source.as_deref().unwrap_or("a folder").escape_debug();
                tell(&format!("note: {package} stays, since it comes from {source} and not from crates.io."));
            }
        }
    }
}
