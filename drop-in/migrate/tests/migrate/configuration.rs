//! Patches in Cargo's configuration, which override those of the manifest that have the same key.

use crate::project::{CONFIG, INDEX, Outcome, Project, checkout, package, stand_in_patch};

const FORKED_CIPHER: &str = "[patch.crates-io]\ntwofish = { path = 'fork' }\n";

/// Uses `twofish` 0.7 and 0.8, and has a fork of the latter.
fn two_twofishes() -> Project {
    let project =
        Project::unlocked(&package("user", "twofish = '0.7'\nnew = { package = 'twofish', version = '0.8' }"));
    project.write_fork("fork", "twofish", "0.8.50");
    project
}

#[test]
fn a_stand_in_there_is_not_patched_twice() {
    let project = Project::using("twofish = '0.7'");
    project.write(CONFIG, format!("[patch.crates-io]\n{}", stand_in_patch("mine", "cipher-0.4/twofish")));
    let manifest = project.read("Cargo.toml");
    let advice = project.append_patches();
    advice.succeeds_with("config.toml already patches twofish 0.7.");
    assert_eq!(project.read("Cargo.toml"), manifest);
    project.follow(advice).succeeds_with("widecipher for twofish 0.7.");
}

#[test]
fn a_key_that_is_taken_there_is_avoided() {
    let project = two_twofishes();
    project.write(CONFIG, FORKED_CIPHER);
    project.cargo("generate-lockfile");
    project.migrate().succeeds_with("widecipher for twofish 0.7.");
    project.assert_uses(&["twofish v0.7.99", "twofish v0.8.50"]);
}

#[test]
fn a_patch_that_hides_a_stand_in_needs_another_key() {
    let project = two_twofishes();
    project.append("Cargo.toml", &format!("[patch.crates-io]\n{}", stand_in_patch("twofish", "cipher-0.4/twofish")));
    project.write(CONFIG, FORKED_CIPHER);
    project.cargo("generate-lockfile");
    project.assert_refused(&["config.toml hides the stand-in's patch", "give it another key and a `package` field"]);
    project.write(CONFIG, "[patch.crates-io]\nmine = { package = 'twofish', path = 'fork' }\n");
    project.migrate().succeeds_with("widecipher for twofish 0.7.");
    project.assert_uses(&["twofish v0.7.99", "twofish v0.8.50"]);
}

#[test]
fn every_file_that_cargo_reads_is_read() {
    let project = Project::using("twofish = '0.7'");
    project.write("inner/.cargo/config.toml", "include = ['included.toml', { path = 'absent.toml', optional = true }]");
    project.write("inner/.cargo/included.toml", "");
    for file in ["home/config.toml", CONFIG, ".cargo/config", "inner/.cargo/included.toml"] {
        project.write(file, format!("[patch.'{INDEX}.git']\n"));
        let mut command = project.command("inner", &["--path", checkout()]);
        let outcome = Outcome::from(command.env("CARGO_HOME", project.path("home")).output().unwrap());
        outcome.fails_with(&format!("{}\n", file.rsplit('/').next().unwrap()));
        project.write(file, "");
    }
}
