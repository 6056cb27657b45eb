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

#[derive(Debug)]
pub struct Outcome {
    pub succeeded: bool,
    pub output: String,
    pub messages: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { succeeded: output.status.success(), output: text(output.stdout), messages: text(output.stderr) }
    }
}

impl Outcome {
    #[track_caller]
    pub fn succeeds_with(&self, message: &str) {
        assert!(self.succeeded && self.messages.contains(message), "expected {message:?} from {self:#?}");
    }

    /// A failure prints nothing that `>> Cargo.toml` could append.
    #[track_caller]
    pub fn fails_with(&self, message: &str) {
        let is_right = !self.succeeded && self.output.is_empty() && self.messages.contains(message);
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

    fn command(&self, folder: &str, arguments: &[&str]) -> Command {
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
