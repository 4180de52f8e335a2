"""A typed name finds the right person, or asks; and a command that is nearly ours is answered."""

from urllib.parse import quote

import pytest

from bridge.commands.dispatch import COMMANDS, typed_words
from bridge.commands.request import NEAR_MISSES
from tests.desk import ANN, BOB, RUNNER, Visitor


class Avatar(Visitor):
    """One whose username is not their name."""

    @classmethod
    def called(cls, name, username):
        made = cls(Visitor.named(username).key, name)
        made.username = username
        return made

    @property
    def fields(self):
        return f"{self.key}|{quote(self.name, safe='')}|{self.username}"


PEOPLE = [
    Avatar.called(*names)
    for names in (
        ("✿ Kat ✿", "flower.one"),
        ("Mistress Noir", "katrina.voss"),
        ("Élise", "e.two"),
        ("D’Arcy", "d.three"),
        ("𝓢𝓽𝓮𝓵𝓵𝓪", "s.four"),
        ("ღ Luna ღ", "l.five"),
        ("♛ Mister Jay ♛", "m.six"),
        ("Bobcat", "rob.sample"),
        ("Kit", "cat.sample"),
        ("Anna Belle", "anna.one"),
        ("\N{GREEK CAPITAL LETTER ALPHA}nna Belle", "anna.two"),
    )
]


def gone(desk):
    return [who.username for who in PEOPLE if not desk.match.plays(who.key)]


@pytest.mark.parametrize(
    ("typed", "username"),
    [
        ("Kat", "flower.one"),
        ("Elise", "e.two"),
        ("D'Arcy", "d.three"),
        ("Stella", "s.four"),
        ("Luna", "l.five"),
        ("Mister Jay", "m.six"),
        ("Rob Sample", "rob.sample"),
        ("Kit (cat.sample)", "cat.sample"),
    ],
)
async def test_a_name_is_found_as_people_read_it(desk, typed, username):
    await desk.start(*PEOPLE)
    await desk.do(RUNNER, f"gr token {typed}")
    assert [desk.match.seats[s].username for s, n in desk.match.tokens.items() if n] == [username]
    await desk.do(RUNNER, f"gr remove {typed}")
    assert gone(desk) == [username]


async def test_a_tokens_number_works(desk):
    await desk.start(*PEOPLE)
    rows = desk.match.game.show.standings(desk.context.stage())
    [seat] = [row.seat for row in rows if row.number == 7]
    await desk.do(RUNNER, "gr remove 7")
    assert gone(desk) == [desk.match.seats[seat].username]


async def test_two_who_fit_are_offered_as_buttons_told_apart(desk):
    await desk.start(*PEOPLE)
    await desk.do(RUNNER, "gr move anna belle 42")
    menu = desk.menus[RUNNER.key]
    assert "(anna.one)" in menu.text and "(anna.two)" in menu.text
    [second] = [label for label in menu.actions if label.startswith("2 ")]
    desk.click(RUNNER, second)
    await desk.settle()
    assert desk.match.state.players[desk.match.seat_of(PEOPLE[-1].key)].space == 42


async def test_a_near_miss_is_answered_and_does_nothing(desk):
    await desk.start(ANN, BOB)
    known = COMMANDS.keys() | desk.match.game.show.words.keys()
    assert NEAR_MISSES.keys() <= typed_words(desk.board.table).keys()
    for word in NEAR_MISSES.keys() - known:
        await desk.do(ANN, word)
        assert desk.told(ANN)[-1].split("Try /")[1].split(",")[0] in known
    await desk.do(RUNNER, "skip")
    assert "Try /gr skip" in desk.told(RUNNER)[-1]
    assert await desk.verbs() == ["start"]
