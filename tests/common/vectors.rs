//! Reads the published vectors in `../shared/vectors`: one case a line, as `name=value` fields.

use serde_json::Value;
use std::collections::HashMap;
use std::path::Path;

pub struct Case {
    /// File and line.
    pub origin: String,
    fields: HashMap<String, String>,
}

impl Case {
    pub fn bytes(&self, field: &str) -> Vec<u8> {
        hex::decode(&self.fields[field]).unwrap()
    }

    pub fn number(&self, field: &str) -> u64 {
        self.fields[field].parse().unwrap()
    }
}

/// The text of a file. Without it, this reports a skip.
pub fn read(file: &str) -> Option<String> {
    let path = super::shared_folder::find(Path::new(env!("CARGO_MANIFEST_DIR")), &format!("vectors/{file}"));
    let path = path.inspect_err(|why| super::report_skip(&format!("the vectors of {file}"), why)).ok()?;
    Some(std::fs::read_to_string(path).unwrap_or_else(|error| panic!("cannot read {file}: {error}")))
}

/// For a file that nothing requires.
pub fn exists(name: &str) -> bool {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../shared/vectors/{name}.txt")).exists()
}

/// The cases of `<name>.txt` that fit, of which there must be some.
pub fn load(name: &str, fits: impl Fn(&Case) -> bool) -> Option<Vec<Case>> {
    let text = read(&format!("{name}.txt"))?;
    let parse = |(index, line): (usize, &str)| {
        let fields = line.split_whitespace().map(|field| field.split_once('=').unwrap());
        Case {
            origin: format!("{name}.txt:{}", index + 1),
            fields: fields.map(|(k, v)| (k.into(), v.into())).collect(),
        }
    };
    let lines = text.lines().enumerate().filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let cases: Vec<_> = lines.map(parse).filter(fits).collect();
    assert!(!cases.is_empty(), "{name}.txt has no case that fits");
    let stride = if super::is_quick() { cases.len().div_ceil(24) } else { 1 };
    Some(cases.into_iter().step_by(stride).collect())
}

/// The tests of `wycheproof-<name>.json`, from all its groups.
pub fn wycheproof_tests(name: &str) -> Vec<Value> {
    let Some(text) = read(&format!("wycheproof-{name}.json")) else { return Vec::new() };
    let file: Value = serde_json::from_str(&text).unwrap();
    let groups = file["testGroups"].as_array().unwrap();
    let tests: Vec<_> = groups.iter().flat_map(|group| group["tests"].as_array().unwrap()).collect();
    assert_eq!(tests.len(), file["numberOfTests"]);
    tests.into_iter().step_by(if super::is_quick() { 13 } else { 1 }).cloned().collect()
}
