//! Every macro under `asm/` has a comment, which is where it says what it does, reads and clobbers.

use std::fs;
use std::path::{Path, PathBuf};

fn assembly_files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| assembly_files(&entry.unwrap().path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "S" || extension == "inc") {
        vec![path.to_owned()]
    } else {
        Vec::new()
    }
}

#[test]
fn every_macro_has_a_comment_directly_above_it() {
    let (mut macros, mut bare) = (0, Vec::new());
    for file in assembly_files(Path::new("asm")) {
        let mut follows_comment = false;
        for (index, line) in fs::read_to_string(&file).unwrap().lines().map(str::trim).enumerate() {
            if line.split_whitespace().next() == Some(".macro") {
                macros += 1;
                if !follows_comment {
                    bare.push(format!("{}:{}: {line}", file.display(), index + 1));
                }
            }
            follows_comment = line.strip_prefix("//").is_some_and(|text| !text.is_empty());
        }
    }
    assert!(macros > 0, "found no macros under asm/");
    assert!(bare.is_empty(), "these macros have no comment directly above them:\n{}", bare.join("\n"));
}
