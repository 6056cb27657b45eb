//! Projects after `cargo vendor`.

use crate::project::{CONFIG, Outcome, Project, package, repository};
use std::process::Command;

fn vendor(project: &Project) {
    project.write(CONFIG, project.cargo("vendor"));
}

fn vendored(dependencies: &str) -> Project {
    let project = Project::unlocked(&package("user", dependencies));
    project.write("lib.rs", "");
    vendor(&project);
    project
}

/// Takes the first three of the numbered steps, and returns the check.
#[track_caller]
fn update_and_check(project: &Project, advice: &Outcome) -> Outcome {
    let step = |number: &str| {
        let step = advice.messages.lines().find_map(|line| line.strip_prefix(number));
        step.unwrap_or_else(|| panic!("expected the step {number:?} from {advice:#?}"))
    };
    assert!(step("1. Comment out the [source] tables").ends_with("config.toml."));
    project.write(CONFIG, "");
    project.cargo(step("2. Run `cargo ").trim_end_matches("`."));
    step("3. Run `widecipher-migrate --check`");
    step("4. Run `cargo vendor`");
    step("5. Put the tables that it prints in place of the old ones");
    project.run(&["--check"])
}

#[track_caller]
fn follow(project: &Project, advice: &Outcome, stand_ins: &str) {
    update_and_check(project, advice).succeeds_with(stand_ins);
    vendor(project);
    project.run(&["--check"]).succeeds_with(stand_ins);
}

/// With an empty home and no network, Cargo has only the project's folders.
#[track_caller]
fn isolated_cargo(project: &Project, arguments: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments).arg("--frozen").current_dir(project.path(""));
    command.env("CARGO_HOME", project.path("home")).env("CARGO_TARGET_DIR", project.path("target"));
    command.output().unwrap().into()
}

#[track_caller]
fn assert_is_self_contained(project: &Project, package: &str) {
    let tree = isolated_cargo(project, &["tree"]);
    assert!(tree.output.contains(package), "{tree:#?}");
}

#[test]
fn with_a_path() {
    let project = vendored("twofish = '0.7'");
    project.run(&["--check"]).fails_with("it has no patch");
    let advice = project.append_patches();
    advice.succeeds_with("The project is vendored");
    follow(&project, &advice, "widecipher for twofish 0.7.");
    assert_is_self_contained(&project, "twofish v0.7.99");
}

#[test]
fn with_a_path_beside_a_dependency_from_git() {
    let other = Project::unlocked("");
    other.write_fork(".", "other", "1.0.0");
    let identity = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false";
    for arguments in ["init -q", "add .", &format!("{identity} commit -qm Start")] {
        assert!(Command::new("git").args(arguments.split(' ')).current_dir(other.path("")).status().unwrap().success());
    }
    let project = vendored(&format!("twofish = '0.7'\nother.git = 'file://{}'", other.path("").display()));
    follow(&project, &project.append_patches(), "widecipher for twofish 0.7.");
    assert_is_self_contained(&project, "other v1.0.0");
}

/// The second round starts with a git source among the vendored ones.
#[test]
fn with_a_git_url_as_dependencies_come_and_go() {
    let Some((url, commit)) = repository() else { return };
    let project = vendored("twofish = '0.7'");
    let append_patches = || project.append_from("", &["--git", &url, "--rev", &commit], "Cargo.toml");
    follow(&project, &append_patches(), "widecipher for twofish 0.7.");

    project.edit("Cargo.toml", |text| text.replace("twofish = '0.7'", "cast5 = '0.11'"));
    project.cargo("vendor");
    update_and_check(&project, &append_patches()).succeeds_with("widecipher for cast5 0.11.");
    vendor(&project);
    project.run(&["--check"]).fails_with("Delete the patches for twofish 0.7, since nothing uses them");
    project.edit("Cargo.toml", |text| text.replace("\ntwofish = {", "\n# twofish = {"));
    project.cargo("update --workspace");
    project.run(&["--check"]).succeeds_with("widecipher for cast5 0.11.");

    // `cargo vendor` copies each crate's own files, so only a build shows that the stand-ins need no others.
    project.write("lib.rs", "pub use cast5::Cast5;");
    isolated_cargo(&project, &["check"]).succeeds_with("cast5 v0.11.99");
}

#[test]
fn the_check_gives_the_steps_too_and_they_reveal_other_causes() {
    let project = vendored("twofish = '=0.7.1'");
    project.append_patches().succeeds_with("Added patches");
    let advice = project.run(&["--check"]);
    advice.fails_with("Cargo kept twofish 0.7.1");
    update_and_check(&project, &advice).fails_with("a dependant's requirement rules out the stand-in");
}

#[test]
fn a_folder_that_was_not_filled_again_is_noticed_behind_another_source() {
    let project = vendored("twofish = '0.7'");
    project.write(CONFIG, "");
    project.migrate().succeeds_with("widecipher for twofish 0.7.");
    project.write(CONFIG, "[source]\ncrates-io.replace-with = 'a'\na = { registry = 'file:///a', replace-with = 'b' }\nb.directory = 'vendor'");
    let advice = project.run(&["--check"]);
    advice.fails_with("Cargo sees only the crates in \"vendor\"");
    follow(&project, &advice, "widecipher for twofish 0.7.");
}
