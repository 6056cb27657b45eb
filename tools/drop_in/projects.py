"""Runs Cargo on copies of a project, and migrates them as a user would."""

import functools
import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", CHECKOUT / "target/drop-in")).resolve()
# Cargo's fingerprints hold only while the sources stay in one place.
WORK = TARGET / "work"

Command = Sequence[str | Path]


class Failure(Exception):
    """A step went wrong. The message is ready to print."""


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def attempt(
    command: Command, folder: Path, variables: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    environment = {
        **os.environ,
        "CARGO_TARGET_DIR": str(TARGET),
        "CARGO_INCREMENTAL": "0",
        "CARGO_PROFILE_DEV_DEBUG": "false",
        "CARGO_TERM_COLOR": "never",
        **(variables or {}),
    }
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace", check=False
    )


def run(command: Command, folder: Path, variables: Mapping[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    result = attempt(command, folder, variables)
    if result.returncode != 0:
        raise Failure(f"`{shlex.join(map(str, command))}` failed in {folder}:\n{result.stderr[-6000:]}")
    return result


def build(
    arguments: Sequence[str], folder: Path, variables: Mapping[str, str] | None = None
) -> dict[tuple[str, str], Path]:
    """Runs a Cargo command that builds, and returns each executable by its target's kind and name."""
    output = run(["cargo", *arguments, "--message-format=json-render-diagnostics"], folder, variables).stdout
    messages: list[dict[str, Any]] = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    return {
        (message["target"]["kind"][0], message["target"]["name"]): Path(message["executable"])
        for message in messages
        if message.get("executable")
    }


def copy_project(source: Path, copy: Path) -> Path:
    """Replaces `copy`. Files keep their times, so that Cargo rebuilds only what has changed."""
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(source, copy, ignore=shutil.ignore_patterns("target"))
    return copy


def copy_member(name: str, copy: Path) -> Path:
    """Copies a crate of dev/ as a project of its own, with the versions that are locked there."""
    copy_project(CHECKOUT / "dev" / name, copy)
    shutil.copy(CHECKOUT / "dev/Cargo.lock", copy)
    # This drops the other members' packages from the lock file.
    run(["cargo", "update", "--workspace"], copy)
    return copy


def append_to_manifest(folder: Path, text: str) -> None:
    with (folder / "Cargo.toml").open("a") as manifest:
        manifest.write(text)


@functools.cache
def migration_command() -> Path:
    return build(["build", "--locked"], CHECKOUT / "drop-in/migrate", {"RUSTFLAGS": ""})["bin", "widecipher-migrate"]


def migrate(folder: Path, source: Sequence[str]) -> str:
    """Appends and returns what `widecipher-migrate` prints, runs the update that it asks for, and has it check."""
    advice = run([migration_command(), *source], folder)
    if not advice.stdout:
        raise Failure(f"nothing was patched in {folder}:\n{advice.stderr}")
    append_to_manifest(folder, advice.stdout)
    for line in advice.stderr.splitlines():
        if line.lstrip().startswith("cargo update"):
            run(shlex.split(line), folder)
    run([migration_command(), "--check"], folder)
    return advice.stdout
