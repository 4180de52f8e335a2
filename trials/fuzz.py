"""`fuzz`: the tests of tests/fuzz, with more examples and from another seed."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys

from trials.process import ROOT


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("fuzz", help="fuzz the wire, chat, pages and files at length")
    parser.add_argument("--times", type=int, default=30, help="as many as CI tries (default: 30)")
    parser.add_argument("--seed", type=int, default=1)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    wishes = {"SNL_FUZZ_TIMES": str(args.times), "SNL_FUZZ_SEED": str(args.seed)}
    command = [sys.executable, "-m", "pytest", "tests/fuzz"]
    return subprocess.run(command, cwd=ROOT, env=os.environ | wishes, check=False).returncode
