"""`poses check`, for a venue's own list of poses."""

from __future__ import annotations

import argparse

from bridge.cli.files import Source, add_command, count
from bridge.games.snl.files import POSES
from bridge.games.snl.files.poses import listing


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("poses", help="check a list of poses")
    acts = parser.add_subparsers(required=True, metavar="COMMAND")
    add_command(acts, "check", "name every fault in a list of poses, with its line", POSES, _check)


def _check(source: Source, args: argparse.Namespace) -> None:
    _, *poses = listing(source.text)
    print(f"The list has {count(len(poses), 'pose')} and {source.verdict}.")
    for name, kind, offered in poses:
        print(f"  {name} ({kind}): {offered}")
