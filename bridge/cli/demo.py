"""`demo`: a whole game, with no grid and no set-up."""

from __future__ import annotations

import argparse
import asyncio
import sys
from pathlib import Path

from bridge.cli.common import NO_LSL, can_run_lsl
from bridge.games.registry import DEFAULT, GAMES


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("demo", help="play a whole game in a simulated region")
    parser.add_argument("--game", choices=GAMES, default=DEFAULT)
    parser.add_argument("--players", type=int, default=6, metavar="N", help="default: 6")
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help="the same seed, the same game"
    )
    parser.add_argument("--fast", action="store_true", help="wait for nothing")
    parser.add_argument(
        "--out", type=Path, default=Path("demo-out"), metavar="DIR", help="default: demo-out"
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from bridge.rehearsal.demo import Demo

    game = GAMES[args.game]
    least = 1 if game.fills_with_bots else game.players[0]
    if not least <= args.players <= game.players[-1]:
        print(
            f"snl-bridge: {game.title} takes {least} to {game.players[-1]} players", file=sys.stderr
        )
        return 2
    lsl = can_run_lsl()
    if not lsl:
        print(f"{NO_LSL}\nSo this demo plays over the same HTTP protocol, without LSL.")
    asyncio.run(Demo(args.game, args.players, args.seed, args.fast, args.out, print).play(lsl=lsl))
    how = "through the real LSL" if lsl else "without LSL"
    print(f"Played {how}. See board.png, winner.png and chat.txt in {args.out}")
    return 0
