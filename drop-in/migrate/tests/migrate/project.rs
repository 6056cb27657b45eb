//! A project in a temporary folder, and the steps that a user takes in it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

pub fn checkout() -> &'static str {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_str().unwrap()
}

pub fn package(name: &str, dependencies: &str) -> String {
    format!("[package]\nname = '{name}'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[dependencies]\n{dependencies}\n")
}

/// The URL and commit of the checkout, if it is a git repository.
pub fn repository() -> Option<(String, String)> {
    let head = Command::new("git").args(["rev-parse", "HEAD"]).current_dir(checkout()).output().unwrap();
    if !head.status.success() {
        eprintln!("skipped: this copy of widecipher is not a git repository");
        return None;
    }
    Some((format!("file://{}", checkout()), str::from_utf8(&head.stdout).unwrap().trim().to_owned()))
}

/// A line for a `[patch]` table.
pub fn stand_in_patch(key: &str, folder: &str) -> String {
    let name = folder.rsplit('/').next().unwrap();
    format!("{key} = {{ package = '{name}', path = '{}/drop-in/{folder}' }}\n", checkout())
}

pub const CONFIG: &str = ".cargo/config.toml";
pub const INDEX: &str = "https://github.com/rust-lang/crates.io-index";
pub const FORK_PATCH: &str = "itoa = { path = 'fork' }\n";

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub output: String,
    pub messages: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), output: text(output.stdout), messages: text(output.stderr) }
    }
}

impl Outcome {
    #[track_caller]
    pub fn succeeds_with(&self, message: &str) {
        assert!(self.status == Some(0) && self.messages.contains(message), "expected {message:?} from {self:#?}");
    }

    /// A failure prints nothing that `>> Cargo.toml` could append.
    #[track_caller]
    pub fn fails_with(&self, message: &str) {
        let is_right = self.status == Some(1) && self.output.is_empty() && self.messages.contains(message);
        assert!(is_right, "expected {message:?} from {self:#?}");
    }
}

pub struct Project(TempDir);

impl Project {
    pub fn unlocked(manifest: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("Cargo.toml", manifest);
        project
    }

    pub fn using(dependencies: &str) -> Self {
        let project = Self::unlocked(&package("user", dependencies));
        project.cargo("generate-lockfile");
        project
    }

    /// Locks `twofish` 0.7 and `itoa`, after appending to some files. The folder `fork` holds a copy of `itoa`.
    pub fn with_fork(additions: &[(&str, &str)]) -> Self {
        let project = Self::unlocked(&package("user", "twofish = '0.7'\nitoa = '=1.0.1'"));
        project.write_fork("fork", "itoa", "1.0.1");
        for (file, text) in additions {
            project.append(file, text);
        }
        project.cargo("generate-lockfile");
        project
    }

    pub fn write_fork(&self, folder: &str, name: &str, version: &str) {
        let manifest = package(name, "").replace("[lib]", &format!("version = '{version}'\n[lib]"));
        self.write(&format!("{folder}/Cargo.toml"), manifest);
        self.write(&format!("{folder}/lib.rs"), "");
    }

    /// Asks Cargo, not the command, what a build would use.
    #[track_caller]
    pub fn assert_uses(&self, packages: &[&str]) {
        let tree = self.cargo("tree --locked --prefix none");
        assert!(packages.iter().all(|package| tree.contains(package)), "expected {packages:?} in\n{tree}");
    }

    #[track_caller]
    pub fn assert_uses_stand_in_and_fork(&self) {
        self.assert_uses(&["twofish v0.7.99", "itoa v1.0.1 ("]);
    }

    /// Both printing and checking fail with each of the messages, and leave the manifest as it was.
    #[track_caller]
    pub fn assert_refused(&self, messages: &[&str]) {
        let manifest = self.read("Cargo.toml");
        for outcome in
            [self.append_patches(), self.run(&["--git", "https://example.invalid/w"]), self.run(&["--check"])]
        {
            messages.iter().for_each(|message| outcome.fails_with(message));
        }
        assert_eq!(self.read("Cargo.toml"), manifest);
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub fn append(&self, file: &str, text: &str) {
        self.write(file, fs::read_to_string(self.path(file)).unwrap_or_default() + text);
    }

    pub fn edit(&self, file: &str, change: impl FnOnce(String) -> String) {
        self.write(file, change(self.read(file)));
    }

    #[track_caller]
    pub fn cargo(&self, arguments: &str) -> String {
        let output = Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let outcome = Outcome::from(output);
        outcome.succeeds_with("");
        outcome.output
    }

    pub fn command(&self, folder: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_widecipher-migrate"));
        command.args(arguments).current_dir(self.path(folder));
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.command("", arguments).output().unwrap().into()
    }

    /// `cd FOLDER; widecipher-migrate ARGUMENTS >> MANIFEST`
    pub fn append_from(&self, folder: &str, arguments: &[&str], manifest: &str) -> Outcome {
        let manifest = File::options().append(true).open(self.path(manifest)).unwrap();
        self.command(folder, arguments).stdout(manifest).output().unwrap().into()
    }

    pub fn append_patches(&self) -> Outcome {
        self.append_from("", &["--path", checkout()], "Cargo.toml")
    }

    /// Takes the steps that the command asks for, of which the last is the check.
    #[track_caller]
    pub fn follow(&self, advice: Outcome) -> Outcome {
        advice.succeeds_with("Then run:");
        for arguments in advice.messages.lines().filter_map(|line| line.strip_prefix("    cargo ")) {
            self.cargo(arguments);
        }
        self.run(&["--check"])
    }

    #[track_caller]
    pub fn migrate(&self) -> Outcome {
        self.follow(self.append_patches())
    }
}
