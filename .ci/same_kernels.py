#!/usr/bin/env python3
"""Fails unless the given libraries hold the same kernels, instruction for instruction, and all with unwind data."""

import re
import subprocess
import sys
from dataclasses import dataclass, field

# The prefix ends in a hash that differs from build to build. The group is the rest of the name.
SYMBOL = r"_?widecipher_\w+?_[0-9a-f]{8}_(\w+)"
MACH_O_REFERS_TO_DWARF = 0x04000000
COMDAT_IS_ASSOCIATIVE = "5"


@dataclass
class Function:
    instructions: list[str] = field(default_factory=list)
    size: int = 0


def dump(tool: str, option: str, library: str) -> dict[str, str]:
    """The tool's output for each object in the library."""
    output = subprocess.run([tool, option, library], capture_output=True, text=True, check=False).stdout
    _, *pieces = re.split(r"^(?:File: )?.*\((.+\.o)\)(?::\s+file format.*)?$", output, flags=re.MULTILINE)
    return dict(zip(pieces[::2], pieces[1::2]))


def objdump(option: str, library: str) -> dict[str, str]:
    return dump("llvm-objdump", option, library)


def comparable(code: str, text: str) -> str:
    """An instruction's bytes, less what the linker fills in."""
    # Only COFF reaches a Rust table without the global offset table.
    if re.match(r"(movq|leaq)\s+\S*\(%rip\), %r", text):
        return "address"
    if "(%rip)" in text:
        return re.sub(r"-?\w*\(%rip\)|\s*#.*", "", text)
    return "jump" if code == "e9 00 00 00 00" else code


def functions(library: str) -> dict[str, Function]:
    found: dict[str, Function] = {}
    current, start = Function(), 0
    for line in "".join(objdump("-d", library).values()).splitlines():
        if label := re.fullmatch(r"(\w+) <(.*)>:", line):
            current, start = Function(), int(label[1], 16)
            if symbol := re.fullmatch(SYMBOL, label[2]):
                found[symbol[1]] = current
        elif instruction := re.fullmatch(r" *(\w+): ([0-9a-f ]+?)\s*\t(.*)", line):
            address, code, text = instruction.groups()
            # Alignment differs where functions share a section.
            if not text.startswith(("nop", "int3")):
                current.instructions.append(comparable(code, text))
                current.size = int(address, 16) + len(code.split()) - start
    return found


def dwarf_entries(frames: str) -> list[tuple[int, int, int]]:
    """Each FDE's offset in its section, and the start and size of its code."""
    entries = re.findall(r"^(\w+) \w+ \w+ FDE cie=\w+ pc=(\w+)\.\.\.(\w+)", frames, re.MULTILINE)
    return [(int(offset, 16), int(start, 16), int(end, 16) - int(start, 16)) for offset, start, end in entries]


def described_in_elf(library: str) -> dict[str, int]:
    sizes: dict[str, int] = {}
    relocations = objdump("-r", library)
    for member, frames in objdump("--dwarf=frames", library).items():
        # An FDE's code address follows its length and its pointer to the CIE.
        by_field = {offset + 8: size for offset, _, size in dwarf_entries(frames)}
        records = relocations[member].partition("[.eh_frame]:")[2].partition("RELOCATION RECORDS")[0]
        for offset, name in re.findall(rf"^(\w+) +\w+ +\.text\.{SYMBOL}$", records, re.MULTILINE):
            sizes[name] = by_field[int(offset, 16)]
    return sizes


def described_in_mach_o(library: str) -> dict[str, int]:
    """Counts only an FDE that the compact entry refers to, since the unwinder reads no other."""
    sizes: dict[str, int] = {}
    frames = objdump("--dwarf=frames", library)
    for member, compact in objdump("--unwind-info", library).items():
        by_start = {start: size for _, start, size in dwarf_entries(frames[member])}
        for start, name, encoding in re.findall(rf"start: +(\w+) {SYMBOL}\n.*\n *compact encoding: +(\w+)", compact):
            if int(encoding, 16) == MACH_O_REFERS_TO_DWARF:
                sizes[name] = by_start.get(int(start, 16), 0)
    return sizes


def described_in_coff(library: str) -> dict[str, int]:
    selections = re.findall(r" \.[px]data\nAUX .* comdat (\d+)", "".join(objdump("-t", library).values()))
    if set(selections) != {COMDAT_IS_ASSOCIATIVE}:
        sys.exit(f"{library} has unwind data that is not tied to a function, so the linker cannot drop unused kernels")
    entries = "".join(dump("llvm-readobj", "--unwind", library).values())
    return {name: int(size, 16) for name, size in re.findall(rf"EndAddress: {SYMBOL} \+(\w+)", entries)}


def described_sizes(library: str) -> dict[str, int]:
    """How many bytes of each function its unwind data covers."""
    header = subprocess.run(["llvm-objdump", "-f", library], capture_output=True, text=True, check=False).stdout.lower()
    readers = {"elf": described_in_elf, "mach-o": described_in_mach_o, "coff": described_in_coff}
    return next(reader for name, reader in readers.items() if f"file format {name}" in header)(library)


def main() -> None:
    libraries = {library: functions(library) for library in sys.argv[1:]}
    expected = libraries[sys.argv[1]]
    if len(expected) < 100:
        sys.exit(f"found only {len(expected)} functions in {sys.argv[1]}")
    for library, actual in libraries.items():
        code = [{name: function.instructions for name, function in each.items()} for each in (expected, actual)]
        if different := [name for name in expected.keys() | actual.keys() if code[0].get(name) != code[1].get(name)]:
            sys.exit(f"{library} differs in {', '.join(sorted(different))}")
        sizes = described_sizes(library)
        if bare := [name for name, function in actual.items() if sizes.get(name) != function.size]:
            sys.exit(f"{library} lacks unwind data for {', '.join(sorted(bare))}")
    print(f"{len(expected)} functions are the same, and have unwind data, in {len(libraries)} object formats")


if __name__ == "__main__":
    main()
