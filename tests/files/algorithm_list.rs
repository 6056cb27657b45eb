//! The list of algorithms against the crate's files, so that nothing new is left out of the checks that it feeds.

use crate::common::algorithms::{Listed, Role, each_block_cipher, each_hash, each_stream_cipher, entries};
use crate::common::known_answers::{self, Mode};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn children(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    fs::read_dir(folder).unwrap().map(|child| child.unwrap().path()).collect()
}

/// The text of every file under a folder.
fn texts(folder: impl AsRef<Path>) -> Vec<String> {
    let read = |path: PathBuf| if path.is_dir() { texts(path) } else { vec![fs::read_to_string(path).unwrap()] };
    children(folder).into_iter().flat_map(read).collect()
}

/// The name in a line `pub struct NAME(` or `pub struct NAME;`, which is how a macro call declares a public type.
fn declared_type(line: &str) -> Option<&str> {
    let (name, _) = line.trim().strip_prefix("pub struct ")?.split_once(['(', ';'])?;
    name.chars().all(char::is_alphanumeric).then_some(name)
}

/// Equal sets also show that the search found something.
#[track_caller]
fn assert_same_names(found: BTreeSet<&str>, listed: BTreeSet<&str>) {
    let (unlisted, absent): (Vec<_>, Vec<_>) =
        (found.difference(&listed).collect(), listed.difference(&found).collect());
    assert!(found == listed, "src/list.rs lacks {unlisted:?}, and lists the absent {absent:?}");
}

#[test]
fn every_public_type_is_listed() {
    let sources = ["src/block", "src/stream", "src/hash"].map(texts).concat();
    let declared = sources.iter().flat_map(|source| source.lines()).filter_map(declared_type);
    // These fit none of the list's three kinds, and have checks that name them.
    let declared = declared.filter(|name| !["CipherName", "Poly1305", "RabbitKey", "RawPoly1305"].contains(name));
    let paths = entries().into_iter().flat_map(|entry| entry.type_paths);
    assert_same_names(declared.collect(), paths.map(|path| path.rsplit(':').next().unwrap().trim()).collect());
}

#[test]
fn every_folder_of_assembly_is_listed() {
    const SHARED: [&str; 3] = ["include", "modes", "word_tables"];
    let paths = children("asm");
    let folders = paths.iter().filter(|path| path.is_dir()).map(|path| path.file_name().unwrap().to_str().unwrap());
    let listed = crate::common::every_algorithm().map(|(algorithm, _)| algorithm.asm_folder);
    // An algorithm may have no assembly. If a kernel lacks its file, `machine/symbols.rs` fails.
    let listed = listed.filter(|name| paths.iter().any(|path| path.ends_with(name))).collect();
    assert_same_names(folders.filter(|name| !SHARED.contains(name)).collect(), listed);
}

#[test]
fn every_algorithm_has_a_lead() {
    let entries = entries();
    for entry in &entries {
        let has_lead = entries.iter().any(|other| other.algorithm == entry.algorithm && other.role == Role::Lead);
        assert!(has_lead, "the slow checks would skip {}", entry.id);
    }
}

/// Each benchmark's name, and the name of its algorithm in the docs.
#[allow(clippy::vec_init_then_push, reason = "each row is a statement")]
fn benchmarks() -> Vec<(&'static str, &'static str)> {
    let mut all = Vec::new();
    macro_rules! add {
        (id: $id:ident, type: $Type:ty, role: $role:ident, bench: [$key:literal], $($rest:tt)*) => {
            all.push((stringify!($id), <$Type>::ENTRY.algorithm.name))
        };
        ($($unmeasured:tt)*) => {};
    }
    each_block_cipher!(add);
    each_stream_cipher!(add);
    each_hash!(add);
    all
}

#[test]
fn every_algorithm_has_a_benchmark() {
    let measured = benchmarks().into_iter().map(|(_, algorithm)| algorithm).collect();
    assert_same_names(entries().iter().map(|entry| entry.algorithm.name).collect(), measured);
}

/// Reports are compared by these names. New ones may come between them.
#[test]
fn the_benchmarks_keep_their_released_names_and_order() {
    let released = "aes128 camellia128 serpent twofish blowfish cast5 cast6 \
        salsa12 salsa20 rabbit hc128 sosemanuk sha256 sha512 whirlpool";
    let released: Vec<_> = released.split(' ').collect();
    let kept: Vec<_> = benchmarks().into_iter().map(|(name, _)| name).filter(|name| released.contains(name)).collect();
    assert_eq!(kept, released);
}

/// A digest that no test asks for any more would pin nothing.
#[test]
fn every_recorded_digest_is_of_a_listed_type_and_mode() {
    let recorded: Vec<_> = known_answers::recorded().map(|[id, mode, ..]| format!("{id} {mode}")).collect();
    let listed: Vec<_> = entries()
        .into_iter()
        .flat_map(|entry| Mode::all_of(&entry).into_iter().map(move |mode| format!("{} {mode}", entry.id)))
        .collect();
    assert_same_names(recorded.iter().map(String::as_str).collect(), listed.iter().map(String::as_str).collect());
}
