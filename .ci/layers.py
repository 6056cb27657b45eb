#!/usr/bin/env python3
"""Fails if a module under src/ names a later layer, or reaches a kernel other than through the engine.

It reads tokens rather than the compiler's view, so that it covers every `cfg` and the bodies of macros.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

# Each layer may name itself and those before it.
LAYERS = ["util", "cpu", "kernel", "engine", "adapter", "block", "stream", "hash", "modes"]
# These belong to no layer, and may name any.
ROOT_FILES = ["lib.rs", "list.rs", "manual.rs"]

TOKEN = re.compile(
    r"""
      (?P<skipped>\s+|//[^\n]*)
    | (?P<comment>/\*)
    | [bc]?r(?P<hashes>\#*)"(?P<raw_string>.*?)"(?P=hashes)
    | [bc]?"(?P<string>(?:\\.|[^"\\])*)"
    | (?P<character>b?'(?:\\.[^']*|[^'\\])')
    | (?:r\#)?(?P<word>\w+)
    | (?P<mark>::|.)
    """,
    re.DOTALL | re.VERBOSE,
)
COMMENT_EDGE = re.compile(r"/\*|\*/")
STRING = '"'


@dataclass(frozen=True)
class Token:
    text: str
    """A word or a mark, or `STRING`."""
    line: int
    string: str = ""


def end_of_comment(source: str, start: int) -> int:
    depth = 0
    for edge in COMMENT_EDGE.finditer(source, start):
        depth += 1 if edge[0] == "/*" else -1
        if depth == 0:
            return edge.end()
    return len(source)


def tokenize(source: str) -> Iterator[Token]:
    start, line = 0, 1
    while match := TOKEN.match(source, start):
        end = end_of_comment(source, start) if match["comment"] else match.end()
        if text := match["word"] or match["mark"]:
            yield Token(text, line)
        elif match["string"] is not None or match["raw_string"] is not None:
            yield Token(STRING, line, match["string"] or match["raw_string"] or "")
        line += source.count("\n", start, end)
        start = end


class Tokens:
    def __init__(self, file: Path) -> None:
        self.all = list(tokenize(file.read_text(encoding="utf-8")))

    def __getitem__(self, index: int) -> str:
        return self.all[index].text if 0 <= index < len(self.all) else ""

    def are(self, index: int, *texts: str) -> bool:
        return all(self[index + offset] == text for offset, text in enumerate(texts))

    def group_items(self, opening: int) -> Iterator[int]:
        """Where each item starts in the `{a, b::{c, d}}` at `opening`."""
        depth = 0
        for index in range(opening, len(self.all)):
            depth += {"{": 1, "}": -1}.get(self[index], 0)
            if depth == 0:
                return
            if depth == 1 and self[index] in ("{", ",") and self[index + 1] != "}":
                yield index + 1

    def names_at_root(self, index: int, depth: int) -> Iterator[int]:
        """Where the path at `index`, read from a module `depth` levels down, takes a name from the crate's root."""
        if self[index] == "{":
            for item in self.group_items(index):
                yield from self.names_at_root(item, depth)
        elif self[index] in ("crate", "super", "self"):
            depth = {"crate": 0, "super": depth - 1, "self": depth}[self[index]]
            if self[index + 1] == "::":
                yield from self.names_at_root(index + 2, depth)
            elif depth <= 0 and self[index + 1] == "as":
                yield index
        elif depth <= 0:
            yield index

    def with_inline_modules(self) -> Iterator[tuple[int, list[str]]]:
        """Each index, with the names of the `mod name { … }` around it."""
        braces: list[str] = []
        for index in range(len(self.all)):
            if self[index] == "{":
                is_module = self[index - 2] == "mod" or self.are(index - 3, "mod", "$")
                braces.append(self[index - 1] if is_module else "")
            elif self[index] == "}" and braces:
                braces.pop()
            yield index, [name for name in braces if name]

    def is_path_attribute(self, index: int) -> bool:
        """Whether this is the `path` of `#[path = …]` or of `#[cfg_attr(…, path = …)]`."""
        if not self.are(index, "path", "="):
            return False
        depth = 0
        for before in range(index - 1, 0, -1):
            depth += {"]": 1, "[": -1}.get(self[before], 0)
            if depth < 0:
                return self[before - 1] in ("#", "!") and self[before + 1] in ("path", "cfg_attr")
        return False


@dataclass(frozen=True)
class Module:
    file: Path
    layer: str
    depth: int
    """How many `super` lead from it to the crate's root."""
    folder: Path
    """Where the files of its `mod name;` are."""


class Checker:
    def __init__(self, src: Path) -> None:
        self.src = src.resolve()
        self.faults: set[tuple[Path, int, str]] = set()
        self.checked: set[Module] = set()

    def check_tree(self) -> None:
        for entry in self.src.iterdir():
            if not (entry.name in ROOT_FILES or (entry.name in LAYERS and entry.is_dir())):
                self.faults.add((entry, 0, "is not a layer"))
        for layer in LAYERS:
            for file in (self.src / layer).rglob("*.rs"):
                folder = file.parent if file.name == "mod.rs" else file.with_suffix("")
                self.check_module(Module(file, layer, len(folder.relative_to(self.src).parts), folder))
        if not self.checked:
            self.faults.add((self.src, 0, "holds no module to check"))
        for root in filter(Path.is_file, (self.src / name for name in ROOT_FILES)):
            tokens = Tokens(root)
            for index, token in enumerate(tokens.all):
                self.faults.update((root, token.line, fault) for fault in forbidden_words(tokens, index, layer=""))

    def check_module(self, module: Module, loaded_by: tuple[Path, ...] = ()) -> None:
        # Files that load each other do not compile, but must not hang this check.
        if module in self.checked or module.file in loaded_by:
            return
        self.checked.add(module)
        tokens = Tokens(module.file)
        for index, inline in tokens.with_inline_modules():
            here = replace(module, depth=module.depth + len(inline), folder=module.folder.joinpath(*inline))
            faults = [*forbidden_words(tokens, index, module.layer), *forbidden_paths(tokens, index, here)]
            for loaded in loaded_modules(tokens, index, here, is_inline=bool(inline)):
                if loaded is not None and self.may_load(module.layer, loaded.file):
                    self.check_module(loaded, (*loaded_by, module.file))
                else:
                    faults.append("loads something other than a file of its own or an earlier layer")
            self.faults.update((module.file, tokens.all[index].line, fault) for fault in faults)

    def may_load(self, layer: str, file: Path) -> bool:
        return file.is_file() and any(file.is_relative_to(self.src / name) for name in visible_from(layer))


def visible_from(layer: str) -> list[str]:
    return LAYERS[: LAYERS.index(layer) + 1]


def forbidden_words(tokens: Tokens, index: int, layer: str) -> Iterator[str]:
    if tokens[index] == "invoke" and tokens[index - 1] in (".", "::") and layer != "engine":
        yield "calls a kernel pointer outside the engine"
    if tokens[index] == "Row" and layer == "modes":
        yield "names `Row`, which the engine keeps from the modes"
    if tokens.are(index, "extern", "crate", "self"):
        yield "renames the crate's root, which hides the layer"


def forbidden_paths(tokens: Tokens, index: int, module: Module) -> Iterator[str]:
    if tokens[index] not in ("crate", "super", "self") or tokens[index - 1] == "::":
        return
    for name in (tokens[at] for at in tokens.names_at_root(index, module.depth)):
        if name == "list" and "block" in visible_from(module.layer):
            # The algorithms' layers declare their modules from it.
            continue
        if name not in LAYERS:
            yield f"takes `{name}` from the crate's root, which hides the layer"
        elif name not in visible_from(module.layer):
            yield f"names the later layer `{name}`"


def is_table_of_costs(tokens: Tokens, index: int) -> bool:
    """Whether this `include!` loads what build/costs.rs writes, which is constants and names no module."""
    expected = list(tokenize('include!(concat!(env!("OUT_DIR"), "/costs.rs"))'))
    found = tokens.all[index : index + len(expected)]
    return [replace(token, line=1) for token in found] == expected


def loaded_modules(tokens: Tokens, index: int, module: Module, is_inline: bool) -> Iterator[Module | None]:
    """What `include!`, `#[path]` or `mod name;` loads here, or `None` where only the compiler could tell."""
    if tokens.are(index, "include", "!"):
        if tokens[index + 3] == STRING:
            file = (module.file.parent / tokens.all[index + 3].string).resolve()
            yield replace(module, file=file, folder=file.parent)
        elif not is_table_of_costs(tokens, index):
            yield None
    elif tokens.is_path_attribute(index):
        if tokens[index + 2] == STRING:
            base = module.folder if is_inline else module.file.parent
            file = (base / tokens.all[index + 2].string).resolve()
            yield Module(file, module.layer, module.depth + 1, file.parent)
        else:
            yield None
    elif tokens[index] == "mod" and tokens[index + 2] == ";":
        folder = module.folder / tokens[index + 1]
        for file in (folder.with_suffix(".rs"), folder / "mod.rs"):
            if file.is_file():
                yield Module(file, module.layer, module.depth + 1, folder)


def main() -> None:
    checker = Checker(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "src")
    checker.check_tree()
    for file, line, fault in sorted(checker.faults):
        place = file.relative_to(checker.src.parent).as_posix()
        print(f"{place}:{line}: {fault}" if line else f"{place}: {fault}")
    if checker.faults:
        sys.exit(1)
    print(f"{len({module.file for module in checker.checked})} files keep to their layers")


if __name__ == "__main__":
    main()
