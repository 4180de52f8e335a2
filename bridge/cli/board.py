"""`board check`, `board draw`, `board balance` and `poses check`, for a venue's own files."""

from __future__ import annotations

import argparse
import io
import json
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from tqdm import tqdm

import board_art
from bridge.games.game import Faults, FileKind
from bridge.games.snl import GAME, balance
from bridge.games.snl.files import BOARD, POSES
from bridge.games.snl.files.board import read_board
from bridge.games.snl.files.poses import listing
from bridge.games.snl.options import options_from
from bridge.games.snl.rules.setup import Board, Setup
from bridge.games.snl.show.scenes import TITLE, track
from bridge.games.textfile import read_file
from bridge.text.wording import wording

FAULTY, UNUSABLE = 1, 2
QUESTION_SECONDS = 15
_HOPELESS_AFTER = 20
"""Unfinished games, after which `balance` stops."""


def _text(kind: FileKind, name: str) -> str:
    path = Path(name)
    shipped = name.lower().removesuffix(".toml")
    if shipped in kind.shipped and not path.is_file():
        return kind.shipped[shipped]
    return read_file(path)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "es" if noun.endswith("x") else "s")


def _check_board(args: argparse.Namespace) -> None:
    board = read_board(_text(BOARD, args.file))
    print(f"{board.name or 'The board'} has no faults.")
    things = [*board.kinds.items(), *((space, "star") for space in board.stars)]
    for kind in sorted({kind for _, kind in things}):
        spaces = [
            f"{space} to {board.targets[space]}" if kind in ("ladder", "slide") else str(space)
            for space, other in things
            if other == kind
        ]
        print(f"  {_count(len(spaces), kind.replace('_', ' '))}: {', '.join(spaces)}")
    for space, label in board.labels.items():
        print(f"  label on {space}: {label}")


def _check_poses(args: argparse.Namespace) -> None:
    _, *poses = listing(_text(POSES, args.file))
    print(f"The list has {_count(len(poses), 'pose')} and no faults.")
    for name, kind, offered in poses:
        print(f"  {name} ({kind}): {offered}")


def _draw(args: argparse.Namespace) -> None:
    board = read_board(_text(BOARD, args.file))
    scene = board_art.TrackScene(
        track(board, wording(theme=args.theme)), title=TITLE, venue=board.name
    )
    picture = board_art.png(scene, args.size)
    args.out.parent.mkdir(parents=True, exist_ok=True)
    args.out.write_bytes(picture)
    print(f"Wrote {args.out}")


def _figures(board: Board, tally: balance.Tally, args: argparse.Namespace) -> dict[str, Any]:
    rolls, games = sorted(tally.rolls), len(tally.rolls)
    seconds = sum(rolls) * args.pace + tally.questions * QUESTION_SECONDS
    busiest = Counter({space: n for space, n in tally.landings.items() if space < 100})
    return {
        "board": board.name,
        "players": args.players,
        "games": games,
        "seed": args.seed,
        "unfinished": tally.unfinished,
        "mean_rolls": round(sum(rolls) / games, 2),
        "median_rolls": rolls[games // 2],
        "p10_rolls": rolls[games // 10],
        "p90_rolls": rolls[games * 9 // 10],
        "mean_minutes": round(seconds / games / 60, 1),
        "seconds_a_roll": args.pace,
        "seconds_a_question": QUESTION_SECONDS,
        "mean_clothing_lost": round(tally.clothing_lost / games, 2),
        "mean_left_with_none": round(tally.left_with_none / games, 2),
        "mean_poses": round(tally.poses / games, 2),
        "mean_refusals": round(tally.refusals / games, 2),
        "busiest_spaces": [
            {"space": space, "landings": round(count / games, 2)}
            for space, count in busiest.most_common(5)
        ],
    }


_REPORT = """\
{name}: {games} games of {players} players, who choose at random but refuse one pose in {one_in}.
Length    {mean_rolls:.0f} rolls on average; four games in five take {p10_rolls} to {p90_rolls}.
Time      about {mean_minutes:.0f} minutes, at {seconds_a_roll} s a roll \
and {seconds_a_question} s a pick or an answer.
Clothing  {mean_clothing_lost:.1f} pieces lost a game; {mean_left_with_none:.1f} players \
end with none.
Poses     {mean_poses:.1f} a game, and {mean_refusals:.1f} refused.
Busiest   {busiest} landings a game."""


def _balance(args: argparse.Namespace) -> None:
    board = read_board(_text(BOARD, args.file))
    setup = Setup(board, options_from(dict(args.set)))
    tally, chance = balance.Tally(), Random(args.seed)
    with tqdm(range(args.games), unit=" games", file=sys.stderr, leave=False) as progress:
        for _ in progress:
            balance.play_one(setup, args.players, chance, tally)
            if tally.unfinished >= _HOPELESS_AFTER:
                break
    figures = _figures(board, tally, args)
    if args.json:
        print(json.dumps(figures))
    else:
        busiest = ", ".join("{space} ({landings})".format(**s) for s in figures["busiest_spaces"])
        name, one_in = board.name or "The board", balance.REFUSE_ONE_IN
        print(_REPORT.format(**figures, name=name, one_in=one_in, busiest=busiest))
    if tally.unfinished:
        limit = f"{tally.unfinished} of the games had no winner after {balance.GIVE_UP_AFTER} rolls"
        print(f"{limit}, so real games are longer still.", file=sys.stderr)
    if args.heat_map:
        counts = {space: count / figures["games"] for space, count in tally.landings.items()}
        caption = f"Landings a game, over {figures['games']:,} games of {args.players} players"
        args.heat_map.parent.mkdir(parents=True, exist_ok=True)
        board_art.heat_map(track(board, wording()), counts, caption).save(args.heat_map, "PNG")


def _run(command: Callable[[argparse.Namespace], None], args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a label may not fit the console
    try:
        command(args)
    except Faults as error:
        for fault in error.faults:
            print(f"{args.file}: {fault}", file=sys.stderr)
        return FAULTY
    except OSError as error:
        print(f"{error.filename or args.file}: {error.strerror or error}", file=sys.stderr)
        return UNUSABLE
    return 0


def _whole(allowed: range) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and int(text) in allowed):
            raise argparse.ArgumentTypeError(f"must be from {allowed[0]} to {allowed[-1]}")
        return int(text)

    return read


def _option(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    try:
        options_from({name: value})
    except Faults as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return name, value


def _add(
    group: argparse._SubParsersAction[argparse.ArgumentParser],
    name: str,
    about: str,
    kind: FileKind,
    command: Callable[[argparse.Namespace], None],
) -> argparse.ArgumentParser:
    parser = group.add_parser(name, help=about, description=about)
    ours = " or ".join(kind.shipped)
    parser.add_argument("file", metavar="FILE", help=f"{kind.hint} Or one of ours: {ours}.")
    parser.set_defaults(run=partial(_run, command))
    return parser


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    board = commands.add_parser("board", help="check, draw or balance a Mario SNL board")
    acts = board.add_subparsers(required=True, metavar="COMMAND")
    _add(acts, "check", "name every fault in a board, with its line", BOARD, _check_board)

    draw = _add(acts, "draw", "draw a board", BOARD, _draw)
    draw.add_argument("--out", type=Path, required=True, metavar="PNG")
    sizes = [size.value for size in board_art.Size]
    draw.add_argument("--size", choices=sizes, default=board_art.Size.SQUARE.value)
    draw.add_argument("--theme", choices=GAME.themes, default=GAME.themes[0])

    play = _add(acts, "balance", "play a board many times and report on it", BOARD, _balance)
    for flag, allowed, default, about in (
        ("--players", GAME.players, 6, "players in each game"),
        ("--games", range(1, 1_000_001), 2000, "games to play"),
        ("--seed", range(2**63), 0, "the same seed gives the same figures"),
        ("--pace", range(1, 601), 10, "seconds that a roll takes"),
    ):
        about = f"{about} (default: {default})"
        play.add_argument(flag, type=_whole(allowed), default=default, metavar="N", help=about)
    play.add_argument(
        "--set",
        type=_option,
        action="append",
        default=[],
        metavar="OPTION=VALUE",
        help="play with an option, such as roll_slides=on",
    )
    play.add_argument("--heat-map", type=Path, metavar="PNG", help="draw the landings by space")
    play.add_argument("--json", action="store_true", help="print the figures as JSON")

    poses = commands.add_parser("poses", help="check a list of poses")
    acts = poses.add_subparsers(required=True, metavar="COMMAND")
    _add(acts, "check", "name every fault in a list of poses, with its line", POSES, _check_poses)
