//! Every released version of the benchmark report still opens, whole.

use crate::comparison::Comparison;
use crate::format::Report;
use crate::{render, table};
use std::fs;
use std::path::Path;

/// Never edit these: a change of format needs a new version and a new sample beside them.
const VERSION_1: &str = r#"{
    "version": 1, "cpu": "Some CPU", "unit": "core cycles",
    "kernels": [{"algorithm": "twofish", "kernel": "portable", "is_default": true, "cycles_per_byte": 17.5, "points": [[0, 4000.0], [16, 4300.0]]}],
    "claims": [{"paper": "Matsui", "claim": "one over another", "paper_ratio": 1.5, "paper_cpu": "Athlon 64", "ratio": null}],
    "instructions": [{"instruction": "add r64", "latency": 1.0, "throughput": 0.25}]
}"#;

const VERSION_2: &str = r#"{
    "version": 2, "cpu": "Some CPU", "unit": "core cycles",
    "kernels": [{"algorithm": "twofish", "kernel": "portable", "is_default": true, "cycles_per_byte": 17.5, "points": [[0, 4000.0], [16, 4300.0]]}],
    "from_new": [{"algorithm": "twofish", "kernel": "portable", "is_default": true, "cycles_per_byte": 14.0, "points": [[0, 3000.0], [16, 3200.0]]}],
    "stock_modes": [{"algorithm": "twofish", "mode": "CTR", "bytes": 1500, "own_mode": 5.0, "stock_mode": 8.0, "rustcrypto": 20.0}],
    "cliffs": [{"algorithm": "twofish", "length": 48, "rival": "x64-table-3", "rival_length": 48, "ratio": 1.25}],
    "claims": [{"paper": "Matsui", "claim": "one over another", "paper_ratio": 1.5, "paper_cpu": "Athlon 64", "ratio": null}],
    "instructions": [{"instruction": "add r64", "latency": 1.0, "throughput": 0.25}]
}"#;

fn rendered(json: &str) -> String {
    render::markdown(&Report::parse(json).unwrap()).unwrap()
}

#[test]
fn each_version_keeps_every_field() {
    for sample in [VERSION_1, VERSION_2] {
        let reopened = serde_json::to_value(Report::parse(sample).unwrap()).unwrap();
        assert_eq!(reopened, serde_json::from_str::<serde_json::Value>(sample).unwrap());
    }
}

#[test]
fn version_1_claims_nothing_that_it_did_not_time() {
    let text = rendered(VERSION_1);
    assert!(
        text.contains("| **`portable`** | 17.50 | 4000 |") && text.contains("`new` itself was\nnot timed"),
        "{text}"
    );
    assert!(!text.contains("what `new` gives") && !text.contains("stock mode") && !text.contains("Cliffs"), "{text}");
}

#[test]
fn version_2_shows_new_in_bold_the_stock_modes_and_the_cliffs() {
    let text = rendered(VERSION_2);
    assert!(
        text.contains("| **`new`: `portable`** | 14.00 | 3000 | 1.25 | 16 bytes |\n| `portable` | 17.50 |"),
        "{text}"
    );
    assert!(text.contains("| twofish | CTR | 1500 | 5.00 | 8.00 | 20.00 | 2.50 |"), "{text}");
    assert!(text.contains("| twofish | 48 | `x64-table-3` on 48 bytes | 1.25 |"), "{text}");
}

#[test]
fn every_file_in_reports_renders() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("reports");
    let children = fs::read_dir(top).unwrap().map(|child| child.unwrap().path());
    let files: Vec<_> = children.filter(|path| path.is_dir()).flat_map(|cpu| fs::read_dir(cpu).unwrap()).collect();
    assert!(!files.is_empty());
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let json = fs::read_to_string(&path).unwrap();
        let page = match path.file_name().unwrap().to_str() {
            Some("report.json") => Report::parse(&json).and_then(|report| render::markdown(&report)),
            Some("peers.json") => Comparison::parse(&json).map(|comparison| table::page(&comparison)),
            _ => panic!("{} is not a benchmark's data", path.display()),
        };
        page.unwrap_or_else(|error| panic!("{}: {error:#}", path.display()));
    }
}

#[test]
fn saved_text_cannot_steer_a_terminal() {
    let controls = r"\u001b[2J\u009b\u202e";
    let text = rendered(&VERSION_2.replace("Some CPU", controls).replace("one over another", controls));
    assert_eq!(text.matches(r"\u{1b}[2J\u{9b}\u{202e}").count(), 2, "{text:?}");

    let error = Report::parse(&format!(r#"{{"version": "{controls}"}}"#)).err().unwrap();
    assert_eq!(error.to_string(), "the report has no version number");
}

#[test]
fn a_later_version_is_refused_by_name() {
    let error = Report::parse(r#"{"version": 99}"#).err().unwrap();
    assert!(error.to_string().contains("version 99"));
}
