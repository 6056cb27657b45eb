"""Times the programs of dev/timed-programs on the original crates and on the stand-ins."""

import functools
import os
import random
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .projects import CHECKOUT, WORK, Command, Failure, build, copy_member, copy_project, migrate, note, run

FOLDER = WORK / "timings"
PASSWORD = "correct horse"
MEGABYTES = 50
RUNS = 5


@dataclass(frozen=True)
class Job:
    title: str
    arguments: Command
    output: bytes
    # The same job for gpg.
    peer: Command | None = None


@dataclass(frozen=True)
class Row:
    program: str
    title: str
    # Before, after, and perhaps gpg.
    commands: list[Command]


def execute(command: Command, stdout: int = subprocess.PIPE) -> bytes:
    result = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, check=False)
    if result.returncode != 0:
        raise Failure(f"`{shlex.join(map(str, command))}` failed:\n{result.stderr.decode(errors='replace')}")
    return result.stdout


def save(name: str, content: bytes) -> Path:
    (FOLDER / name).write_bytes(content)
    return FOLDER / name


def made_once(name: str, command: Command) -> Path:
    """Keeps a command's output. Only gpg and the originals make inputs, so reading them also checks compatibility."""
    path = FOLDER / name
    return path if path.exists() else save("draft", execute(command)).rename(path)


@functools.cache
def plaintext() -> tuple[Path, bytes]:
    # A volume needs whole sectors.
    data = random.Random(0).randbytes(MEGABYTES * 10**6 // 512 * 512)
    return save("plaintext", data), data


def pgp_jobs(original: Path) -> Iterator[Job]:
    path, data = plaintext()
    home = FOLDER / "gnupg"
    home.mkdir(mode=0o700, exist_ok=True)
    # --rfc4880 lets later releases of gpg write the 64-bit ciphers. Without --no-autostart, an agent would stay behind.
    gpg: Command = ["gpg", "--homedir", home, "--batch", "--quiet", "--rfc4880", "--no-autostart", "--no-symkey-cache"]
    gpg = [*gpg, "--pinentry-mode=loopback", "--passphrase", PASSWORD, "--output=-"]
    # By default, hashing the password and decompressing would take longer than the cipher.
    encrypt: Command = [*gpg, "--symmetric", "--s2k-count=65536", "--compress-algo=none"]
    for cipher in ("3DES", "CAST5", "Blowfish", "Twofish", "Camellia-256", "AES-256"):
        message = made_once(f"{cipher}.gpg", [*encrypt, "--cipher-algo", cipher.replace("-", ""), path])
        yield Job(f"Decrypt {MEGABYTES} MB of {cipher}", [PASSWORD, message], data, [*gpg, "--decrypt", message])
    for mode in ("OCB", "GCM"):
        message = made_once(f"{mode}.pgp", [original, PASSWORD, path, mode])
        yield Job(f"Decrypt {MEGABYTES} MB of AES-256 in {mode}", [PASSWORD, message], data)


def keepass_jobs(original: Path) -> Iterator[Job]:
    path, data = plaintext()
    for cipher, title in (("twofish", "Twofish"), ("aes", "AES-256")):
        database = made_once(f"{cipher}.kdbx", [original, "create", PASSWORD, cipher, "1000", path])
        yield Job(f"Open {MEGABYTES} MB of {title}", ["open", PASSWORD, database], data)
    small = save("small", data[:100])
    database = made_once("kdf.kdbx", [original, "create", PASSWORD, "aes", "10000000", small])
    yield Job("Unlock with 10 million rounds of AES-KDF", ["open", PASSWORD, database], small.read_bytes())


def xts_jobs(original: Path) -> Iterator[Job]:
    path, data = plaintext()
    keys = save("keys", bytes(range(64)))
    for cipher, title in (("serpent", "Serpent"), ("twofish", "Twofish"), ("aes", "AES-256")):
        volume = made_once(f"{cipher}.volume", [original, "encrypt", cipher, keys, path])
        yield Job(f"Read a {MEGABYTES} MB volume of {title}", ["decrypt", cipher, keys, volume], data)


def bcrypt_jobs(original: Path) -> Iterator[Job]:
    stored = made_once("password.bcrypt", [original, "hash", PASSWORD, "12"])
    yield Job("Verify a password at cost 12", ["verify", PASSWORD, stored], PASSWORD.encode())


def zip_jobs(original: Path) -> Iterator[Job]:
    count, size = 500, 2000
    data = plaintext()[1][: count * size]
    archive = made_once("small-files.zip", [original, "create", PASSWORD, str(size), save("small-files", data)])
    yield Job(f"Read {count} files of {size // 1000} kB in AES-256", ["read", PASSWORD, archive], data)


def pkcs5_jobs(original: Path) -> Iterator[Job]:
    rounds, data = 600_000, plaintext()[1][:100]
    encrypted = made_once("small.pbes2", [original, "encrypt", PASSWORD, str(rounds), save("small", data)])
    yield Job(f"Unlock with {rounds:,} rounds of PBKDF2-SHA-256", ["decrypt", PASSWORD, str(rounds), encrypted], data)


def record_jobs(title: str, key_bytes: int, original: Path) -> Iterator[Job]:
    """For the programs that seal a file in records."""
    path, data = plaintext()
    key = save(f"{key_bytes}.key", random.Random(1).randbytes(key_bytes))
    sealed = made_once(f"{original.name}.sealed", [original, "seal", key, path])
    yield Job(f"Seal {MEGABYTES} MB with {title}", ["seal", key, path], sealed.read_bytes())
    yield Job(f"Open {MEGABYTES} MB of {title}", ["open", key, sealed], data)


PROGRAMS: dict[str, Callable[[Path], Iterator[Job]]] = {
    "pgp": pgp_jobs,
    "keepass": keepass_jobs,
    "xts-mode": xts_jobs,
    "bcrypt": bcrypt_jobs,
    "zip": zip_jobs,
    "pkcs5": pkcs5_jobs,
    "shadowsocks-crypto": functools.partial(record_jobs, "ChaCha20-Poly1305", 32),
    "aes-siv": functools.partial(record_jobs, "AES-256 in SIV", 64),
    "eax": functools.partial(record_jobs, "AES-256 in EAX", 32),
    "aes-gcm-siv": functools.partial(record_jobs, "AES-256 in GCM-SIV", 32),
    "aes256ctr_poly1305aes": functools.partial(record_jobs, "AES-256 in CTR and Poly1305-AES", 64),
}


def build_program(name: str, project: Path) -> Path:
    """Returns a copy of the executable, since both sides build to one place."""
    note(f"{name}: building on the {project.name}")
    built = build(["build", "--release", "--locked", "--no-default-features", "--features", name], project)
    return Path(shutil.copy(built["bin", name], FOLDER / f"{name}-{project.name}"))


def prepare(names: Sequence[str]) -> list[Row]:
    """Builds both sides, with the stand-ins from this checkout's git URL, and checks the output of every command."""
    commit = run(["git", "rev-parse", "HEAD"], CHECKOUT).stdout.strip()
    note(f"the stand-ins are those of commit {commit[:7]}, without uncommitted changes")
    if flags := os.environ.get("RUSTFLAGS"):
        note(f"both sides are built with RUSTFLAGS={shlex.quote(flags)}")
    originals = copy_member("timed-programs", FOLDER / "originals")
    migrated = copy_project(originals, FOLDER / "stand-ins")
    migrate(migrated, ["--git", CHECKOUT.as_uri(), "--rev", commit])

    rows = []
    for name in names:
        before, after = build_program(name, originals), build_program(name, migrated)
        for job in PROGRAMS[name](before):
            commands: list[Command] = [[before, *job.arguments], [after, *job.arguments]]
            commands += [job.peer] if job.peer else []
            for command in commands:
                if execute(command) != job.output:
                    raise Failure(f"`{shlex.join(map(str, command))}` gave the wrong output")
            rows.append(Row(name, job.title, commands))
    # Writing the inputs back to disk would disturb the timings.
    os.sync()
    return rows


def seconds(command: Command) -> float:
    start = time.perf_counter()
    execute(command, subprocess.DEVNULL)
    return time.perf_counter() - start


def print_table(rows: Sequence[Row]) -> None:
    note(f"each time is the best of {RUNS} runs of the whole program")
    print("| Crate | Job | Before | After | Speed-up | `gpg` | Speed against `gpg` |")
    print("| --- | --- | ---: | ---: | ---: | ---: | ---: |")
    for row in rows:
        # Taking turns spreads any drift of the machine over all of them.
        rounds = [[seconds(command) for command in row.commands] for _ in range(RUNS)]
        before, after, *peer = map(min, zip(*rounds, strict=True))
        cells = [f"`{row.program}`", row.title, f"{before:.3f} s", f"{after:.3f} s", f"{before / after:.2f}×"]
        cells += [f"{peer[0]:.3f} s", f"{peer[0] / after:.2f}×"] if peer else ["", ""]
        print(f"| {' | '.join(cells)} |", flush=True)
