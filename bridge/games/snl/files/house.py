"""The house rules in a board's file: a venue's own kinds of space, box, cards and clothing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from difflib import get_close_matches
from typing import Any, get_args

from board_art.icons import GARMENTS
from board_art.scenes import HouseIcon, SpaceKind
from bridge.games.snl.rules.effects import EFFECTS, Effect, Who
from bridge.games.snl.rules.setup import CLOTHES, MAX_CLOTHES, Board
from bridge.games.textfile import Document, Findings, keyword, number, quoted, tidy

MAX_EFFECTS = 12
MAX_DECKS = 12
MAX_DECK = 100
MAX_CARDS = 300
LONGEST_NAME = 24
LONGEST_SAY = 120
CARD_BYTES = 300
"""So that a card fits in a dialog, whole."""

KEYS = ("words", "clothes", "box_table", "effects", "decks")
EFFECT_KEYS = ("who", "move", "clothes", "skips", "roll_again", "deck", "say", "icon")
NUMBERS = {"move": range(-99, 100), "clothes": range(-99, 100), "skips": range(1, 4)}
BOX_SIDES = (6, 12)
_DRAWN = dict.fromkeys((*get_args(HouseIcon), *get_args(SpaceKind)))
ICONS: tuple[str, ...] = tuple(icon for icon in _DRAWN if icon not in GARMENTS.values())
PRIZES = tuple(name for name in EFFECTS if name not in ("ladder", "slide", "box", "star"))
"""Those of ours that a box may hold."""

SPELLINGS = {
    **{form: name for name in EFFECTS for form in (name, f"{name}s", name.replace("_", ""))},
    **dict.fromkeys(("snake", "snakes", "chute", "chutes"), "slide"),
    **dict.fromkeys(("", "_", "plain", "normal", "empty", "none", "label", "labels"), ""),
    "boxes": "box",
}
"""Which of our effects a word means, or "" for a plain space."""

# Events and questions give their cause as an effect's name, or as one of these.
_CAUSES = (
    *("landed_on", "pipe", "bill", "rotation", "offer", "victory", "staying"),
    *("walk", "refusal", "return", "correction"),
)
TAKEN = frozenset((*SPELLINGS, *KEYS, *EFFECT_KEYS, *_CAUSES, "name"))
_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

Key = tuple[str | int, ...]


def hint(given: object, choices: Sequence[str]) -> str:
    if close := get_close_matches(keyword(given)[:40], choices, 1):
        return f"did you mean {close[0]}?"
    return f"there are {', '.join(choices)}" if choices else "there are none"


class _Reader:
    def __init__(self, document: Document, findings: Findings) -> None:
        self.document, self.findings = document, findings

    def fault(self, key: Key, message: str) -> None:
        self.findings.fault(self.document.line(*key), message, key)

    def warn(self, key: Key, message: str) -> None:
        self.findings.warn(self.document.line(*key), message, key)

    def entries(self, at: Key, table: Mapping[str, Any]) -> Iterator[tuple[str, Key, Any]]:
        """Each key as a keyword, with where it is and its value."""
        seen = set()
        for key, value in table.items():
            if (word := keyword(key)) in seen:
                self.fault((*at, key), f"{quoted(key)} is given twice")
            else:
                seen.add(word)
                yield word, (*at, key), value

    def named(self, at: Key, table: object, most: int, form: str) -> Iterator[tuple[str, Key, Any]]:
        """The venue's effects or decks, each by its name as written."""
        if not isinstance(table, Mapping):
            self.fault(at, f"write {form}")
        elif len(table) > most:
            self.fault(at, f"there are {len(table)} {keyword(at[0])}, and the most is {most}")
            self.findings.raise_faults()
        else:
            for _, key, value in self.entries(at, table):
                name = tidy(key[-1])
                if not 0 < len(name.strip("_ ")) <= len(name) <= LONGEST_NAME:
                    self.fault(key, f"a name has 1 to {LONGEST_NAME} characters: {quoted(name)}")
                yield name, key, value

    def choice(self, key: Key, given: object, choices: Sequence[str], what: str) -> str:
        found = next((choice for choice in choices if keyword(choice) == keyword(given)), "")
        if not found:
            self.fault(key, f"{quoted(given)} is no {what}; {hint(given, choices)}")
        return found

    def whole(self, key: Key, given: object, allowed: range) -> int:
        if (found := number(given)) is not None and found in allowed:
            return found
        span = f"a whole number from {allowed[0]} to {allowed[-1]}"
        self.fault(key, f"{keyword(key[-1])} must be {span}, not {quoted(given)}")
        return 0

    def decks(self, at: Key, table: object) -> dict[str, tuple[str, ...]]:
        form = '[decks] on a line of its own, then lines like truths = ["Why?", "When?"]'
        decks = {
            name: self.cards(key, name, cards)
            for name, key, cards in self.named(at, table, MAX_DECKS, form)
        }
        if (count := sum(map(len, decks.values()))) > MAX_CARDS:
            self.fault(at, f"there are {count} cards in all, and the most is {MAX_CARDS}")
        return decks

    def cards(self, at: Key, name: str, given: object) -> tuple[str, ...]:
        deck = f"the deck {quoted(name)}"
        if not isinstance(given, list) or not 0 < len(given) <= MAX_DECK:
            given_as = f", not {len(given)}" if isinstance(given, list) else ' in a list: ["Why?"]'
            self.fault(at, f"{deck} must have 1 to {MAX_DECK} cards{given_as}")
            return ()
        cards = tuple(tidy(card) if isinstance(card, str) else "" for card in given)
        for index, card in enumerate(cards):
            if not card:
                problem = "needs some text, in quotes"
            elif len(card.encode()) > CARD_BYTES:
                problem = f"is over {CARD_BYTES} plain letters, or {CARD_BYTES // 3} in Japanese"
            else:
                continue
            self.fault((*at, index), f"card {index + 1} of {deck} {problem}")
        return cards

    def effects(self, at: Key, table: object, decks: Sequence[str]) -> dict[str, Effect]:
        form = "[effects.curse] on a line of its own, then lines like move = -10"
        effects = {}
        for name, key, keys in self.named(at, table, MAX_EFFECTS, form):
            if keyword(name) in TAKEN:
                self.fault(key, f"the game uses the name {quoted(name)} itself; choose another")
            elif isinstance(keys, Mapping):
                effects[name] = self.effect(key, keys, decks)
            else:
                self.fault(key, f"write {form}")
        return _with_icons(effects)

    def effect(self, at: Key, table: Mapping[str, Any], decks: Sequence[str]) -> Effect:
        keys: dict[str, Any] = {}
        for word, key, value in self.entries(at, table):
            if word not in EFFECT_KEYS:
                misplaced = isinstance(value, list) or word in ("name", *KEYS)
                advice = "move it above the first [heading]" if misplaced else ""
                problem = f"{quoted(key[-1])} is no key of an effect"
                self.fault(key, f"{problem}; {advice or hint(word, EFFECT_KEYS)}")
            elif word in NUMBERS:
                keys[word] = self.whole(key, value, NUMBERS[word])
            elif word == "roll_again":
                keys[word] = _SWITCH.get(keyword(value), False)
                if keyword(value) not in _SWITCH:
                    self.fault(key, f"roll_again is true or false, not {quoted(value)}")
            elif word == "say":
                keys[word] = self.say(key, value)
            else:
                choices = {"who": get_args(Who), "deck": decks, "icon": ICONS}[word]
                what = "choice for who" if word == "who" else word
                if found := self.choice(key, value, choices, what):
                    keys[word] = found
        if not (set(map(keyword, table)) - {"who", "icon"}):
            self.warn(at, f"the effect {quoted(at[-1])} does nothing")
        return Effect(**keys)

    def say(self, key: Key, given: object) -> str:
        text = tidy(given)
        if not isinstance(given, str) or len(text) > LONGEST_SAY:
            self.fault(key, f"say takes a text in quotes, of up to {LONGEST_SAY} characters")
        elif other := re.search(r"\{(?!player\})[^{}]*\}", text):
            self.warn(key, f"{quoted(other[0])} is said as it stands; only {{player}} is filled in")
        return text

    def prizes(self, at: Key, given: object, own: Sequence[str]) -> tuple[str, ...]:
        if not isinstance(given, list) or len(given) not in BOX_SIDES:
            count = f", not {len(given)}" if isinstance(given, list) else ""
            self.fault(at, f"box_table must be a list of 6 or 12 effects{count}")
            return ()
        names = (SPELLINGS.get(keyword(name)) or name for name in given)
        return tuple(
            self.choice((*at, index), name, (*own, *PRIZES), "effect for a box") or "nothing"
            for index, name in enumerate(names)
        )


def _with_icons(effects: dict[str, Effect]) -> dict[str, Effect]:
    """One that names no icon gets one that no other has."""
    for name, effect in effects.items():
        if not effect.icon:
            used = {other.icon for other in effects.values()}
            wanted = ("cards", "speech", *ICONS) if effect.deck else ICONS
            effects[name] = replace(effect, icon=next(icon for icon in wanted if icon not in used))
    return effects


def read(document: Document, findings: Findings) -> Board:
    """A board with the document's house rules, and nothing yet on its spaces."""
    reader = _Reader(document, findings)
    ours = {key: value for key, value in document.data.items() if keyword(key) in KEYS}
    given = {word: (key, value) for word, key, value in reader.entries((), ours)}
    board = Board()
    if "decks" in given:
        board = replace(board, decks=reader.decks(*given["decks"]))
    if "effects" in given:
        board = replace(board, own=reader.effects(*given["effects"], list(board.decks)))
    if "box_table" in given:
        board = replace(board, prizes=reader.prizes(*given["box_table"], list(board.own)))
    if "clothes" in given:
        board = replace(board, clothes=reader.whole(*given["clothes"], range(1, MAX_CLOTHES + 1)))
    if "words" in given:
        words = reader.choice(*given["words"], ("gentle", "adult"), "choice for words")
        board = replace(board, gentle=words == "gentle")
    return board


def oversights(board: Board) -> Iterator[tuple[Key, str]]:
    """What a board has that will not play as its host may think."""
    if board.prizes and "box" not in board.kinds.values():
        yield ("box_table",), "the box's prizes are not used, as no space is a box"
    in_play, placed = board.own_in_play(), dict.fromkeys(kind for _, kind in board.things())
    for name, effect in board.own.items():
        alike = [k for k in placed if k != name and board.effects[k].icon == effect.icon]
        if name not in in_play:
            yield ("effects", name), f"the effect {quoted(name)} is on no space and in no box"
        elif alike and name in placed:
            yield ("effects", name, "icon"), f"{quoted(name)} has the icon of {quoted(alike[0])}"
    for deck in board.decks:
        if all(effect.deck != deck for effect in board.own.values()):
            yield ("decks", deck), f"no effect deals from the deck {quoted(deck)}"


def to_table(board: Board) -> dict[str, Any]:
    """What `read` reads. A key that is as if it were not given has a false value."""
    given = [field for field in fields(Effect) if field.name in EFFECT_KEYS]
    return {
        "words": board.gentle and "gentle",
        "clothes": board.clothes != CLOTHES and board.clothes,
        "box_table": list(board.prizes),
        "effects": {
            name: {f.name: value for f in given if (value := getattr(effect, f.name)) != f.default}
            for name, effect in board.own.items()
        },
        "decks": {name: list(cards) for name, cards in board.decks.items()},
    }
