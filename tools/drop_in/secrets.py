"""Shows under valgrind that `--cfg widecipher_constant_time` makes the ciphers of `pgp` constant-time."""

from collections.abc import Mapping
from pathlib import Path

from .projects import CHECKOUT, CONSTANT_TIME, WORK, Failure, build, copy_project, migrate, note, run


def leaking_ciphers(project: Path, variables: Mapping[str, str]) -> dict[str, bool]:
    arguments = ["build", "--release", "--no-default-features", "--features=pgp", "--bin=pgp-secrets"]
    program = build(arguments, project, variables)["bin", "pgp-secrets"]
    lines = run(["valgrind", "-q", "--error-limit=no", "--log-file=valgrind.log", program], project).stdout.splitlines()
    return {cipher: verdict == "leaks" for cipher, verdict in map(str.split, lines)}


def check_pgp() -> None:
    """The build without the cfg is the control: there every cipher but AES must leak."""
    note("pgp: following its secrets under valgrind, without the cfg and with it")
    project = copy_project(CHECKOUT / "tools/timed-programs", WORK / "secrets")
    migrate(project, ["--path", str(CHECKOUT)])
    without, with_cfg = leaking_ciphers(project, {}), leaking_ciphers(project, CONSTANT_TIME)
    if not without or any(leaks == cipher.startswith("AES") for cipher, leaks in without.items()):
        raise Failure(f"without the cfg, all but AES should leak: {without}")
    if with_cfg.keys() != without.keys():
        raise Failure(f"with the cfg, the program reported only on: {' '.join(with_cfg)}")
    if leaking := [cipher for cipher, leaks in with_cfg.items() if leaks]:
        raise Failure(f"these leak despite the cfg; see {project / 'valgrind.log'}: {' '.join(leaking)}")
    print(f"pgp: constant-time with the cfg: {' '.join(with_cfg)}")
    print(f"pgp: leaking without it: {' '.join(cipher for cipher, leaks in without.items() if leaks)}")
