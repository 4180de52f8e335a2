"""The evening's standings, in chat and on the card."""

import pytest

from board_art import alt_text
from bridge.games.show import Feat
from bridge.tables.evening import Result, Standings, points_for
from bridge.tables.people import Person
from bridge.web.public.posting import read_card
from tests.desk import ANN, BOB, CYD, RUNNER
from tests.rounds.party import open_party


def points(party):
    return {tally.who.name: tally.points for tally in party.table.evening.standings.tallies}


async def card_of(party, game=None):
    return await read_card(party.switchboard.db, game or party.table.evening.standings.games[-1])


async def play_again(party):
    await party.do(RUNNER, "gr start")
    await party.finish()


@pytest.mark.parametrize(
    ("scores", "winners", "due"),
    [
        ([100, 80, 60, 40, 20], [0], [5, 3, 2, 1, 1]),
        ([100, 50, 50, 40], [0], [5, 3, 3, 1]),
        ([40, 40, 30], [0, 1], [5, 5, 2]),
        ([40, 40, 30], [1], [3, 5, 2]),
    ],
)
def test_points_go_by_place(scores, winners, due):
    assert [points_for(n, dict(enumerate(scores)), winners) for n in range(len(due))] == due


def test_an_award_adds_up_or_takes_the_best_and_needs_a_figure():
    def results(*figures):
        return [
            Result("1", Person(name, name), 1, False, (Feat("sum", n, True), Feat("best", n)))
            for name, n in zip("abcd", figures, strict=True)
        ]

    assert Standings().plus("g", results(1, 0, 0, 0), 0).awards() == []
    assert Standings().plus("g", results(2, 2, 2, 2), 0).awards()[0].holders == [1, 2, 3]
    evening = Standings().plus("g", results(3, 5, 0, 0), 0).plus("h", results(3, 0, 5, 0), 0)
    assert evening.awards() == [("sum", 6, [0]), ("best", 5, [1, 2])]


async def test_two_games_add_up_are_said_and_survive_a_restart(game):
    async with open_party([ANN, BOB, CYD], started=True, game=game) as party:
        await party.finish()
        first = points(party)
        assert first[party.match.names.name(party.match.winners[0])] == 5
        await party.restart()
        await play_again(party)
        both = points(party)
        assert all(both[name] - first[name] in (1, 2, 3, 5) for name in ("Ann", "Bob", "Cyd"))
        line = next(line for line in party.public if "The evening after 2 games" in line)
        card = await card_of(party)
        for placing in card.placings:
            name = placing.name.display
            assert placing.points == f"{both[name]} points"
            assert f"{placing.rank}. {name} ({placing.points}" in line
        assert bool(card.awards) is (game == "levelup")  # Nobody has moved in Mario SNL.


async def test_an_undone_win_is_taken_back_after_a_restart_too():
    async with open_party(started=True) as party:
        await party.finish()
        first = points(party)
        await play_again(party)
        await party.restart()
        await party.do(RUNNER, "gr undo")
        assert points(party) == first and await card_of(party, party.match.id) is None
        await party.do(RUNNER, "gr skip")
        assert len(party.table.evening.standings.games) == 2
        assert sum(tally.wins for tally in party.table.evening.standings.tallies) == 2


async def test_the_forgotten_leave_every_card_and_the_unnamed_only_later_ones():
    async with open_party(started=True) as party:
        await party.finish()
        first = party.match.id
        await play_again(party)
        before = await card_of(party)
        other = await party.another()
        await other.do(ANN, "unnamed")
        await other.do(BOB, "forget me")
        await party.settle()
        card = await card_of(party)
        assert [p.points for p in card.placings] == [p.points for p in before.placings]
        for text in alt_text(card), alt_text(await card_of(party, first)):
            assert "Guest 1" in text and "Cyd" in text and "Ann" in text and "Bob" not in text
        await party.do(RUNNER, "gr evening say")
        assert "Guest 1" in party.public[-1] and "Bob" not in party.public[-1]
        stored = await party.switchboard.db.fetch(
            "SELECT snapshot FROM boards UNION ALL SELECT standings FROM evenings"
        )
        assert "Bob" not in str(stored) and BOB.key not in str(stored)
        await party.do(ANN, "leave")
        await play_again(party)
        text = alt_text(await card_of(party))
        assert "Guest 2" in text and "Ann" not in text
        assert "Ann" in alt_text(await card_of(party, first))


async def test_a_long_break_or_the_gamerunner_starts_a_new_evening():
    async with open_party(started=True) as party:
        await party.finish()
        party.clock.time += 5 * 3600
        await play_again(party)
        assert party.table.evening.standings.games == [party.match.id]
        await party.do(RUNNER, "gr evening")
        await party.press(RUNNER, "New evening", "Yes, clear")
        await party.do(RUNNER, "gr undo")
        assert party.table.evening.standings.games == []
