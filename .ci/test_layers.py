#!/usr/bin/env python3
"""Shows on small trees that layers.py finds each kind of fault, and nothing else."""

import tempfile
import unittest
from pathlib import Path

from layers import Checker

LATER = "names the later layer `modes`"
ROOT = "the crate's root"
LOADS = "loads something other"


def faults(files: dict[str, str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, source in files.items():
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(source, encoding="utf-8")
        checker = Checker(Path(folder))
        checker.check_tree()
        return [f"{file.name}:{line}: {fault}" for file, line, fault in sorted(checker.faults)]


class Layers(unittest.TestCase):
    def assert_one_fault(self, expected: str, files: dict[str, str]) -> None:
        with self.subTest(files=files):
            found = faults(files)
            self.assertEqual(len(found), 1, found)
            self.assertIn(expected, found[0])

    def test_later_layers(self) -> None:
        for source in [
            "use crate::modes::Xts;",
            "fn f() { crate :: /* gap */ r#modes::f() }",
            "macro_rules! m { () => { $crate::modes::f() } }",
            "use crate::{\n    util::{a, b},\n    modes::Xts,\n};",
            "use crate::{{cpu, modes}};",
            "use {crate::modes};",
            "use super::super::modes;",
            "use self::super::super::modes;",
            "use super::{a, super::{util, modes}};",
            "mod tests { use super::super::super::modes; }",
            "mod closed {} use super::super::modes;",
            "const A: char = '\"'; use crate::modes; const B: char = '\"';",
            "const A: char = '\\''; fn f<'a>(_: &'a crate::modes::Xts<'a>) {}",
            'const A: &str = r"\\"; use crate::modes; const B: &str = "";',
            'const A: &str = "/* //"; use crate::modes;',
        ]:
            self.assert_one_fault(LATER, {"kernel/row.rs": source})
        self.assert_one_fault(f"mod.rs:3: {LATER}", {"hash/mod.rs": "/*\n*/\nuse super::modes;"})

    def test_names_from_the_root(self) -> None:
        for source in [
            "use crate::Error;",
            "use crate::*;",
            "use crate::{util, Error};",
            "use crate as root;",
            "use crate::{self as root};",
            "use super::super::*;",
            "use super::super as root;",
            "macro_rules! m { ($layer:ident) => { $crate::$layer::f() } }",
        ]:
            self.assert_one_fault(ROOT, {"modes/xts.rs": source})
        self.assert_one_fault(ROOT, {"lib.rs": "extern crate self as root;", "util/mod.rs": ""})

    def test_loaded_files(self) -> None:
        for source in [
            '#[path = "../modes/xts.rs"] mod xts;',
            '#[cfg_attr(unix, path = "../modes/xts.rs")] mod xts;',
            '#[path = "../modes"] mod inline { mod xts; }',
            'mod inline { #[path = "../../modes/xts.rs"] mod xts; }',
            '#[path = "../lib.rs"] mod root;',
            'include!("../modes/xts.rs");',
            'include!(concat!("../modes", "/xts.rs"));',
            'include!(concat!(env!("OUT_DIR"), "/other.rs"));',
        ]:
            self.assert_one_fault(LOADS, {"lib.rs": "", "util/mod.rs": source, "modes/xts.rs": ""})

    def test_loaded_files_climb_from_where_they_are_loaded(self) -> None:
        self.assert_one_fault(LATER, {"util/mod.rs": 'include!("part.in");', "util/part.in": "use super::modes;"})
        moved = {"util/mod.rs": '#[path = "a/b/c.rs"] mod c;', "util/a/b/c.rs": "mod d;"}
        self.assert_one_fault(LATER, moved | {"util/a/b/d.rs": "use super::super::super::modes;"})

    def test_kernels_stay_behind_the_engine(self) -> None:
        for file in ["kernel/row.rs", "block/aes/mod.rs", "lib.rs"]:
            for source in ["fn f() { row.apply\n.invoke(x) }", "fn f() { Pointer::invoke(p, x) }"]:
                self.assert_one_fault("outside the engine", {"util/mod.rs": "", file: source})
        self.assert_one_fault("names `Row`", {"modes/ctr.rs": "use crate::kernel::Row as Line;"})

    def test_the_list_is_not_for_the_early_layers(self) -> None:
        source = "use crate::list::algorithms;"
        self.assert_one_fault("takes `list`", {"list.rs": "", "adapter/mod.rs": source, "block/mod.rs": source})

    def test_strays_and_empty_trees(self) -> None:
        for stray in ["error.rs", "util.rs", "aes/mod.rs", "notes.txt"]:
            self.assert_one_fault("is not a layer", {"cpu/mod.rs": "", stray: ""})
        self.assert_one_fault("no module", {"lib.rs": ""})

    def test_sound_tree(self) -> None:
        engine = """
            //! [`crate::modes`]
            /* crate::modes /* nested */ crate::modes */
            #[doc = "crate::modes \\" crate::modes"]
            #[path = "other.rs"]
            pub(crate) mod renamed;
            extern crate alloc;
            use crate::{cpu::{self, modes}, engine::block, util::*};
            use super::{hash, stream, super::kernel::Row};
            pub(in crate::engine) const RAW: &str = r#"" crate::modes"#;
            pub(super) fn f(&self) { let path = "../modes/mod.rs"; self.pointer.invoke(include_str!("x")) }
            mod tests { use super::super::hash; }
        """
        files = {
            "lib.rs": "pub use crate::modes::Xts;",
            "kernel/mod.rs": "fn invoke() {} // p.invoke()",
            "engine/block.rs": engine,
            "engine/other.rs": "use super::*;",
            "modes/mod.rs": "use super::hash; struct Rows; // Row",
        }
        self.assertEqual(faults(files), [])


if __name__ == "__main__":
    unittest.main()
