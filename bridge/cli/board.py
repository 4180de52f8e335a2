"""`board check`, `board draw` and `board balance`, for a venue's own board."""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from tqdm import tqdm

import board_art
from bridge.cli.files import Source, add_command, count
from bridge.games.game import Faults
from bridge.games.look import PLAIN
from bridge.games.snl import GAME, balance
from bridge.games.snl.files import BOARD
from bridge.games.snl.files.board import read_board
from bridge.games.snl.options import options_from
from bridge.games.snl.rules.setup import ADULT_THEME, CLOTHES, Board, Setup
from bridge.games.snl.show import house
from bridge.games.snl.show.scenes import TITLE, track
from bridge.text.wording import DEFAULT_THEME, wording

_HOPELESS_AFTER = 20
"""Unfinished games, after which `balance` stops."""


def _check_board(source: Source, args: argparse.Namespace) -> None:
    board = read_board(source.text)
    print(f"{board.name or 'The board'} has {source.verdict}.")
    things = board.things()
    for kind in sorted({kind for _, kind in things}):
        spaces = [
            f"{space} to {board.targets[space]}" if board.effects[kind].has_target else str(space)
            for space, other in things
            if other == kind
        ]
        called = house.title(kind) if kind in board.own else ""
        print(f"  {called or count(len(spaces), kind.replace('_', ' '))}: {', '.join(spaces)}")
    for space, label in board.labels.items():
        print(f"  label on {space}: {label}")
    for line in _house_rules(board):
        print(f"  {line}")


def _house_rules(board: Board) -> Iterator[str]:
    say = wording(theme=ADULT_THEME)
    if board.clothes != CLOTHES:
        yield f"clothing at the start: {board.clothes}"
    if board.prizes:
        yield f"in the box: {', '.join(board.prizes)}"
    for name, effect in board.own.items():
        said = f'; says "{effect.say}"' if effect.say else ""
        yield f"effect {house.legend(board, name, say)}{said}"
    for name, cards in board.decks.items():
        yield f"deck {name}: {count(len(cards), 'card')}"
    if board != board.themed(DEFAULT_THEME):
        yield 'cards and say lines appear only in the classic theme, as words is not "gentle"'


def _draw(source: Source, args: argparse.Namespace) -> None:
    board = read_board(source.text)
    scene = board_art.TrackScene(
        track(board, wording(theme=args.theme)), title=TITLE, venue=board.name
    )
    picture = board_art.png(PLAIN.dress(scene, args.theme, TITLE), args.size)
    args.out.parent.mkdir(parents=True, exist_ok=True)
    args.out.write_bytes(picture)
    print(f"Wrote {args.out}")


def _figures(board: Board, tally: balance.Tally, args: argparse.Namespace) -> dict[str, Any]:
    rolls, games = sorted(tally.rolls), len(tally.rolls)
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
        "mean_minutes": round(tally.minutes(args.pace), 1),
        "seconds_a_roll": args.pace,
        "seconds_a_question": balance.QUESTION_SECONDS,
        "mean_clothing_lost": round(tally.clothing_lost / games, 2),
        "mean_left_with_none": round(tally.left_with_none / games, 2),
        "mean_poses": round(tally.poses / games, 2),
        "mean_refusals": round(tally.refusals / games, 2),
        "mean_cards": round(tally.cards / games, 2),
        "busiest_spaces": [
            {"space": space, "landings": round(n / games, 2)} for space, n in busiest.most_common(5)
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


def _balance(source: Source, args: argparse.Namespace) -> None:
    board = read_board(source.text)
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
        if board.has_cards:
            print(f"Cards     {figures['mean_cards']:.1f} dealt a game.")
    if tally.unfinished:
        limit = f"{tally.unfinished} of the games had no winner after {balance.GIVE_UP_AFTER} rolls"
        print(f"{limit}, so real games are longer still.", file=sys.stderr)
    if args.heat_map:
        counts = {space: n / figures["games"] for space, n in tally.landings.items()}
        caption = f"Landings a game, over {figures['games']:,} games of {args.players} players"
        args.heat_map.parent.mkdir(parents=True, exist_ok=True)
        board_art.heat_map(track(board, wording()), counts, caption).save(args.heat_map, "PNG")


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


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    board = commands.add_parser("board", help="check, draw or balance a Mario SNL board")
    acts = board.add_subparsers(required=True, metavar="COMMAND")
    add_command(acts, "check", "name every fault in a board, with its line", BOARD, _check_board)

    draw = add_command(acts, "draw", "draw a board", BOARD, _draw)
    draw.add_argument("--out", type=Path, required=True, metavar="PNG")
    sizes = [size.value for size in board_art.Size]
    draw.add_argument("--size", choices=sizes, default=board_art.Size.SQUARE.value)
    draw.add_argument("--theme", choices=GAME.themes, default=GAME.themes[0])

    play = add_command(acts, "balance", "play a board many times and report on it", BOARD, _balance)
    for flag, allowed, default, about in (
        ("--players", GAME.players, 6, "players in each game"),
        ("--games", range(1, 1_000_001), 2000, "games to play"),
        ("--seed", range(2**63), 0, "the same seed gives the same figures"),
        ("--pace", range(1, 601), balance.ROLL_SECONDS, "seconds that a roll takes"),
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
