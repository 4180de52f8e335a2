"""Every word that a picture or its alt text adds to what it was given."""

from dataclasses import dataclass, fields
from functools import cache
from gettext import c2py
from string import Formatter

_chooser = cache(c2py)


@dataclass(frozen=True, slots=True)
class Plural:
    """A phrase's forms, and the gettext expression that picks one for its `{count}`."""

    forms: tuple[str, ...]
    rule: str = "(n != 1)"

    def format(self, count: int, **facts: object) -> str:
        form = self.forms[min(_chooser(self.rule)(count), len(self.forms) - 1)]
        return form.format(count=count, **facts)


@dataclass(frozen=True, slots=True)
class Words:
    """English unless replaced. A phrase may use the facts that its English has, in any order."""

    # The track.
    start: str = "START"
    pipe: str = "PAST 100?  BACK TO {space}"
    all_hearts: str = "ALL"
    aim: str = "The first to land exactly on 100 wins."
    ladders: str = "LADDERS"
    slides: str = "SLIDES"
    route: str = "{start} to {end}"
    no_routes: str = "none"
    more_routes: str = "{count} more"
    # Standings and score sheets.
    standings: str = "STANDINGS"
    top: str = "TOP {count}"
    space: str = "space"
    points: str = "points"
    total: str = "Total"
    no_players: str = "No players yet"
    nameless: str = "A player"
    winner: str = "Winner"
    to_play: str = "To play"
    # The staircase.
    level: str = "LEVEL"
    blocked: str = "blocked"
    face_down_blocks: str = "Face-down blocks"
    free_spot: str = "Free spot"
    blocked_spot: str = "Blocked spot"
    nobody_out: str = "Nobody is out"
    to_place: str = "TO PLACE"
    out: str = "OUT"
    # The card and the heat map.
    banner: str = "WINNER"
    serial: str = "No. {serial}"
    busiest: str = "Busiest spaces"
    top_ten: str = "TOP TEN"
    # Alt text.
    alt_sentence: str = "{text}."
    alt_comma: str = ", "
    alt_pair: str = "{label}: {value}"
    alt_aside: str = "{text} ({aside})"
    alt_at_venue: str = "{text} at {venue}"
    alt_board: str = "Game board"
    alt_stairs: str = "Staircase"
    alt_sheet: str = "Score sheet"
    alt_card: str = "Winner's card for {name}"
    alt_winner: str = "winner"
    alt_to_play: str = "to play"
    alt_on_space: str | Plural = Plural(
        ("{name} is on {space} with {count} heart", "{name} is on {space} with {count} hearts")
    )
    alt_at_start: str | Plural = Plural(
        ("{name} is at the start with {count} heart", "{name} is at the start with {count} hearts")
    )
    alt_score: str | Plural = Plural(("{name} has {count} point", "{name} has {count} points"))
    alt_level: str = "Level {level}: {things}"
    alt_empty: str = "empty"
    alt_face_down: str | Plural = Plural(("{count} face-down block", "{count} face-down blocks"))
    alt_blocked: str | Plural = Plural(("{count} blocked spot", "{count} blocked spots"))
    alt_to_place: str = "To place: {names}"
    alt_out: str = "Out: {names}"
    alt_figure: str = "{value} {label}"
    alt_serial: str = "Serial {serial}"

    def __post_init__(self) -> None:
        for field in fields(self):
            given = getattr(self, field.name)
            if given is not field.default and (odd := _facts(given) - _facts(field.default)):
                raise ValueError(f"the phrase {field.name} has no fact {{{min(odd)}}}")


def _facts(phrase: object) -> set[str]:
    forms = phrase.forms if isinstance(phrase, Plural) else (str(phrase),)
    return {fact for form in forms for _, fact, _, _ in Formatter().parse(form) if fact is not None}


ENGLISH = Words()
