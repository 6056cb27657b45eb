//! Each way in which Cargo keeps an original, and its cure.

use crate::project::Project;

#[test]
fn without_a_patch() {
    let outcome = Project::using("camellia = '0.1'").run(&["--check"]);
    outcome.fails_with("camellia 0.1.0: it has no patch. Append the output of");
}

#[test]
fn while_the_original_is_locked() {
    let project = Project::using("camellia = '0.1'");
    project.append_patches().succeeds_with("Added patches for camellia 0.1");
    project.run(&["--check"]).fails_with("still holds the original. Run `cargo update camellia@0.1.0`");
    project.cargo("update camellia@0.1.0");
    project.run(&["--check"]).succeeds_with("widecipher for camellia 0.1");
}

#[test]
fn under_an_exact_requirement() {
    Project::using("twofish = '=0.7.1'").migrate().fails_with("twofish 0.7.1: a dependant's requirement rules out");
}

#[test]
fn with_a_feature_that_the_stand_in_lacks() {
    let project = Project::using("aes = { version = '0.8', features = ['hazmat'] }");
    project.write_fork("drop-in/cipher-0.4/aes", "aes", "0.8.99");
    project.edit("Cargo.toml", |text| text + "[patch.crates-io]\naes = { path = 'drop-in/cipher-0.4/aes' }\n");
    project.run(&["--check"]).fails_with("wants a feature that the stand-in lacks");
}

#[test]
fn while_a_dependency_is_held_back() {
    let project = Project::using("aes = { version = '0.8', features = ['zeroize'] }\nzeroize = '=1.6.0'");
    project.migrate().fails_with("zeroize 1.6.0 is too old for the stand-in");
}

#[test]
fn after_the_patches_are_deleted() {
    let project = Project::using("cast6 = '0.2'");
    let manifest = project.read("Cargo.toml");
    project.migrate().succeeds_with("cast6 0.2");
    project.write("Cargo.toml", manifest);
    project.run(&["--check"]).fails_with("The patches for cast6 0.2 are gone");
    project.migrate().succeeds_with("cast6 0.2");
}

#[test]
fn while_the_lock_file_is_stale() {
    let project = Project::using("");
    project.edit("Cargo.toml", |text| text + "cast6 = '0.2'\n");
    project.run(&["--check"]).fails_with("Run `cargo update --workspace`");
}
