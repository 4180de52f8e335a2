"""Trials in the simulated region, through the real scripts: `lossy`, `night` and `evening`."""

from __future__ import annotations

import argparse
import asyncio

FLAVOURS = ("sl", "opensim")


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    lossy = commands.add_parser("lossy", help="whole evenings with one message in ten lost")
    lossy.add_argument("--games", type=int, default=20, help="two to an evening")
    lossy.set_defaults(run=_lossy)
    night = commands.add_parser("night", help="each fault of a bad night on the grid")
    night.set_defaults(run=_night)
    evening = commands.add_parser("evening", help="the scripts' memory over a long evening")
    evening.add_argument("--hours", type=float, default=4)
    evening.set_defaults(run=_evening)
    for parser in (lossy, night, evening):
        parser.add_argument("--seed", type=int, default=0)


def _lossy(args: argparse.Namespace) -> int:
    from trials.grid import lossy

    for number in range((args.games + 1) // 2):
        players, flavour = 2 + number * 2 % 19, FLAVOURS[number % 2]
        print(asyncio.run(lossy.play(players, flavour, args.seed + number)))
    return 0


def _night(args: argparse.Namespace) -> int:
    from trials.grid import night

    for name in night.FAULTS:
        for flavour in FLAVOURS:
            print(f"{name}, {flavour}: {asyncio.run(night.suffer(name, flavour, args.seed))}")
    return 0


def _evening(args: argparse.Namespace) -> int:
    from trials.grid import evening

    print(asyncio.run(evening.spend(args.hours, args.seed)))
    return 0
