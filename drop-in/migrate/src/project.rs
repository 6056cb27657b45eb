//! The user's project, and how far it has been migrated.

use crate::cargo;
use crate::config::{Config, TomlFile};
use crate::existing::{Entry, ExistingPatches};
use crate::lock::{Lock, Package};
use crate::stand_ins::{OLDEST_DEPENDENCIES, STAND_INS, StandIn, same_series};
use crate::terminal::tell;
use crate::vendoring::Vendoring;
use anyhow::{Context, Result, anyhow, bail, ensure};
use semver::VersionReq;
use std::fs;
use std::path::Path;
use toml::Value;

const CURE_FOR_REPLACE: &str = "\
Move its entries to [patch.crates-io], with the crate's name alone as the key:
    \"NAME:1.2.3\" = { path = \"fork\" }    becomes    NAME = { path = \"fork\" }
An entry for a crate from a git repository goes to [patch.\"URL\"]. Leave out any crate that a stand-in should replace.
Delete [replace], even if it is empty. Then run `cargo update --workspace`, and this command again.";

pub struct Project {
    /// That of the workspace's root, since Cargo ignores the patches of members.
    pub manifest: TomlFile,
    pub patches: ExistingPatches,
    pub vendoring: Option<Vendoring>,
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
        let manifest_path = cargo::locate_manifest(&["--workspace"]).map_err(|error| match error.to_string() {
            reason if reason.contains("both [replace] and [patch]") => {
                anyhow!("{}\n\nThe [replace] table has to go. {CURE_FOR_REPLACE}", reason.trim_end())
            }
            _ => error,
        })?;
        let lock_path = manifest_path.with_file_name("Cargo.lock");
        let manifest = TomlFile::read(manifest_path)?;
        let config = Config::of_current_folder()?;
        let patches = ExistingPatches::find(&manifest, &config);

        ensure!(lock_path.exists(), "there is no {}; run `cargo generate-lockfile` first", lock_path.display());
        let unreadable = || format!("cannot read {}", lock_path.display());
        let lock_text = fs::read_to_string(&lock_path).with_context(unreadable)?;
        let lock = Lock::parse(&lock_text).with_context(unreadable)?;
        Ok(Self { manifest, patches, vendoring: Vendoring::find(&config), lock })
    }

    pub fn originals(&self) -> Vec<Original<'_>> {
        let original = |package| Some(Original { package, stand_in: stand_in_for(package)? });
        self.lock.packages.iter().filter_map(original).collect()
    }

    pub fn locked_stand_ins(&self) -> Vec<&'static StandIn> {
        let is_locked = |stand_in: &&StandIn| self.lock.packages.iter().any(|package| is_stand_in(package, stand_in));
        STAND_INS.iter().filter(is_locked).collect()
    }

    /// The stand-ins that are patched in from git, but that nothing depends on.
    pub fn unused_git_stand_ins(&self) -> Vec<&'static StandIn> {
        let is_unused = |stand_in: &&StandIn| {
            self.lock.unused_patches.iter().any(|package| is_stand_in(package, stand_in) && package.source.is_some())
        };
        STAND_INS.iter().filter(is_unused).collect()
    }

    fn is_patch_for(&self, entry: &Entry, stand_in: &StandIn) -> bool {
        let text = |field: &str| entry.value.get(field).and_then(Value::as_str);
        // The version tells a stand-in from a fork, which may be patched in under the same name.
        let asks_for_version = || {
            let requirement = text("version").and_then(|version| VersionReq::parse(version).ok());
            let mut recorded = self.lock.packages.iter().chain(&self.lock.unused_patches);
            let is_locked = recorded.any(|package| is_stand_in(package, stand_in));
            let is_exact = text("version").is_some_and(|version| version.ends_with(&stand_in.version.to_string()));
            is_exact || is_locked && requirement.is_none_or(|requirement| requirement.matches(&stand_in.version))
        };
        text("package").unwrap_or(entry.key) == stand_in.name
            && text("path").map_or_else(asks_for_version, |path| Path::new(path).ends_with(stand_in.folder()))
    }

    /// The patch through which Cargo gets the stand-in.
    pub fn patch_for(&self, stand_in: &StandIn) -> Option<Entry<'_>> {
        let mut taken = self.patches.entries().filter_map(|entry| self.patches.get(entry.key));
        taken.find(|entry| self.is_patch_for(entry, stand_in))
    }

    /// Those of the originals, and those that are locked already, which need their patches as much.
    pub fn wanted_stand_ins(&self) -> Vec<&'static StandIn> {
        self.originals().iter().map(|original| original.stand_in).chain(self.locked_stand_ins()).collect()
    }

    /// Fails, with the cure, if Cargo would refuse or overlook a patch that the project has or needs.
    pub fn ensure_patches_can_work(&self) -> Result<()> {
        for stand_in in self.wanted_stand_ins() {
            self.patches.ensure_cargo_reads_all()?;
            if self.patch_for(stand_in).is_some() {
                continue;
            }
            if let Some(hidden) = self.patches.entries().find(|entry| self.is_patch_for(entry, stand_in))
                && let Some(taken) = self.patches.get(hidden.key)
            {
                bail!(
                    "the patch {:?} in {} hides the stand-in's patch of that name in {}. \
                     Delete it, or give it another key and a `package` field. Then run this command again.",
                    taken.key,
                    taken.file.display(),
                    hidden.file.display()
                );
            }
            ensure!(
                !self.manifest.table.contains_key("replace"),
                "{} has a [replace] table, beside which Cargo allows no [patch]. {CURE_FOR_REPLACE}",
                self.manifest.path.display()
            );
            self.patches.header_for_more()?;
        }
        Ok(())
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
        let originals = self.originals();
        if originals.is_empty() {
            return "cargo update --workspace".to_owned();
        }
        let packages = originals.iter().map(|original| original.package).chain(self.outdated());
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
