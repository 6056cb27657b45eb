"""Runs the tests of dependants and of the originals, on the originals and on the stand-ins, changing no Rust source."""

import hashlib
import json
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .projects import CHECKOUT, WORK, Command, Failure, attempt, build, copy_project, migrate, note, run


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
    # Whether only the package's tests/ folder is kept, as a dependant of the package, which its stand-in then replaces.
    tests_only: bool = False
    # Whether its unit tests include files that the package leaves out.
    lacks_test_data: bool = False


SEQUOIA_FEATURES = "crypto-rust,allow-experimental-crypto,allow-variable-time-crypto,compression"
SHADOWSOCKS_FEATURES = "v1-stream,v1-aead-extra,v2-extra"
PGP_PROGRAMS = ("gnupg", "message_test", "rfc9580", "seipdv1")
DEPENDANTS = {
    "bcrypt": Dependant("bcrypt", "0.19"),
    "bcrypt-renamed": Dependant("bcrypt", "0.19", renamed="blowfish"),
    # These two run their own code over the stand-in for `aes`.
    "aes-gcm": Dependant("aes-gcm", "0.11"),
    "cmac": Dependant("cmac", "0.8"),
    "aes-siv": Dependant("aes-siv", "0.8"),
    "eax": Dependant("eax", "0.6"),
    "aes256ctr_poly1305aes": Dependant("aes256ctr_poly1305aes", "0.2", ("--doc",)),
    "rand": Dependant("rand", "0.10", ("--lib", "--features=chacha")),
    "shadowsocks-crypto": Dependant("shadowsocks-crypto", "0.8", ("--lib", f"--features={SHADOWSOCKS_FEATURES}")),
    "deoxys": Dependant("deoxys", "0.2"),
    "xts-mode": Dependant("xts-mode", "0.6"),
    "scrypt": Dependant("scrypt", "0.12"),
    "crypto_secretbox": Dependant("crypto_secretbox", "0.1"),
    "pkcs5": Dependant("pkcs5", "0.8", ("--tests", "--features=alloc,3des,des-insecure,sha1-insecure")),
    "zip": Dependant(
        "zip",
        "9",
        ("--lib", "--no-default-features", "--features=aes-crypto"),
        unused_dev_dependencies=("clap", "criterion", "wasm-bindgen-test"),
        lacks_test_data=True,
    ),
    "ssh-cipher": Dependant("ssh-cipher", "0.4", ("--tests", "--features=aes,chacha20poly1305,tdes")),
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
ORIGINALS = {
    "aes-gcm": ("0.10", "0.11"),
    "aes-gcm-siv": ("0.11", "0.12"),
    "aria": ("0.1", "0.2"),
    "ccm": ("0.5", "0.6"),
    "chacha20": ("0.9", "0.10"),
    "chacha20poly1305": ("0.10", "0.11"),
    "cmac": ("0.7", "0.8"),
    "des": ("0.8", "0.9"),
    "ghash": ("0.5", "0.6"),
    "kuznyechik": ("0.8", "0.9"),
    "pbkdf2": ("0.12", "0.13"),
    "poly1305": ("0.8", "0.9"),
    "polyval": ("0.6", "0.7"),
    "sm4": ("0.5", "0.6"),
}
DEPENDANTS |= {
    f"{package}-{version}": Dependant(package, version, tests_only=True)
    for package, versions in ORIGINALS.items()
    for version in versions
}

# Unoptimised, these make the tests of public keys and password hashes take longer than the whole build.
OPTIMISED = ("argon2", "blake2", "curve25519-dalek", "keccak", "num-bigint-dig", "rust-argon2", "sha1", "sha2")
BUILD_OPTIONS = tuple(f"--config=profile.dev.package.{name}.opt-level=2" for name in OPTIMISED)

# Each test's name, and whether it is "ok", "FAILED" or "ignored".
Results = dict[str, str]
# As `cargo metadata` describes it.
Package = dict[str, Any]


def copy_whole(package: Package, draft: Path, unused: Sequence[str]) -> None:
    copy_project(Path(package["manifest_path"]).parent, draft)
    manifest = (draft / "Cargo.toml").read_text()
    for name in unused:
        manifest = re.sub(rf"(?m)^\[.*dev-dependencies\.{name}\]\n(.+\n)*", "", manifest)
    (draft / "Cargo.toml").write_text(manifest + "\n[workspace]\n")


def add_empty_test_data(draft: Path) -> None:
    """Lets the tests compile. Those that need the data then fail on both sides, and are skipped."""
    for source in (draft / "src").rglob("*.rs"):
        for name in re.findall(r'include_bytes!\(\s*"([^"]+)"', source.read_text()):
            path = (source.parent / name).resolve()
            if path.is_relative_to(draft):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch()


def copy_tests(package: Package, draft: Path, version: str) -> None:
    """Makes a package of the tests alone. It depends on `package`, with every feature, and on its dependencies."""
    copy_project(Path(package["manifest_path"]).with_name("tests"), draft / "tests")
    features = [name for name in package["features"] if name != "default"]
    lines = ["[package]", f'name = "tests-of-{package["name"]}"', f'version = "{package["version"]}"']
    lines += [f'edition = "{package["edition"]}"', "[workspace]", "[features]", f"default = {json.dumps(features)}"]
    # The tests' own `cfg` attributes look at these.
    lines += [f"{name} = []" for name in features]
    own = {"name": package["name"], "req": version, "features": list(package["features"])}
    # Where a dependency comes twice, the one for development is last, and wins.
    for name, dependency in {entry["name"]: entry for entry in [*package["dependencies"], own]}.items():
        lines += [f"[dependencies.{name}]", f'version = "{dependency["req"]}"']
        lines += [f"features = {json.dumps(dependency['features'])}"]
    (draft / "Cargo.toml").write_text("\n".join(lines) + "\n")


def fetch(dependant: Dependant) -> Path:
    """Returns a copy of the published package. It is kept, with its lock file, for later runs."""
    kind = "own-tests" if dependant.tests_only else "tests"
    folder = WORK / kind / f"{dependant.package}-{dependant.version}" / "originals"
    if folder.exists():
        return folder
    user = folder.with_name("user")
    user.mkdir(parents=True, exist_ok=True)
    (user / "Cargo.toml").write_text(
        '[package]\nname = "user"\nedition = "2024"\n[lib]\npath = "lib.rs"\n[workspace]\n'
        f'[dependencies]\n{dependant.package} = {{ version = "{dependant.version}", default-features = false }}\n'
    )
    packages: list[Package] = json.loads(run(["cargo", "metadata", "--format-version=1"], user).stdout)["packages"]
    published = next(package for package in packages if package["name"] == dependant.package)
    draft = folder.with_name("draft")
    if dependant.tests_only:
        copy_tests(published, draft, dependant.version)
    else:
        copy_whole(published, draft, dependant.unused_dev_dependencies)
    if dependant.lacks_test_data:
        add_empty_test_data(draft)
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


def test_commands(dependant: Dependant, folder: Path) -> dict[tuple[str, str], Command]:
    arguments = ["test", *BUILD_OPTIONS, *dependant.cargo_arguments]
    # Only Cargo can run the examples in the documentation.
    if "--doc" in arguments:
        return {("doc", dependant.package): ["cargo", *arguments]}
    return {target: [program] for target, program in sorted(build([*arguments, "--no-run"], folder).items())}


def run_tests(dependant: Dependant, folder: Path) -> Results:
    results: Results = {}
    for (kind, target), command in test_commands(dependant, folder).items():
        output = attempt(command, folder, {"CARGO_MANIFEST_DIR": str(folder)})
        (folder.parent / f"{folder.name}-{kind}-{target}.log").write_text(output.stdout + output.stderr)
        outcomes: list[tuple[str, str]] = re.findall(r"(?m)^test (.+?) \.\.\. (ok|FAILED|ignored)\b", output.stdout)
        totals = re.findall(r"(?m)^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored", output.stdout)
        if not totals or sum(map(int, totals[-1])) != len(outcomes):
            raise Failure(f"{target} did not report on every test:\n{output.stdout[-2000:]}{output.stderr[-2000:]}")
        results |= {f"{target}::{name}": outcome for name, outcome in outcomes}
    return results


def results_on_originals(dependant: Dependant, folder: Path) -> Results:
    """Runs the tests once for each lock file, compiler and choice of tests, since widecipher plays no part in them."""
    inputs = ((folder / "Cargo.lock").read_text(), run(["rustc", "-vV"], folder).stdout, dependant)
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
    if dependant.tests_only:
        # This fails unless the stand-in has taken the original's place.
        run(["cargo", "pkgid", f"{dependant.package}@{dependant.version}.99"], migrated)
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
