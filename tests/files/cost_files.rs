//! The files in costs/, as the build reads them.

#[path = "../../build/cost_file.rs"]
mod cost_file;

use cost_file::{Cost, CostFile, Cpus};

/// Never edit this: a change of format needs a new number and a new sample beside it.
const FORMAT_1: &str = "\
# A comment.
format 1
cpu amd 25 16-31
cpu intel 6 85

twofish  avx2-pshufb-32  187  2107 measured
twofish  portable          0   273 estimated # Another.
";

#[test]
fn format_1_keeps_every_figure() {
    let cost = |kernel: &str, fixed, batch| Cost { algorithm: "twofish".into(), kernel: kernel.into(), fixed, batch };
    let expected = CostFile {
        cpus: vec![
            Cpus { vendor: "Amd", family: 25, models: 16..=31 },
            Cpus { vendor: "Intel", family: 6, models: 85..=85 },
        ],
        costs: vec![cost("avx2-pshufb-32", 187, 2107), cost("portable", 0, 273)],
    };
    assert_eq!(CostFile::parse(FORMAT_1), Ok(expected));
}

#[test]
fn a_file_reads_the_same_as_editors_save_it() {
    let saved = [
        FORMAT_1.replace('\n', " \r\n"),
        FORMAT_1.replace(' ', "\t").trim_end().into(),
        FORMAT_1.replace(' ', "\u{a0}").to_uppercase(),
    ];
    for text in saved {
        assert_eq!(CostFile::parse(&text), CostFile::parse(FORMAT_1), "{text:?}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (from, to, message) in [
        ("format 1", "format 2", "it must start with `format 1`"),
        ("amd", "\u{202e}", r#"line 3: the vendor "\u{202e}" is not"#),
        ("amd", "\x1b[2J", r"line 3: remove the invisible character '\u{1b}'"),
        ("# A comment.\n", "\u{feff}", r"line 1: remove the invisible character '\u{feff}'"),
        (" measured\n", " measured # This hides the next.\r", r"line 6: remove the invisible character '\r'"),
        ("16-31", "31-16", "line 3: the last model is below the first"),
        ("85", "256", r#"line 4: "256" is not a whole number from 0 to 255"#),
        ("2107", "2,107", r#"line 6: "2,107" is not a whole number from 1 to 1000000"#),
        ("273", "0", r#"line 7: "0" is not a whole number from 1 to 1000000"#),
        (" measured", "", "line 6: expected `cpu"),
        ("portable", "avx2-pshufb-32", r#"line 7: "avx2-pshufb-32" of "twofish" has a cost already"#),
        ("twofish", "#", "it has no costs"),
    ] {
        let error = CostFile::parse(&FORMAT_1.replace(from, to)).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}
