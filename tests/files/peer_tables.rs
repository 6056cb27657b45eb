//! The saved data of the `peers` benchmark, and the tables that it renders from them.

use crate::comparison::Comparison;
use crate::table;

/// Never edit this: a change of format needs a new version and a new sample beside it.
const VERSION_1: &str = r#"{
    "version": 1, "cpu": "Some CPU", "unit": "core cycles", "notes": ["The machine was busy."],
    "libraries": ["widecipher", "RustCrypto", "Idle 3.0", "Other 2.0"],
    "tables": [[
        {"algorithm": "serpent", "job": "CTR", "bytes": 16384, "times": [["widecipher", 2.0], ["RustCrypto", 50.0], ["Other 2.0", 3.0]]},
        {"algorithm": "serpent", "job": "CTR", "bytes": 576, "times": [["widecipher", 4.0], ["Other 2.0", 5.0]]},
        {"algorithm": "serpent", "job": "CBC encrypt", "bytes": 4096, "times": [["widecipher", 2.0], ["Other 2.0", 1.0]]},
        {"algorithm": "cast6", "job": "GCM", "bytes": 16384, "times": [["widecipher", 2.0]]}
    ]]
}"#;

fn parsed(json: &str) -> Comparison {
    Comparison::parse(json).unwrap()
}

#[test]
fn version_1_keeps_every_field() {
    let reopened = serde_json::to_value(parsed(VERSION_1)).unwrap();
    assert_eq!(reopened, serde_json::from_str::<serde_json::Value>(VERSION_1).unwrap());
}

#[test]
fn the_page_has_the_notes_and_no_column_for_a_library_without_figures() {
    let table = "\
| Algorithm | Job | Bytes | widecipher | RustCrypto | Other 2.0 | Speed against the best other |
| --- | --- | ---: | ---: | ---: | ---: | ---: |
| serpent | CTR | 16384 | 2.00 | 50.00 | 3.00 | 1.50× |
| serpent | CTR | 576 | 4.00 | | 5.00 | 1.25× |
| serpent | CBC encrypt | 4096 | 2.00 | | 1.00 | **0.50×** |
| cast6 | GCM | 16384 | 2.00 | | | |
";
    let page = table::page(&parsed(VERSION_1));
    assert!(page.contains("The machine was busy.") && page.ends_with(table), "{page}");
}

#[test]
fn the_summary_is_of_the_longest_input() {
    let summary = table::summary(&parsed(VERSION_1));
    assert_eq!(summary.lines().skip(2).collect::<Vec<_>>(), ["| Serpent | 1.50× | | **0.50×** | 25× |"]);
}

#[test]
fn saved_text_cannot_steer_a_terminal() {
    let page = table::page(&parsed(&VERSION_1.replace("Other 2.0", r"\u001b[2J")));
    assert!(page.contains(r"| \u{1b}[2J |"), "{page:?}");
}

#[test]
fn a_damaged_file_is_refused_by_its_cause() {
    for (json, cause) in [
        (VERSION_1.replace("50.0", "0.0"), "serpent has a time of zero or less in CTR"),
        (VERSION_1.replace(r#""version": 1"#, r#""version": 99"#), "the report has version 99"),
        (table::page(&parsed(VERSION_1)), "it is not JSON"),
    ] {
        let error = Comparison::parse(&json).err().unwrap().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
}
