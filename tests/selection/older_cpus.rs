//! The choice that each older CPU should make.

use crate::common::{report_skip, unlisted_algorithms};
use crate::constructors::choices;
use std::collections::BTreeMap;

/// CI sets `WIDECIPHER_CPU` to the model that it emulates.
#[test]
fn they_choose_the_expected_kernels() {
    let Ok(model) = std::env::var("WIDECIPHER_CPU") else {
        return report_skip("the expected choice of kernels", "WIDECIPHER_CPU names no model");
    };
    let mut chosen =
        BTreeMap::from_iter(unlisted_algorithms().iter().map(|(hash, kernels)| ([hash.name, "new"], kernels[0])));
    for choices in choices() {
        let algorithm = choices.entry.algorithm.name;
        chosen.insert([algorithm, "new"], choices.new.0);
        chosen.extend(choices.new_variable_time.map(|(kernel, _)| ([algorithm, "new_variable_time"], kernel)));
    }
    let rows: Vec<_> = crate::rows(include_str!("older_cpus.txt")).collect();
    for alternatives in rows.chunk_by(|a, b| a[..2] == b[..2]) {
        let call = [alternatives[0][0], alternatives[0][1]];
        let expected = alternatives.iter().find(|row| row[3..].contains(&model.as_str()));
        let expected = expected.unwrap_or_else(|| panic!("older_cpus.txt has no {call:?} for {model}"));
        assert_eq!(chosen.get(&call).map(|kernel| kernel.name()), Some(expected[2]), "{call:?} on {model}");
    }
}
