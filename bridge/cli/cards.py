"""`cards check`, for a venue's own characters and cards."""

from __future__ import annotations

import argparse

from bridge.cli.files import Source, add_command
from bridge.games.game import read_options
from bridge.games.levelup import GAME
from bridge.games.levelup.cards_file import CARDS_FILE


def register(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("cards", help="check the characters and cards of Level Up!")
    acts = parser.add_subparsers(required=True, metavar="COMMAND")
    add_command(
        acts, "check", "name every fault in a cards file, with its line", CARDS_FILE, _check
    )


def _check(source: Source, args: argparse.Namespace) -> None:
    setup = GAME.setup(read_options(GAME.options, {}), {CARDS_FILE.name: source.text})
    print(f"The file has {source.verdict}.")
    print(f"  characters: {', '.join(setup.characters)}")
    for card, name in setup.card_names.items():
        print(f"  {setup.counts[card]} of {name} ({card})")
