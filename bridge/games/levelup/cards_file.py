"""A venue's cards file, and the options that go with it into a setup."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

from bridge.games.game import Fault, Faults, FileKind, Option, Value
from bridge.games.levelup.names import fold
from bridge.games.levelup.rules import Setup
from bridge.games.levelup.rules.cards import CARDS
from bridge.games.levelup.rules.state import CHARACTERS
from bridge.games.textfile import load_toml

NAME_BYTES = 24
MAX_OF_A_CARD = 12
MAX_CHARACTERS_IN_FILE = 20_000

_SHIPPED = files(__package__).joinpath("cards.toml").read_text(encoding="utf-8")
STANDARD = tomllib.loads(_SHIPPED)

CARDS_FILE = FileKind(
    "cards",
    "Characters and cards",
    "TOML: the names of the 13 characters and of the cards, and how many there are of each card.",
    {"classic": _SHIPPED},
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

_PLAIN = str.maketrans(
    {"\ufeff": None, "\u200b": None, "\x00": None, "\x1a": None, "\xa0": " ", "\u3000": " "}
)
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_JOINERS = str.maketrans("", "", "\u200c\u200d")
"""Unprintable alone, but part of Persian words and of emoji."""
_CARD_KEYS = {fold(card): card for card in CARDS}


def configure(options: Mapping[str, Value], texts: Mapping[str, str]) -> Setup:
    text = re.sub(r"\r+\n?", "\n", texts.get("cards", "")).translate(_PLAIN)
    # Text copied from a chat may still have its code fence.
    text = re.sub(r"(?m)^```\w* *$", "", text)
    return make_setup(options, _parse(text), text)


def make_setup(options: Mapping[str, Value], file: Mapping[str, Any], text: str = "") -> Setup:
    """`text` is only for finding the lines of faults."""
    reader = _Reader(text)
    parts = dict(reader.entries(file, {part: part for part in STANDARD}, "", "part of this file"))
    setup = Setup(
        reader.characters(parts.get("characters", STANDARD["characters"])),
        reader.names(parts.get("names", {})),
        reader.counts(parts.get("counts", {})),
        str(options["power_ups"]),
        int(options["answer_seconds"]),
    )
    if reader.faults:
        raise Faults(sorted(reader.faults))
    return setup


def _parse(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS_IN_FILE:
        raise Faults([Fault(0, f"a cards file has {MAX_CHARACTERS_IN_FILE:,} characters at most")])
    # Curly quotes are kept where they are part of a name, so the text as typed goes first.
    for attempt in (text, text.translate(_STRAIGHT_QUOTES)):
        try:
            return load_toml(attempt)
        except ValueError as error:
            problem = str(error)
    line = re.search(r"at line (\d+)", problem)
    cause = problem.partition(" (at ")[0].lower()
    hint = "names go in quotes, with commas between those of a list; each entry is given once"
    raise Faults([Fault(int(line[1]) if line else 0, f"can't read this ({cause}): {hint}")])


class _Reader:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.faults: list[Fault] = []

    def key_line(self, part: str, key: str = "") -> int:
        """The line of a part, or of a key in it. 0 if it can't be told."""
        found = 0
        for wanted in filter(None, (part, key)):
            for number, line in enumerate(self.lines[found:], found + 1):
                if fold(re.split("[=#]", line)[0]) in (fold(wanted), fold(part + wanted)):
                    found = number
                    break
        return found

    def fault(self, part: str, key: str, message: str) -> None:
        self.faults.append(Fault(self.key_line(part, key), message))

    def entries(
        self, table: object, known: Mapping[str, str], part: str, what: str
    ) -> Iterator[tuple[str, Any]]:
        if not isinstance(table, Mapping):
            self.fault(part, "", f"write [{part}] on a line of its own, then a line for each card")
            return
        seen = set()
        for key, value in table.items():
            meant = known.get(fold(key))
            if meant is None and fold(key) == "characters":
                self.fault(part, key, f"characters must come above [{part}]")
            elif meant is None:
                self.fault(
                    part, key, f"{key!r} is no {what}; there are {', '.join(known.values())}"
                )
            elif meant in seen:
                self.fault(part, key, f"{meant} is given twice")
            else:
                seen.add(meant)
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
        line = self.key_line("characters")
        for name in given:
            line = self._name_line(str(name), line, repeat=fold(str(name)) in taken)
            if problem := _name_problem(name, taken):
                self.faults.append(Fault(line, problem))
            taken.add(fold(str(name)))
        return tuple(_tidy(str(name)) for name in given)

    def _name_line(self, name: str, start: int, repeat: bool) -> int:
        quoted = re.compile(f"[\"'“„‘]{re.escape(name)}[\"'”“’]")
        hits = [n for n, line in enumerate(self.lines, 1) if n >= start and quoted.search(line)]
        return hits[-1 if repeat else 0] if hits else start

    def names(self, table: object) -> dict[str, str]:
        given = dict(self.entries(table, _CARD_KEYS, "names", "card"))
        names = {card: name for card, name in STANDARD["names"].items() if card not in given}
        for card, name in given.items():
            # Players can type a card's key too, so no card may be named as another's.
            keys = [other for other in CARDS if other != card]
            if problem := _name_problem(name, set(map(fold, [*names.values(), *keys]))):
                self.fault("names", card, problem)
            names[card] = _tidy(str(name))
        return {card: names[card] for card in CARDS}

    def counts(self, table: object) -> dict[str, int]:
        counts = dict(STANDARD["counts"])
        for card, count in self.entries(table, _CARD_KEYS, "counts", "card"):
            whole = re.fullmatch(r"\s*(\d{1,2})(?:[.,]0{1,2})?\s*", str(count))
            if whole and int(whole[1]) <= MAX_OF_A_CARD:
                counts[card] = int(whole[1])
            else:
                allowed = f"a whole number from 0 to {MAX_OF_A_CARD}"
                self.fault("counts", card, f"{card} takes {allowed}, not {count!r}")
        return counts


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _name_problem(given: object, taken: set[str]) -> str:
    if not isinstance(given, str):
        return f"a name goes in quotes, and {given!r} doesn't"
    name = _tidy(given)
    problems = {
        "needs a letter or a digit": not fold(name),
        f"is too long for a button ({NAME_BYTES} bytes)": len(name.encode()) > NAME_BYTES,
        "can't have a comma": "," in name,
        "has a character that can't be shown": not name.translate(_JOINERS).isprintable(),
        "is too like another name": fold(name) in taken,
    }
    return next((f"{name!r} {problem}" for problem, found in problems.items() if found), "")
