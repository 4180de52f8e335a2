"""Set up a private environment in .venv, and run something in it.

python3 run.py demo         or any other snl-bridge command
python3 run.py test         the tests that need nothing but Python
python3 run.py test --all   also those that need Chromium, Firefox, PostgreSQL and nginx
python3 run.py lint         ruff, mypy and the import rules
python3 run.py trials NAME  a fault trial or the benchmark

On Windows, type py in place of python3.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
BIN = HOME / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")

LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def call(line: Sequence[str | Path], cwd: Path | None = None, stderr: int | None = None) -> int:
    """Ctrl+C reaches the child too, which is given its time to stop. `subprocess.call` kills it."""
    with subprocess.Popen(line, cwd=cwd, stderr=stderr) as child:
        try:
            return child.wait()
        except KeyboardInterrupt:
            sys.exit(child.wait())


def install(extras: str) -> None:
    """Once for each set of extras, and again when pyproject.toml or the folder changes."""
    stamp = HOME / f"installed-{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This takes a minute, once.", flush=True)
    if not any(BIN.glob("pip*")):
        venv.create(HOME, with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if call([*pip, f".[{extras}]"], cwd=ROOT):
        sys.exit("The install failed; pip says why above.")
    stamp.write_text(wanted)


def test(arguments: list[str]) -> int:
    left_out = ["opensim"]
    if "--all" in arguments:
        arguments.remove("--all")
    else:
        left_out += ["browser", "postgres", "nginx"]
        print("Leaving out the tests that need a browser, PostgreSQL or nginx; --all runs them.")
        if call([PYTHON, "-c", "import lummao"], stderr=subprocess.DEVNULL):
            left_out.append("lsl")
            print("Leaving out the tests that run LSL: lummao has no build for this machine.")
    marks = " and ".join(f"not {mark}" for mark in left_out)
    sys.stdout.flush()
    # Tests start many processes, and each would compile the bridge again where Python saves none.
    call([PYTHON, "-m", "compileall", "-q", "bridge", "board_art", "trials"], cwd=ROOT)
    # Each worker takes a run of neighbours, which share their costly fixtures.
    workers = ["-n", "auto", "--dist", "worksteal"]
    # A test that hangs fails, and shows where.
    patience = ["-o", "faulthandler_timeout=600", "-o", "faulthandler_exit_on_timeout=true"]
    return call(
        [PYTHON, "-m", "pytest", "-q", *workers, *patience, "-m", marks, *arguments], cwd=ROOT
    )


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("snl-bridge needs Python 3.11 or later.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    command, *arguments = sys.argv[1:]
    install("sim,dev" if command in ("test", "lint", "trials") else "sim")
    if command == "test":
        return test(arguments)
    if command == "lint":
        return max(call([BIN / tool, *rest], cwd=ROOT) != 0 for tool, *rest in LINTERS)
    if command == "trials":
        return call([PYTHON, "-m", "trials", *arguments], cwd=ROOT)
    line = [PYTHON, "-m", "bridge", command, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, line)  # So that a signal reaches the bridge itself.
    return call(line)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
