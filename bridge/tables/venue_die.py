"""The venue's own die: finding which object it is, and playing a roll that was made with it."""

from bridge.games.rules import NO_SEAT, Command, Refused, Seat
from bridge.tables.die_watch import SEARCH_SECONDS, Search
from bridge.tables.people import AvatarKey
from bridge.tables.records import NamedDie
from bridge.tables.table import Outcome, Table

MAX_FOUND = 4
MAX_UNREAD = 2
"""Unreadable lines that the gamerunner hears of in one question."""


def search(table: Table, seeker: AvatarKey, now: float) -> None:
    table.die_watch.search = Search(seeker, now + SEARCH_SECONDS)


def note_found(table: Table, die: NamedDie) -> Search | None:
    """The search that this is news to, if any."""
    search = table.die_watch.search
    if search is None or die.key in search.found or len(search.found) >= MAX_FOUND:
        return None
    search.found[die.key] = die.name
    return search


def confirm(table: Table, key: str) -> NamedDie:
    """Only an object that rolled during the search can be named."""
    search = table.die_watch.search
    if search is None or key not in search.found:
        raise Refused("die_not_found")
    table.die_watch.search = None
    die = table.snapshot.die = NamedDie(key, search.found[key])
    return die


def drop(table: Table) -> None:
    table.snapshot.die = table.die_watch.search = None


def in_use(table: Table) -> bool:
    """Whether the match on the table still takes rolls, and from the venue's die."""
    match = table.match
    return bool(match and match.record.venue_dice and (table.running or match.question))


def roller(table: Table) -> Seat:
    """The person who is asked to roll, or NO_SEAT."""
    match, question = table.match, table.question
    if match and question and match.die and match.person(question.seats[0]):
        return question.seats[0]
    return NO_SEAT


def enter(table: Table, face: int, now: float) -> Outcome:
    """Play the roll of `roller`, with all that follows from it."""
    match = table.require_match()
    if not 1 <= face <= match.die:
        raise Refused("bad_face", sides=match.die)
    match.dice.entered = face
    try:
        return table.act(Command(roller(table), "roll"), now)
    finally:
        match.dice.entered = 0


def refer(table: Table) -> bool:
    """Leave a roll to the gamerunner, with a fresh clock. False if one was left already."""
    if table.die_watch.referred == table.asked:
        return False
    table.die_watch.referred = table.asked
    table.restart_clock()
    return True


def note_unread(table: Table) -> bool:
    """False once the gamerunner has heard enough of such lines."""
    question, count = table.die_watch.unread
    count = count + 1 if question == table.asked else 1
    table.die_watch.unread = table.asked, count
    return count <= MAX_UNREAD


def needs_reminder(table: Table, avatar: AvatarKey) -> bool:
    """Call for each typed roll. True once: when one whom the die has never named tries again."""
    watch = table.die_watch
    is_again, watch.typed = watch.typed == table.asked, table.asked
    if not is_again or avatar in watch.told:
        return False
    watch.told.add(avatar)
    return True
