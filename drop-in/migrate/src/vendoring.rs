//! Projects that read crates.io from a folder that `cargo vendor` filled.

use crate::config::Config;
use std::path::PathBuf;

pub struct Vendoring {
    folder: String,
    config_path: PathBuf,
}

impl Vendoring {
    pub fn find(config: &Config) -> Option<Self> {
        let (mut source, config_path) = config.get("source", "crates-io", "replace-with")?;
        let mut passed = Vec::new();
        while let Some((next, _)) = config.get("source", source, "replace-with") {
            if passed.contains(&next) {
                return None;
            }
            passed.push(source);
            source = next;
        }
        let (folder, _) = config.get("source", source, "directory")?;
        Some(Self { folder: folder.to_owned(), config_path: config_path.to_owned() })
    }

    /// Cargo locks only what is vendored and vendors only what is locked, so the update has to bypass the folder.
    /// So has the check, since Cargo gives no reason for passing over a patch while it reads from a folder.
    pub fn steps(&self, update_command: &str) -> String {
        let (folder, config_path) = (&self.folder, self.config_path.display());
        format!(
            "The project is vendored, and Cargo sees only the crates in {folder:?}. Take these steps:\n\
             1. Comment out the [source] tables that lead to that folder, in {config_path}.\n\
             2. Run `{update_command}`.\n\
             3. Run `widecipher-migrate --check`, and follow its advice until it passes.\n\
             4. Run `cargo vendor`, in the same place and with the same arguments as before.\n\
             5. Put the tables that it prints in place of the old ones."
        )
    }
}
