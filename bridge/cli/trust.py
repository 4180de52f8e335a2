"""`games`, `verify` and `export`: look into games that have been played."""

from __future__ import annotations

import argparse
import asyncio
import re
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from bridge.cli.common import add_store_arguments, existing_database
from bridge.games import textfile

if TYPE_CHECKING:
    from bridge.tables.dice import Proof
    from bridge.tables.history import History

_GAME = "a game's id, or the address of its page"


class _Unreadable(Exception):
    pass


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    listing = commands.add_parser("games", help="list each venue's latest games")
    listing.set_defaults(run=lambda args: asyncio.run(_list(args)))
    verify = commands.add_parser("verify", help="check a finished game's dice against its hash")
    verify.add_argument("game", metavar="GAME", help=f"proof.json from the game's page; or {_GAME}")
    verify.add_argument(
        "--hash", help="the seal that chat announced when the game began, or the whole hash"
    )
    verify.set_defaults(run=lambda args: _reporting(_verify, args))
    export = commands.add_parser("export", help="write a game as a scenario that replays it")
    export.add_argument("game", metavar="GAME", help=_GAME)
    export.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")
    export.set_defaults(run=lambda args: _reporting(_export, args))
    for parser in (listing, verify, export):
        add_store_arguments(parser)


def _reporting(run: Callable[[argparse.Namespace], int], args: argparse.Namespace) -> int:
    try:
        return run(args)
    except _Unreadable as error:
        print(f"snl-bridge: {error}", file=sys.stderr)
        return 2


async def _list(args: argparse.Namespace) -> int:
    from bridge.store import games, venues

    async with existing_database(args) as db:
        for venue in await venues.every(db):
            for game in await games.of_venue(db, venue.id, 20):
                began = datetime.fromtimestamp(game.started, UTC)
                state = "ended" if game.ended else "on"
                print(
                    f"{game.id}  {began:%Y-%m-%d %H:%M} UTC  {game.kind:8} {state:6} {venue.name}"
                )
    return 0


async def _history(args: argparse.Namespace) -> History:
    from bridge.tables.history import History

    found = re.search("[0-9a-f]{24}", args.game.lower())
    if found is None:
        raise _Unreadable(f"{args.game} is neither a file nor a game's id; `games` lists the ids")
    async with existing_database(args) as db:
        history = await History.read(db, found[0])
    if history is None:
        raise _Unreadable(f"this bridge has no game {found[0]}")
    return history


def _proof(args: argparse.Namespace) -> Proof:
    from bridge.tables.dice import Proof

    path = Path(args.game)
    if not path.is_file():
        history = asyncio.run(_history(args))
        if history.row.ended is None:
            raise _Unreadable("that game is still on, so its seed is still secret")
        return history.proof()
    try:
        return Proof.model_validate_json(textfile.decode(textfile.read_bytes(path)))
    except ValueError:
        raise _Unreadable(f"{path} is not the proof.json from a game's page") from None


def _verify(args: argparse.Namespace) -> int:
    proof = _proof(args)
    if faults := proof.faults(args.hash or proof.seal):
        print("\n".join(f"Not verified: {fault}." for fault in faults[:10]))
        return 1
    print(f"Verified: all {len(proof.dice)} dice follow from the seed whose hash is {proof.seal}.")
    if not args.hash:
        print("Compare that hash with the one in chat at the start, or give it with --hash.")
    return 0


def _export(args: argparse.Namespace) -> int:
    from bridge.scenario.export import export

    text = export(asyncio.run(_history(args)))
    if args.out:
        args.out.write_text(text, encoding="utf-8")
    else:
        sys.stdout.buffer.write(text.encode())
    return 0
