//! The section that the command prints.

use crate::project::{Project, checkout, package, repository};

const BOTH_TWOFISHES: &str = "twofish = '0.8'\nold = { package = 'twofish', version = '0.7' }\ncfb-mode = '0.8'";

#[test]
fn a_path_replaces_both_versions_of_a_name() {
    let project = Project::using(BOTH_TWOFISHES);
    project.migrate().succeeds_with("widecipher for cfb-mode 0.8, twofish 0.7, twofish 0.8.");
    let users = project.cargo("tree --invert widecipher --prefix none");
    for stand_in in ["cfb-mode v0.8.99", "twofish v0.7.99", "twofish v0.8.99"] {
        assert!(users.contains(stand_in), "{users}");
    }
}

#[test]
fn a_git_url_does_the_same() {
    let Some((url, commit)) = repository() else { return };
    let project = Project::using(BOTH_TWOFISHES);
    let advice = project.append_from("", &["--git", &url, "--rev", &commit], "Cargo.toml");
    project.follow(advice).succeeds_with("widecipher for cfb-mode 0.8, twofish 0.7, twofish 0.8.");
    assert!(project.read("Cargo.lock").contains(&format!("source = \"git+{url}?rev={commit}#")));
}

/// The originals of these pull in other crates with stand-ins, so those get patches too.
#[test]
fn the_authenticated_modes_leave_no_patch_unused() {
    let project = Project::using("aes-gcm = '0.11'\nocb3 = '0.1'");
    project
        .migrate()
        .succeeds_with("widecipher for ctr 0.9, ocb3 0.1, aes 0.9, aes-gcm 0.11, ctr 0.10, ghash 0.6, polyval 0.7.");
    assert!(!project.read("Cargo.lock").contains("patch.unused"));
}

/// It reaches `aes` by its path, which is the package of that patch.
#[test]
fn gcm_siv_leaves_no_patch_unused() {
    let project = Project::using("aes-gcm-siv = '0.12'");
    project.migrate().succeeds_with("widecipher for aes 0.9, aes-gcm-siv 0.12, ctr 0.10, polyval 0.7.");
    assert!(!project.read("Cargo.lock").contains("patch.unused"));
}

#[test]
fn printing_changes_no_file() {
    let project = Project::using("ctr = '0.9'");
    let files = || [project.read("Cargo.toml"), project.read("Cargo.lock")];
    let before = files();
    let outcome = project.run(&["--git", "https://example.invalid/w", "--tag", "v1"]);
    let patch = r#"ctr = { git = "https://example.invalid/w", tag = "v1", version = "0.9.99" }"#;
    assert_eq!(outcome.output, format!("\n[patch.crates-io]\n{patch}\n"));
    project.run(&["--check"]).fails_with("Cargo kept ctr 0.9.");
    assert_eq!(files(), before);
}

#[test]
fn a_second_run_adds_only_what_is_new() {
    let project = Project::using("cbc = '0.2'");
    project.migrate().succeeds_with("cbc 0.2.");
    let manifest = project.read("Cargo.toml");
    project.append_patches().succeeds_with("already patches cbc 0.2");
    assert_eq!(project.read("Cargo.toml"), manifest);

    let more = "[dependencies]\nold = { package = 'cbc', version = '0.1' }\ncast5 = '0.12'\n";
    project.write("Cargo.toml", manifest.replace("[dependencies]\n", more));
    project.cargo("update --workspace");
    project.migrate().succeeds_with("widecipher for cbc 0.1, cast5 0.12, cbc 0.2.");
}

#[test]
fn a_workspace_is_patched_at_its_root_from_any_folder() {
    let project = Project::unlocked("[workspace]\nmembers = ['member']\nresolver = '3'\n");
    let member = package("member", "serpent = '0.6'");
    project.write("member/Cargo.toml", &member);
    project.cargo("generate-lockfile");
    let relative = pathdiff::diff_paths(checkout(), project.path("member")).unwrap();
    let arguments = ["--path", relative.to_str().unwrap()];

    project
        .append_from("member", &arguments, "member/Cargo.toml")
        .fails_with("ignores patches in a workspace's member");
    assert_eq!(project.read("member/Cargo.toml"), member);
    project.follow(project.append_from("member", &arguments, "Cargo.toml")).succeeds_with("serpent 0.6.");
    assert!(project.read("Cargo.toml").contains("path = \"../"));
}

#[test]
#[cfg(unix)]
fn the_checkout_may_lie_inside_the_workspace() {
    let project = Project::using("cbc = '0.2'\ntwofish = '0.7'\n[workspace]");
    let vendored = project.path("vendored");
    std::os::unix::fs::symlink(checkout(), &vendored).unwrap();
    let advice = project.append_from("", &["--path", vendored.to_str().unwrap()], "Cargo.toml");
    project.follow(advice).succeeds_with("cbc 0.2");
    assert!(project.read("Cargo.toml").contains("/vendored/drop-in/"));
}

#[test]
fn old_locked_dependencies_are_updated_too() {
    let project = Project::using("aes = '0.8'\nzeroize = '1'");
    project.cargo("update zeroize --precise 1.6.0");
    project.edit("Cargo.toml", |text| text.replace("'0.8'", "{ version = '0.8', features = ['zeroize'] }"));
    project.cargo("update --workspace");
    project.migrate().succeeds_with("aes 0.8.");
}

#[test]
fn a_version_without_a_stand_in_is_named() {
    let outcome = Project::using("aes = '0.7'").run(&["--path", checkout()]);
    outcome.succeeds_with("aes 0.7.5 stays, since only the releases of 0.8 and 0.9 have stand-ins");
    outcome.succeeds_with("Nothing to replace");
    assert_eq!(outcome.output, "");
}

#[test]
fn bad_arguments_are_refused() {
    let project = Project::using("");
    for (arguments, message) in [
        (&[][..], "exactly one of"),
        (&["--check", "--path", checkout()], "exactly one of"),
        (&["--path", checkout(), "--rev", "a"], "only with --git"),
        (&["--git", "https://a/b", "--rev", "a", "--tag", "b"], "at most one of"),
        (&["--git", ""], "--git needs a value"),
        (&["--git", "--check"], "--git needs a value"),
        (&["--git", "git@example.invalid:w.git"], "ssh://USER@HOST/PATH"),
        (&["--path", "."], "is not a checkout of widecipher"),
        (&["--chek"], "--chek"),
    ] {
        project.run(arguments).fails_with(message);
    }
}
