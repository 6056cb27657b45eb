//! Where the stand-ins come from.

use crate::stand_ins::StandIn;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use toml::Table;

pub enum Source {
    /// The reference is `rev`, `branch` or `tag`, with its value.
    Git {
        url: String,
        reference: Option<(&'static str, String)>,
    },
    Checkout(PathBuf),
}

/// The name and version of the package in a folder.
fn package_in(folder: &Path) -> Option<(String, String)> {
    let manifest: Table = fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()?;
    let text = |key: &str| Some(manifest.get("package")?.get(key)?.as_str()?.to_owned());
    Some((text("name")?, text("version")?))
}

impl Source {
    pub fn git(url: &str, reference: Option<(&'static str, String)>) -> Result<Self> {
        match url.split_once("://") {
            Some(("https" | "http" | "ssh" | "git" | "file", rest)) if !rest.is_empty() => {
                Ok(Self::Git { url: url.to_owned(), reference })
            }
            _ => bail!(
                "Cargo takes no git URL like {url:?}. Write https://HOST/PATH, ssh://USER@HOST/PATH or file:///FOLDER, \
                 or use --path for a folder."
            ),
        }
    }

    pub fn checkout(folder: &Path) -> Result<Self> {
        ensure!(
            package_in(folder).is_some_and(|(name, _)| name == "widecipher"),
            "{} is not a checkout of widecipher; give the folder that holds `asm` and `drop-in`",
            folder.display()
        );
        Ok(Self::Checkout(folder.to_owned()))
    }

    /// The fields of a patch that say where the stand-in is, for a manifest in the folder `root`.
    pub fn fields(&self, stand_in: &StandIn, root: &Path) -> Result<Vec<(&'static str, String)>> {
        match self {
            Self::Git { url, reference } => Ok([("git", url.clone())].into_iter().chain(reference.clone()).collect()),
            Self::Checkout(checkout) => {
                let StandIn { name, version, .. } = stand_in;
                let mut folder = checkout.join(stand_in.folder());
                ensure!(
                    package_in(&folder) == Some((name.to_string(), version.to_string())),
                    "{} does not hold {name} {version}; install this command from the same checkout",
                    folder.display()
                );
                // A relative path stays relative, so that it can be committed, but Cargo reads it from the root.
                if folder.is_relative() {
                    let absolute = folder.canonicalize()?;
                    folder = pathdiff::diff_paths(&absolute, root.canonicalize()?).unwrap_or(absolute);
                }
                let path = folder.to_str().context("Cargo needs a path in UTF-8")?;
                let path = if folder.is_relative() { path.replace(MAIN_SEPARATOR, "/") } else { path.to_owned() };
                Ok(vec![("path", path)])
            }
        }
    }
}
