"""What the commands that read a venue's file share."""

from __future__ import annotations

import argparse
import io
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bridge.games.game import Fault, Faults, FileKind
from bridge.games.textfile import read_bytes, text_of

FAULTY, UNUSABLE = 1, 2


class Source(NamedTuple):
    """A file that has no faults."""

    text: str
    warnings: list[Fault]

    @property
    def verdict(self) -> str:
        return "no faults" + (
            f", and {count(len(self.warnings), 'warning')}" if self.warnings else ""
        )


Command = Callable[[Source, argparse.Namespace], None]


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "es" if noun.endswith("x") else "s")


def read_source(kind: FileKind, name: str) -> Source:
    """A file, or a shipped one by its name. Prints the warnings. Raises Faults and OSError."""
    path, shipped = Path(name), name.lower().removesuffix(".toml")
    if shipped in kind.shipped and not path.is_file():
        return Source(kind.shipped[shipped], [])
    warnings: list[Fault] = []
    try:
        text = text_of(kind, read_bytes(path), warnings)
        if kind.read:
            kind.read(text, warnings)
    finally:
        for warning in warnings:
            print(f"{name}: warning: {warning}", file=sys.stderr)
    return Source(text, warnings)


def add_command(
    group: argparse._SubParsersAction[argparse.ArgumentParser],
    name: str,
    about: str,
    kind: FileKind,
    command: Command,
) -> argparse.ArgumentParser:
    parser = group.add_parser(name, help=about, description=about)
    ours = " or ".join(kind.shipped)
    parser.add_argument("file", metavar="FILE", help=f"{kind.hint} Or one of ours: {ours}.")
    parser.set_defaults(run=partial(_run, kind, command))
    return parser


def _run(kind: FileKind, command: Command, args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a label may not fit the console
    try:
        command(read_source(kind, args.file), args)
    except Faults as error:
        for fault in error.faults:
            print(f"{args.file}: {fault}", file=sys.stderr)
        return FAULTY
    except OSError as error:
        print(f"{error.filename or args.file}: {error.strerror or error}", file=sys.stderr)
        return UNUSABLE
    return 0
