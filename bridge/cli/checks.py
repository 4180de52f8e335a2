"""`cards check` and `poses check`, for a venue's own files."""

from __future__ import annotations

import argparse

from bridge.cli.files import Source, add_command, count
from bridge.games.game import read_options
from bridge.games.levelup import GAME
from bridge.games.levelup.cards_file import CARDS_FILE
from bridge.games.snl.files import POSES
from bridge.games.snl.files.poses import listing


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("cards", help="check the characters and cards of Level Up!")
    acts = parser.add_subparsers(required=True, metavar="COMMAND")
    add_command(
        acts, "check", "name every fault in a cards file, with its line", CARDS_FILE, _cards
    )
    parser = commands.add_parser("poses", help="check a list of poses")
    acts = parser.add_subparsers(required=True, metavar="COMMAND")
    add_command(acts, "check", "name every fault in a list of poses, with its line", POSES, _poses)


def _cards(source: Source, args: argparse.Namespace) -> None:
    setup = GAME.setup(read_options(GAME.options, {}), {CARDS_FILE.name: source.text})
    print(f"The file has {source.verdict}.")
    print(f"  characters: {', '.join(setup.characters)}")
    for card, name in setup.card_names.items():
        print(f"  {setup.counts[card]} of {name} ({card})")


def _poses(source: Source, args: argparse.Namespace) -> None:
    _, *poses = listing(source.text)
    print(f"The list has {count(len(poses), 'pose')} and {source.verdict}.")
    for name, kind, offered in poses:
        print(f"  {name} ({kind}): {offered}")
