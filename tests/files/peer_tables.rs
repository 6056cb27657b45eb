//! The tables of the `peers` benchmark, which its plot reads back from the docs.

#[path = "../../benches/peers/table.rs"]
mod table;

use table::{OURS, Page, Row};

const START: &str = "Figures are core cycles per byte.\n\n## Some CPU\n\n";

const TABLE: &str = "\
| Algorithm | Job | Bytes | widecipher | One 1.0 | Two 2.0 | Best peer's time over ours |
| --- | --- | ---: | ---: | ---: | ---: | ---: |
| serpent | CTR | 16384 | 2.00 | 5.00 | 3.00 | 1.50 |
| twofish | CTR | 16384 | 2.00 | | 1.00 | **0.50** |
| cast6 | CTR | 16384 | 2.00 | | | |
";

fn rows() -> Vec<Row> {
    let row = |algorithm: &str, times: &[(&str, f64)]| Row {
        algorithm: algorithm.into(),
        job: "CTR".into(),
        bytes: 16384,
        times: times.iter().map(|&(library, time)| (library.into(), time)).collect(),
    };
    vec![
        row("serpent", &[(OURS, 2.0), ("One 1.0", 5.0), ("Two 2.0", 3.0)]),
        row("twofish", &[(OURS, 2.0), ("Two 2.0", 1.0)]),
        row("cast6", &[(OURS, 2.0)]),
    ]
}

#[test]
fn a_library_without_figures_has_no_column() {
    assert_eq!(table::markdown(&[OURS, "One 1.0", "Idle 3.0", "Two 2.0"], &rows()), TABLE);
}

#[test]
fn a_table_reads_back_from_among_other_text() {
    let page = Page::parse(&format!("{START}{TABLE}\n| Another | table |\n| --- | --- |\n| a | b |\n\n## Notes\n"));
    let Page { unit, sections } = page.unwrap();
    assert_eq!((&*unit, sections.len(), &*sections[0].cpu), ("core cycles", 1, "Some CPU"));
    assert_eq!(sections[0].rows, rows());
}

#[test]
fn a_damaged_row_is_refused_by_its_line() {
    for (damage, cause) in [
        ("", "it has 6 cells, and its header 7"),
        ("0.00 |", r#""0.00" is not a time"#),
        ("\x1b[2J |", r#""\u{1b}[2J" is not a time"#),
    ] {
        let error = Page::parse(&format!("{START}{}", TABLE.replace("5.00 |", damage))).err().unwrap();
        assert_eq!(format!("{error:#}"), format!("line 7: {cause}"));
    }
}

#[test]
fn the_docs_have_a_table_for_the_cpu_of_the_readme() {
    let page = Page::parse(include_str!("../../docs/peers.md")).unwrap();
    assert!(page.sections.iter().any(|section| section.cpu.contains("Zen 5")));
}
