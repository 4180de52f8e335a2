"""`kit`: what a host takes in-world."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from bridge.cli.host import address


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("kit", help="write the scripts, textures and steps to a folder")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--url", type=address, metavar="ADDRESS", help="the bridge's address")
    parser.add_argument("--board", metavar="FILE", help="your own board, or a shipped one's name")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from bridge.cli.files import read_source
    from bridge.games import snl
    from bridge.games.game import Faults
    from bridge.games.snl.files import BOARD
    from bridge.kit import contents
    from bridge.tables.settings import Settings

    try:
        board = read_source(BOARD, args.board).text if args.board else ""
        kit = contents.files(args.url or "", Settings(files={snl.GAME.key: {BOARD.name: board}}))
    except Faults as error:
        for fault in error.faults:
            print(f"{args.board}: {fault}", file=sys.stderr)
        return 1
    for name, data in kit.items():
        path = args.out / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    print(f"The kit is in {args.out}. Start with {next(iter(kit))}.")
    return 0
