"""Nobody holds a live secret of another's, whatever a gamerunner does at a real table."""

import re
from collections import defaultdict
from itertools import combinations
from random import Random

import pytest

from bridge.commands import runner
from bridge.games.levelup.rules import decks
from bridge.games.rules import is_bot
from bridge.scenario import direct, file
from bridge.scenario.export import export
from bridge.sim.plain import Visitor
from tests.desk import ANN, BOB, CYD, DEE, RUNNER, open_desk

PEOPLE = [ANN, BOB, CYD, DEE, RUNNER]
LINEUPS = list(combinations(range(13), 6))
ENDINGS = {"start", "again", "end", "hand", "ban"}
"""These would leave little game to test. Every other command is tried."""


@pytest.fixture
def no_coincidences(monkeypatch):
    """Each die of a match gives a Line Up of its own, so the same one twice is the same die."""

    def new_lineup(players, dice):
        dice.roll(2)
        return list(LINEUPS[dice.rolled * 701 % len(LINEUPS)])

    monkeypatch.setattr(decks, "new_lineup", new_lineup)


class Knowledge:
    """The Line Ups that have been said to each person, or shown in their dialogs."""

    def __init__(self, desk):
        self.desk, self.read, self.seen = desk, 0, defaultdict(set)

    def check(self):
        desk, match = self.desk, self.desk.match
        texts = [*desk.chat[self.read :], *((key, menu.text) for key, menu in desk.menus.items())]
        self.read = len(desk.chat)
        for key, text in texts:
            for listed in re.findall(r"Line Up: (.*)", text):
                self.seen[key].add(_characters(match.setup.characters, listed))
        assert not self.seen[""]
        for player in match.state.players:
            lineup = tuple(player.lineup)
            knowers = {key for key, seen in self.seen.items() if lineup in seen}
            holder = match.person(player.held_for if is_bot(player.seat) else player.seat)
            own = {holder.avatar} if holder else set()
            assert knowers <= own if is_bot(player.seat) else knowers == own


def _characters(roster, listed):
    """The first six names. "Bowser Jr." comes before "Bowser", so that it is tried first."""
    names = "|".join(map(re.escape, sorted(roster, reverse=True)))
    return tuple(roster.index(name) for name in re.findall(names, listed)[:6])


async def test_taking_a_removed_players_seat_shows_nothing_of_theirs(no_coincidences):
    async with open_desk(game="levelup") as desk:
        await desk.start(ANN, BOB, CYD)
        knowledge, bobs = Knowledge(desk), desk.match.state.player("2").lineup
        for who, command in [
            *((RUNNER, line) for line in ("gr remove Bob", "join", "where", "leave", "gr undo")),
            (BOB, "where"),
            (RUNNER, "gr remove Bob"),
            (DEE, "join"),
        ]:
            await desk.do(who, command)
            knowledge.check()
            assert tuple(bobs) not in knowledge.seen[RUNNER.key]
        assert knowledge.seen[RUNNER.key]


def _command(desk, chance):
    table, match, pick = desk.board.table, desk.match, chance.random()
    name = chance.choice(PEOPLE).name
    if table.paused and pick < 0.8:
        return chance.choice([(RUNNER, "resume"), (chance.choice(PEOPLE), "join")])
    if pick < 0.14:
        return chance.choice(PEOPLE), chance.choice(["join", "join", "leave", "where", "menu"])
    if pick < 0.2:
        return RUNNER, chance.choice([f"gr remove {name}", *[f"gr allow {name}"] * 2])
    is_fresh_deal = match.question.kind == "place" and match.state.levels.count(-2) == 13
    if pick < (0.6 if is_fresh_deal else 0.28):
        return RUNNER, "gr undo"
    if pick < 0.35:
        word = chance.choice(sorted({*runner.COMMANDS, *match.game.show.runner_words} - ENDINGS))
        return RUNNER, f"gr {word} {chance.choice(['', name, f'{name} 1', f'{name} away'])}"
    seat = chance.choice(match.question.seats)
    if is_bot(seat) or table.paused:
        return RUNNER, "gr skip"
    own = match.rules.bot(match.setup, match.view(seat), seat, chance)
    line = match.game.show.spell(desk.context.stage(seat), own)
    return Visitor.named(match.names.name(seat)), "yes" if line == "no" else line


async def meddle(desk, seed, check):
    chance = Random(seed)
    await desk.start(*PEOPLE[: 2 + seed % 3], seed=str(seed))
    for _ in range(300):
        desk.clock.time += 2
        await desk.settle()
        if not desk.board.table.running:
            break
        await desk.do(*_command(desk, chance))
        check()
    return await desk.history()


@pytest.mark.parametrize("seed", range(8))
async def test_nobody_ever_knows_anothers_line_up(seed, no_coincidences):
    async with open_desk(game="levelup") as desk:
        await meddle(desk, seed, Knowledge(desk).check)


@pytest.mark.parametrize("seed", range(2))
async def test_such_a_game_still_exports_and_verifies(seed):
    async with open_desk(game="levelup") as desk:
        history = await meddle(desk, seed, lambda: None)
    scenario = export(history)
    assert "after an undo: seen" in scenario
    assert direct.play(file.parse(scenario)).unmet() == []
    assert history.proof().faults(history.record.seal) == []
