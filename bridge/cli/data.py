"""`backup`, `restore` and `move`."""

from __future__ import annotations

import argparse
import asyncio
from pathlib import Path

from bridge.cli.common import add_store_arguments, store_url
from bridge.store.backup import back_up, restore
from bridge.store.transfer import Counts, move_venue
from bridge.tables.restoring import make_safe


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("backup", help="copy the database to a file, even while serving")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="a new file")
    add_store_arguments(parser)
    parser.set_defaults(run=_backup)

    parser = commands.add_parser("restore", help="bring back a backup; stop the bridge first")
    parser.add_argument("file", type=Path, metavar="FILE", help="a file that backup wrote")
    parser.add_argument(
        "--replace", action="store_true", help="if there is data, set it aside in a file"
    )
    add_store_arguments(parser)
    parser.set_defaults(run=_restore)

    parser = commands.add_parser(
        "move", help="take a venue to another database; stop the bridge that it leaves first"
    )
    parser.add_argument("venue", metavar="VENUE", help="its id or name")
    parser.add_argument("--to", required=True, metavar="URL", help="a file or postgresql://...")
    parser.add_argument(
        "--remove", action="store_true", help="delete the original once the copy is saved"
    )
    add_store_arguments(parser)
    parser.set_defaults(run=_move)


def _backup(args: argparse.Namespace) -> int:
    counts = asyncio.run(back_up(store_url(args), args.out))
    print(f"Saved {_summary(counts)} to {args.out}.")
    print("Keep it private: it holds the boards' secrets and the posting keys.")
    return 0


def _restore(args: argparse.Namespace) -> int:
    restoring = restore(args.file, store_url(args), replace=args.replace, prepare=make_safe)
    counts, side = asyncio.run(restoring)
    print(f"Restored {_summary(counts)} from {args.file}.")
    print("Any game that was being played is paused, and its dice can no longer be checked.")
    print("Logins, bans, gamerunners and giveaways are as they were in the backup.")
    print("If you have ended or changed any since then, do that again.")
    if side:
        print(f"What was there before is kept in {side}.")
    return 0


def _move(args: argparse.Namespace) -> int:
    counts = asyncio.run(move_venue(store_url(args), args.to, args.venue, remove=args.remove))
    print(f"Copied and counted {_summary(counts)}.")
    if counts["giveaways"]:
        print("Venues that its giveaway boards made were not moved. It can see and close one, and")
        print("counts it against its limit, only if you move that venue too.")
    if counts["gifts"]:
        print("A giveaway board made this venue. Its giver sees it only from the same database.")
    if args.remove:
        print("The venue was removed from the old database.")
    else:
        print("The old database still has its own copy. Serve this venue from the new one only.")
    return 0


def _summary(counts: Counts) -> str:
    return ", ".join(
        f"{counts[table]:,} {table.removesuffix('s') if counts[table] == 1 else table}"
        for table in ("venues", "boards", "games")
    )
