"""Runs the tests of real dependants on the original crates and on the stand-ins, changing no Rust source."""

import hashlib
import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .projects import CHECKOUT, WORK, Failure, attempt, build, copy_project, migrate, note, run


@dataclass(frozen=True)
class Dependant:
    package: str
    version: str
    # For `cargo test`: which features and test programs to build.
    cargo_arguments: tuple[str, ...] = ("--tests",)
    # Slow to fetch or build, and used by no test on this target.
    unused_dev_dependencies: tuple[str, ...] = ()
    # A dependency to rename to widecipher, in place of patching.
    renamed: str | None = None


SEQUOIA_FEATURES = "crypto-rust,allow-experimental-crypto,allow-variable-time-crypto,compression"
PGP_PROGRAMS = ("gnupg", "message_test", "rfc9580", "seipdv1")
DEPENDANTS = {
    "bcrypt": Dependant("bcrypt", "0.19"),
    "bcrypt-renamed": Dependant("bcrypt", "0.19", renamed="blowfish"),
    "aes-gcm": Dependant("aes-gcm", "0.11"),
    "cmac": Dependant("cmac", "0.8"),
    "deoxys": Dependant("deoxys", "0.2"),
    "xts-mode": Dependant("xts-mode", "0.6"),
    "scrypt": Dependant("scrypt", "0.12"),
    "crypto_secretbox": Dependant("crypto_secretbox", "0.1"),
    "keepass": Dependant(
        "keepass", "0.17", ("--lib", "--features=save_kdbx4"), unused_dev_dependencies=("rustfmt", "test-with")
    ),
    "pgp": Dependant(
        "pgp",
        "0.22",
        ("--lib", *(f"--test={program}" for program in PGP_PROGRAMS)),
        unused_dev_dependencies=("criterion",),
    ),
    "sequoia-openpgp": Dependant(
        "sequoia-openpgp",
        "2",
        ("--lib", "--no-default-features", f"--features={SEQUOIA_FEATURES}"),
        unused_dev_dependencies=("criterion", "wasm-bindgen-test"),
    ),
}

# Unoptimised, these make the tests of public keys and password hashes take longer than the whole build.
OPTIMISED = ("argon2", "blake2", "curve25519-dalek", "keccak", "num-bigint-dig", "rust-argon2", "sha1", "sha2")
BUILD_OPTIONS = tuple(f"--config=profile.dev.package.{name}.opt-level=2" for name in OPTIMISED)

# Each test's name, and whether it is "ok", "FAILED" or "ignored".
Results = dict[str, str]


def fetch(dependant: Dependant) -> Path:
    """Returns a copy of the published package. It is kept, with its lock file, for later runs."""
    folder = WORK / "tests" / f"{dependant.package}-{dependant.version}" / "originals"
    if folder.exists():
        return folder
    user = folder.with_name("user")
    user.mkdir(parents=True, exist_ok=True)
    (user / "Cargo.toml").write_text(
        '[package]\nname = "user"\nedition = "2024"\n[lib]\npath = "lib.rs"\n[workspace]\n'
        f'[dependencies]\n{dependant.package} = {{ version = "{dependant.version}", default-features = false }}\n'
    )
    packages: list[dict[str, Any]] = json.loads(run(["cargo", "metadata", "--format-version=1"], user).stdout)[
        "packages"
    ]
    published = next(Path(package["manifest_path"]) for package in packages if package["name"] == dependant.package)
    draft = copy_project(published.parent, folder.with_name("draft"))
    manifest = (draft / "Cargo.toml").read_text()
    for name in dependant.unused_dev_dependencies:
        manifest = re.sub(rf"(?m)^\[.*dev-dependencies\.{name}\]\n(.+\n)*", "", manifest)
    (draft / "Cargo.toml").write_text(manifest + "\n[workspace]\n")
    # With current versions of everything else, the two sides share most of their build.
    run(["cargo", "update"], draft)
    shutil.rmtree(user)
    return draft.rename(folder)


def rename(folder: Path, dependency: str) -> None:
    manifest = folder / "Cargo.toml"
    replacement = f'package = "widecipher"\npath = {json.dumps(str(CHECKOUT), ensure_ascii=False)}'
    version_line = rf"(?m)^(\[dependencies\.{dependency}\]\n)version = .*"
    manifest.write_text(re.sub(version_line, lambda match: match[1] + replacement, manifest.read_text()))
    run(["cargo", "tree", "--invert", "widecipher"], folder)


def run_tests(dependant: Dependant, folder: Path) -> Results:
    programs = build(["test", "--no-run", *BUILD_OPTIONS, *dependant.cargo_arguments], folder)
    results: Results = {}
    for (kind, target), program in sorted(programs.items()):
        output = attempt([program], folder, {"CARGO_MANIFEST_DIR": str(folder)})
        (folder.parent / f"{folder.name}-{kind}-{target}.log").write_text(output.stdout + output.stderr)
        outcomes: list[tuple[str, str]] = re.findall(r"(?m)^test (\S+) .*?\.\.\. (ok|FAILED|ignored)\b", output.stdout)
        totals = re.findall(r"(?m)^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored", output.stdout)
        if not totals or sum(map(int, totals[-1])) != len(outcomes):
            raise Failure(f"{program} did not report on every test:\n{output.stdout[-2000:]}{output.stderr[-2000:]}")
        results |= {f"{target}::{name}": outcome for name, outcome in outcomes}
    return results


def results_on_originals(dependant: Dependant, folder: Path) -> Results:
    """Runs the tests once for each lock file, compiler and choice of tests, since widecipher plays no part in them."""
    inputs = ((folder / "Cargo.lock").read_text(), run(["rustc", "-vV"], folder).stdout, dependant.cargo_arguments)
    record = folder.with_name(f"originals-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]}.json")
    if record.exists():
        note(f"{dependant.package}: the results on the originals are those kept in {record}")
    else:
        note(f"{dependant.package}: testing on the originals")
        record.write_text(json.dumps(run_tests(dependant, folder), indent=0))
    results: Results = json.loads(record.read_text())
    return results


def compare(name: str) -> None:
    """Prints what passed and what was skipped, and fails if the stand-ins lose a test."""
    dependant = DEPENDANTS[name]
    originals = fetch(dependant)
    before = results_on_originals(dependant, originals)
    passing = [test for test, outcome in before.items() if outcome == "ok"]
    if not passing:
        raise Failure("no test passes on the originals, so there is nothing to compare")

    note(f"{name}: testing on widecipher")
    migrated = copy_project(originals, originals.with_name("renamed" if dependant.renamed else "stand-ins"))
    if dependant.renamed:
        rename(migrated, dependant.renamed)
    else:
        migrate(migrated, ["--path", str(CHECKOUT)])
    after = run_tests(dependant, migrated)

    lost = [test for test in passing if after.get(test) != "ok"]
    version = re.split("[#@]", run(["cargo", "pkgid"], originals).stdout.strip())[-1]
    print(f"{name} {version}: {len(passing)} tests pass on the originals, {len(passing) - len(lost)} on widecipher")
    for test, outcome in sorted(before.items()):
        if outcome == "FAILED":
            print(f"  skipped, since it fails on the originals too: {test}")
    if ignored := list(before.values()).count("ignored"):
        print(f"  skipped, since the package marks them as ignored: {ignored} tests")
    if lost:
        raise Failure(f"these pass only on the originals; see the logs in {migrated.parent}:\n  " + "\n  ".join(lost))
