//! Reads the published vectors in `../shared/vectors`: one case a line, as `name=value` fields.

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

/// The cases of `<name>.txt` that fit, of which there must be some. Without the folder, it reports a skip.
pub fn load(name: &str, fits: impl Fn(&Case) -> bool) -> Option<Vec<Case>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/vectors");
    if !folder.is_dir() {
        super::report_skip(&format!("the vectors of {name}.txt"), "there is no ../shared/vectors");
        return None;
    }
    let text = std::fs::read_to_string(folder.join(format!("{name}.txt")));
    let text = text.unwrap_or_else(|error| panic!("cannot read {name}.txt: {error}"));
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
