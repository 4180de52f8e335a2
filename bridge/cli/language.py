"""`language write` and `language check`."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from bridge.text import po, translating

FAULTY, UNUSABLE = 1, 2


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("language", help="add or correct a language")
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    write = actions.add_parser("write", help="write or update a language's files, to translate")
    write.add_argument("code", metavar="CODE", help="such as it, or pt_PT")
    write.add_argument("folder", type=Path, metavar="DIR", help="your folder of languages")
    write.set_defaults(run=_write)
    check = actions.add_parser("check", help="list the phrases in a folder that can't be used")
    check.add_argument("folder", type=Path, metavar="DIR", help="your folder of languages")
    check.set_defaults(run=_check)


def _write(args: argparse.Namespace) -> int:
    try:
        if not po.is_language(args.code):
            raise ValueError(f"{args.code!r} is not a language's code. Give one like it or pt_PT.")
        written = translating.write_files(args.code, args.folder)
    except ValueError as error:
        print(f"snl-bridge: {error}", file=sys.stderr)
        return UNUSABLE
    print(f"Wrote {' and '.join(map(str, written))}.")
    print(f"To use them, start the bridge with {po.OWN_FOLDER}={args.folder.resolve()}.")
    return 0


def _check(args: argparse.Namespace) -> int:
    folders = sorted(path for path in args.folder.iterdir() if po.is_language(path.name))
    if not folders:
        print(f"snl-bridge: {args.folder} has no folder named for a language.", file=sys.stderr)
        return UNUSABLE
    total = sum(len(po.english(theme)) for theme in ("", *po.themes()))
    for folder in folders:
        count = sum(len(po.read(folder, theme).phrases) for theme in ("", *po.themes()))
        print(f"{folder.name}: {count} of {total} phrases are translated.")
    faults = po.faults(args.folder)
    for fault in faults:
        print(fault)
    return FAULTY if faults else 0
