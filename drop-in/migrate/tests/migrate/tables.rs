//! The command's tables, against the manifests.

#[allow(dead_code)]
#[path = "../../src/stand_ins.rs"]
mod stand_ins;

use crate::project::{Project, checkout};
use semver::Version;
use serde_json::Value;
use stand_ins::{OLDEST_DEPENDENCIES, STAND_INS};
use std::collections::BTreeSet;

fn packages_in(folder: &str) -> Vec<Value> {
    let mut command = std::process::Command::new(env!("CARGO"));
    command.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(format!("{}/{folder}", checkout()));
    let metadata: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    metadata["packages"].as_array().unwrap().clone()
}

fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap()
}

fn all_stand_ins() -> Vec<Value> {
    [packages_in("drop-in/cipher-0.4"), packages_in("drop-in/cipher-0.5")].concat()
}

#[test]
fn every_stand_in_is_listed() {
    let describe = |package| format!("{} {}", text(package, "manifest_path"), text(package, "version"));
    let listed =
        STAND_INS.iter().map(|listed| format!("{}/{}/Cargo.toml {}", checkout(), listed.folder(), listed.version));
    assert_eq!(all_stand_ins().iter().map(describe).collect::<BTreeSet<_>>(), listed.collect());
}

/// Cargo would keep the original for a dependant that asks for a missing one.
#[test]
fn stand_ins_have_the_features_of_their_originals() {
    let requirement = |(index, listed): (usize, &stand_ins::StandIn)| {
        format!("crate{index} = {{ package = '{}', version = '0.{}' }}\n", listed.name, listed.version.minor)
    };
    let project = Project::using(&STAND_INS.iter().enumerate().map(requirement).collect::<String>());
    let metadata: Value = serde_json::from_str(&project.cargo("metadata --format-version=1")).unwrap();
    let series = |package: &Value| (package["name"].clone(), Version::parse(text(package, "version")).unwrap().minor);
    let features = |package: &Value| package["features"].as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    for stand_in in all_stand_ins() {
        let mut packages = metadata["packages"].as_array().unwrap().iter();
        let original = packages.find(|package| series(package) == series(&stand_in)).unwrap();
        assert_eq!(features(&stand_in), features(original), "{:?}", series(original));
    }
}

#[test]
fn the_oldest_dependencies_are_those_that_the_manifests_ask_for() {
    for package in [all_stand_ins(), packages_in("drop-in/shared"), packages_in(".")].concat() {
        for dependency in package["dependencies"].as_array().unwrap() {
            let name = text(dependency, "name");
            // No release of these is too old.
            let is_exempt =
                ["aes", "byteorder", "cfg-if", "chacha20", "ctr", "ghash", "poly1305", "polyval"].contains(&name);
            if dependency["kind"].is_null() && dependency["path"].is_null() && !is_exempt {
                let oldest = Version::parse(text(dependency, "req").trim_start_matches('^')).unwrap();
                assert!(OLDEST_DEPENDENCIES.contains(&(name, oldest)), "{name} {}", dependency["req"]);
            }
        }
    }
}
