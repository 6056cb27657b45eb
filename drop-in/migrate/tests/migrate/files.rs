//! Manifests and lock files as editors, git and older releases of Cargo leave them.

use crate::project::{Project, checkout, package};

#[test]
fn saved_files_migrate_like_clean_ones() {
    let changes: [fn(String) -> String; 4] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text + "# no newline at the end",
        |text| text.replace("version = 4\n", "version = 3\n"),
    ];
    for change in changes {
        let project = Project::using("blowfish = '0.9'");
        project.edit("Cargo.toml", change);
        project.edit("Cargo.lock", change);
        project.migrate().succeeds_with("widecipher for blowfish 0.9.");
    }
}

#[test]
fn damaged_lock_files_are_refused() {
    let project = Project::using("blowfish = '0.9'");
    let lock = project.read("Cargo.lock");
    let without_byteorder: Vec<_> =
        lock.split("\n\n").filter(|entry| !entry.contains("name = \"byteorder\"")).collect();
    let utf16: Vec<u8> = format!("\u{feff}{lock}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (content, message) in [
        (Vec::new(), "it lists no package"),
        (format!("{lock}<<<<<<< HEAD\n").into(), "starts a merge conflict"),
        (without_byteorder.join("\n\n").into(), "it lacks the dependency \"byteorder\""),
        (lock.replace("version = 4\n", "version = 9\n").into(), "its format is 9"),
        (utf16, "valid UTF-8"),
    ] {
        project.write("Cargo.lock", content);
        project.run(&["--path", checkout()]).fails_with(message);
        project.run(&["--check"]).fails_with(message);
    }
}

#[test]
fn a_missing_lock_file_is_named() {
    Project::unlocked(&package("user", "")).run(&["--check"]).fails_with("run `cargo generate-lockfile` first");
}

#[test]
fn patches_in_an_inline_table_get_lines_to_paste() {
    let project = Project::using("ctr = '0.9'");
    project.edit("Cargo.toml", |text| text + "[patch]\ncrates-io = {}\n");
    project.run(&["--path", checkout()]).fails_with("Add these to it:\n    ctr = { path = ");
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let project = Project::using("");
    project.write("Cargo.lock", "\u{1b}[2J\u{9b}2J\u{202e} = ");
    let outcome = project.run(&["--check"]);
    outcome.fails_with("\\u{1b}[2J");
    assert!(!outcome.messages.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{outcome:?}");
}
