//! Manifests with `[replace]`, beside which Cargo allows no `[patch]`.

use crate::project::{CONFIG, FORK_PATCH, Project, checkout, package, stand_in_patch};

const REPLACE: &str = "[replace]\n'itoa:1.0.1' = { path = 'fork' }\n";
const CURE: &str = "Move its entries to [patch.crates-io]";

/// Puts other text in the place of the table, and takes the rest of the cure.
fn cure(project: &Project, table: &str, successor: &str) {
    project.edit("Cargo.toml", |text| text.replace(table, successor));
    project.cargo("update --workspace");
    project.migrate().succeeds_with("widecipher for twofish 0.7.");
}

#[test]
fn its_entries_have_to_become_patches() {
    let project = Project::with_fork(&[("Cargo.toml", REPLACE)]);
    project.assert_refused(&["has a [replace] table", CURE, "Then run `cargo update --workspace`"]);
    cure(&project, REPLACE, &format!("[patch.crates-io]\n{FORK_PATCH}"));
    project.assert_uses_stand_in_and_fork();
}

#[test]
fn an_empty_one_has_to_go() {
    let project = Project::with_fork(&[("Cargo.toml", "[replace]\n")]);
    project.assert_refused(&["Delete [replace], even if it is empty"]);
    cure(&project, "[replace]\n", "");
}

#[test]
fn a_replaced_cipher_gives_way_to_its_stand_in() {
    let table = "[replace]\n'twofish@0.7.1' = { path = 'fork' }\n";
    let project = Project::using("twofish = '0.7'");
    project.write_fork("fork", "twofish", "0.7.1");
    project.append("Cargo.toml", table);
    project.cargo("update --workspace");
    project.assert_refused(&["Leave out any crate that a stand-in should replace"]);
    cure(&project, table, "");
}

#[test]
fn that_of_the_root_is_seen_from_a_member() {
    let project = Project::unlocked("[workspace]\nmembers = ['member']\nresolver = '3'\n[replace]\n");
    project.write("member/Cargo.toml", package("member", "twofish = '0.7'") + "[replace]\n");
    project.cargo("generate-lockfile");
    let manifest = project.read("Cargo.toml");
    for arguments in [&["--path", checkout()][..], &["--check"]] {
        project.append_from("member", arguments, "Cargo.toml").fails_with(CURE);
    }
    assert_eq!(project.read("Cargo.toml"), manifest);
    // Cargo ignores the member's own.
    cure(&project, "[replace]\n", "");
}

#[test]
fn patches_that_were_pasted_beside_it_get_the_same_cure() {
    let project = Project::with_fork(&[("Cargo.toml", REPLACE)]);
    project.append("Cargo.toml", &format!("[patch.crates-io]\n{}", stand_in_patch("twofish", "cipher-0.4/twofish")));
    project.assert_refused(&[CURE]);
    project.append("Cargo.toml", FORK_PATCH);
    cure(&project, REPLACE, "");
    project.assert_uses_stand_in_and_fork();
}

#[test]
fn it_may_stay_where_the_manifest_needs_no_patch() {
    let patches = format!("[patch.crates-io]\n{}", stand_in_patch("twofish", "cipher-0.4/twofish"));
    let project = Project::with_fork(&[("Cargo.toml", REPLACE), (CONFIG, &patches)]);
    project.migrate().succeeds_with("widecipher for twofish 0.7.");
    project.assert_uses_stand_in_and_fork();
}
