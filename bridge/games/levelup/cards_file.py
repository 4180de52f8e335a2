"""A venue's cards file, and the options that go with it into a setup."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

from bridge.games.game import Fault, Faults, FileKind, Option, Value
from bridge.games.levelup.names import fold
from bridge.games.levelup.rules import Setup
from bridge.games.levelup.rules.cards import CARDS
from bridge.games.levelup.rules.state import CHARACTERS
from bridge.games.textfile import Document, Findings, load, number, read_toml, tidy

NAME_BYTES = 24
MAX_OF_A_CARD = 12
MAX_CHARACTERS_IN_FILE = 20_000

_SHIPPED = files(__package__).joinpath("cards.toml").read_text(encoding="utf-8")
STANDARD = tomllib.loads(_SHIPPED)


def _read(text: str, warnings: list[Fault] | None) -> Document:
    if len(text) > MAX_CHARACTERS_IN_FILE:
        raise Faults([Fault(0, f"a cards file has {MAX_CHARACTERS_IN_FILE:,} characters at most")])
    return read_toml(text)


CARDS_FILE = FileKind(
    "cards",
    "Characters and cards",
    "TOML: the names of the 13 characters and of the cards, and how many there are of each card.",
    {"classic": _SHIPPED},
    read=_read,
)
OPTIONS = (
    Option(
        "power_ups",
        "What draws a Power Up",
        "block",
        ("block", "star", "turn"),
        hint="How players get the cards that bend the rules.",
        words={"block": "Opening a block", "star": "Only a Super Star", "turn": "Every move"},
    ),
    Option(
        "answer_seconds",
        "Seconds to answer",
        30,
        range(10, 301),
        hint="How long a player has to move or to vote.",
    ),
)

_JOINERS = str.maketrans("", "", "\u200c\u200d")
"""Unprintable alone, but part of Persian words and of emoji."""
_CARD_KEYS = {fold(card): card for card in CARDS}


def configure(options: Mapping[str, Value], texts: Mapping[str, str]) -> Setup:
    """Raises Faults, with every fault and its line."""
    return _setup(options, load(_read, texts.get("cards", "")).content())


def make_setup(options: Mapping[str, Value], file: Mapping[str, Any]) -> Setup:
    """The setup from a scenario, which holds the same parts as a cards file. Raises Faults."""
    return _setup(options, Document(file))


def _setup(options: Mapping[str, Value], document: Document) -> Setup:
    reader, file = _Reader(document), document.data
    parts = dict(reader.entries(file, {part: part for part in STANDARD}, "", "part of this file"))
    setup = Setup(
        reader.characters(parts.get("characters", STANDARD["characters"])),
        reader.names(parts.get("names", {})),
        reader.counts(parts.get("counts", {})),
        str(options["power_ups"]),
        int(options["answer_seconds"]),
    )
    reader.findings.raise_faults()
    return setup


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.findings = Findings()
        self.typed: dict[tuple[str, str], str] = {}
        """How the file spells each key that we know, by its part and our spelling."""

    def fault(self, part: str, key: str | int, message: str) -> None:
        """Note a fault at a key or a list index of a part. Either may be empty."""
        if isinstance(key, str):
            key = self.typed.get((part, key), key)
        path = (self.typed.get(("", part), part), key) if part else (key,)
        self.findings.fault(self.document.line(*path), message)

    def entries(
        self, table: object, known: Mapping[str, str], part: str, what: str
    ) -> Iterator[tuple[str, Any]]:
        if not isinstance(table, Mapping):
            self.fault(part, "", f"write [{part}] on a line of its own, then a line for each card")
            return
        for key, value in table.items():
            meant = known.get(fold(key))
            if meant is None and fold(key) == "characters":
                self.fault(part, key, f"characters must come above [{part}]")
            elif meant is None:
                self.fault(
                    part, key, f"{key!r} is no {what}; there are {', '.join(known.values())}"
                )
            elif (part, meant) in self.typed:
                self.fault(part, key, f"{meant} is given twice")
            else:
                self.typed[part, meant] = key
                yield meant, value

    def characters(self, given: object) -> tuple[str, ...]:
        if isinstance(given, str):
            given = [name for name in re.split("[,\n]", given) if name.strip()]
        if not isinstance(given, list):
            self.fault("characters", "", 'write characters = ["First", "Second", ...]')
            return ()
        if len(given) != len(CHARACTERS):
            self.fault("characters", "", f"{len(CHARACTERS)} characters needed, not {len(given)}")
        taken: set[str] = set()
        for index, name in enumerate(given):
            if problem := _name_problem(name, taken):
                self.fault("characters", index, problem)
            taken.add(fold(str(name)))
        return tuple(tidy(str(name)) for name in given)

    def names(self, table: object) -> dict[str, str]:
        given = dict(self.entries(table, _CARD_KEYS, "names", "card"))
        names = {card: name for card, name in STANDARD["names"].items() if card not in given}
        for card, name in given.items():
            # Players can type a card's key too, so no card may be named as another's.
            keys = [other for other in CARDS if other != card]
            if problem := _name_problem(name, set(map(fold, [*names.values(), *keys]))):
                self.fault("names", card, problem)
            names[card] = tidy(str(name))
        return {card: names[card] for card in CARDS}

    def counts(self, table: object) -> dict[str, int]:
        counts = dict(STANDARD["counts"])
        for card, count in self.entries(table, _CARD_KEYS, "counts", "card"):
            whole = number(count)
            if whole is not None and 0 <= whole <= MAX_OF_A_CARD:
                counts[card] = whole
            else:
                allowed = f"a whole number from 0 to {MAX_OF_A_CARD}"
                self.fault("counts", card, f"{card} takes {allowed}, not {count!r}")
        return counts


def _name_problem(given: object, taken: set[str]) -> str:
    if not isinstance(given, str):
        return f"a name goes in quotes, and {given!r} doesn't"
    name = tidy(given)
    problems = {
        "needs a letter or a digit": not fold(name),
        f"is too long for a button ({NAME_BYTES} bytes)": len(name.encode()) > NAME_BYTES,
        "can't have a comma": "," in name,
        "has a character that can't be shown": not name.translate(_JOINERS).isprintable(),
        "is too like another name": fold(name) in taken,
    }
    return next((f"{name!r} {problem}" for problem, found in problems.items() if found), "")
