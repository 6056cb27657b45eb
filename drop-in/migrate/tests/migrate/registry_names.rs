//! The many names that a `[patch]` table can give crates.io. Cargo keeps only one table of two that differ in theirs.

use crate::project::{CONFIG, FORK_PATCH, INDEX, Outcome, Project, checkout, stand_in_patch};

const CURE: &str = "Rename each to [patch.crates-io]";

fn fork_under(registry: &str) -> String {
    format!("[patch.'{registry}']\n{FORK_PATCH}")
}

#[test]
fn new_patches_join_the_table_of_the_manifest() {
    for registry in [
        INDEX,
        "https://github.com/rust-lang/crates.io-index/",
        "https://github.com/Rust-Lang/Crates.io-Index.git/",
        "HTTPS://GITHUB.COM:443/rust-lang/crates.io-index",
        "registry+https://github.com/rust-lang/crates.io-index",
        "alias",
    ] {
        let alias = format!("registries.alias.index = '{INDEX}'");
        let project = Project::with_fork(&[("Cargo.toml", &fork_under(registry)), (CONFIG, &alias)]);
        let outcome = project.migrate();
        assert!(project.read("Cargo.toml").contains(&format!("\n[patch.\"{registry}\".twofish]\n")), "{registry}");
        outcome.succeeds_with("widecipher for twofish 0.7.");
        project.assert_uses_stand_in_and_fork();
    }
}

#[test]
fn a_name_may_be_defined_in_the_environment() {
    let project = Project::using("twofish = '0.7'");
    project.append("Cargo.toml", "[patch.my-alias]\n");
    let mut command = project.command("", &["--path", checkout()]);
    let outcome = Outcome::from(command.env("CARGO_REGISTRIES_MY_ALIAS_INDEX", INDEX).output().unwrap());
    assert!(outcome.output.starts_with("\n[patch.\"my-alias\".twofish]\n"), "{outcome:?}");
}

#[test]
fn the_sparse_index_is_another_registry_to_cargo() {
    let table =
        format!("[patch.'sparse+https://index.crates.io/']\n{}", stand_in_patch("twofish", "cipher-0.4/twofish"));
    let project = Project::with_fork(&[("Cargo.toml", &table)]);
    project.run(&["--check"]).fails_with("twofish 0.7.1: it has no patch");
    project.migrate().succeeds_with("widecipher for twofish 0.7.");
    project.assert_uses(&["twofish v0.7.99"]);
}

#[test]
fn two_tables_in_the_manifest_have_to_be_merged() {
    let ours = format!("[patch.crates-io]\n{}", stand_in_patch("twofish", "cipher-0.4/twofish"));
    for registry in [INDEX, &format!("{INDEX}.git")] {
        let project = Project::with_fork(&[("Cargo.toml", &ours), ("Cargo.toml", &fork_under(registry))]);
        project.assert_refused(&[&format!("[patch.\"{registry}\"] in "), CURE, "merge those that are in one file"]);
        project.edit("Cargo.toml", |text| text.replace(&format!("[patch.'{registry}']\n"), ""));
        project.cargo("update --workspace");
        project.migrate().succeeds_with("widecipher for twofish 0.7.");
        project.assert_uses_stand_in_and_fork();
    }
}

#[test]
fn another_spelling_in_the_configuration_has_to_be_renamed() {
    for own_table in ["", "[patch.crates-io]\n"] {
        let project = Project::with_fork(&[("Cargo.toml", own_table), (CONFIG, &fork_under(&format!("{INDEX}/")))]);
        project.assert_refused(&["config.toml", CURE]);
        // Cargo merges this spelling with `crates-io`, so it does as well.
        project.write(CONFIG, fork_under(if own_table.is_empty() { INDEX } else { "crates-io" }));
        project.migrate().succeeds_with("widecipher for twofish 0.7.");
        project.assert_uses_stand_in_and_fork();
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let table = "[patch.\"https://github.com/\\u009b2J/../rust-lang/crates.io-index\"]\n";
    Project::with_fork(&[("Cargo.toml", table)]).assert_refused(&["/\\u{9b}2J/", CURE]);
}
