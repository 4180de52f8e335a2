"""Nobody holds a live secret of another's, whatever a gamerunner does at a real table."""

import re
from collections import defaultdict
from itertools import combinations
from random import Random

import pytest

from bridge.commands import runner
from bridge.games.levelup.rules import decks
from bridge.games.levelup.show import describe
from bridge.games.rules import is_bot
from bridge.scenario import direct, file
from bridge.scenario.export import export
from bridge.sim.plain import Visitor
from bridge.tables.match import read_move, read_state
from tests.desk import ANN, BOB, CYD, DEE, RUNNER, open_desk

PEOPLE = [ANN, BOB, CYD, DEE, RUNNER]
LINEUPS = list(combinations(range(13), 6))
UPHEAVALS = ["start", "again", "end", "hand NAME", "ban NAME", "ban NAME"]


@pytest.fixture
def no_coincidences(monkeypatch):
    """Each die of a match gives a Line Up of its own, so the same one twice is the same die."""

    def new_lineup(players, dice):
        dice.roll(2)
        return list(LINEUPS[dice.rolled * 701 % len(LINEUPS)])

    monkeypatch.setattr(decks, "new_lineup", new_lineup)


class Knowledge:
    """The Line Ups and cards that have been said to each person, or shown in their dialogs."""

    def __init__(self, desk):
        self.desk, self.read, self.match_id = desk, 0, None

    def check(self):
        desk, match = self.desk, self.desk.match
        texts = [*desk.chat[self.read :], *((key, menu.text) for key, menu in desk.menus.items())]
        self.read = len(desk.chat)
        desk.menus.clear()
        if match is None:
            return
        if match.id != self.match_id:
            self.match_id, self.seen, self.cards = match.id, defaultdict(set), Cards(desk)
        self.cards.follow()
        for key, text in texts:
            assert match.winners or match.stored.revealed or match.record.seed not in text
            for listed in re.findall(r"Line Up: (.*)", text):
                self.seen[key].add(_characters(match.setup.characters, listed))
            if hand := re.search(r"Your hand: [^.]*\.", text):
                self.seen[key] |= self.cards.behind(hand[0], match.seat_of(key))
        assert not self.seen[""]
        for player, cards in zip(match.state.players, self.cards.live(), strict=True):
            holder = match.person(player.held_for if is_bot(player.seat) else player.seat)
            own = {holder.avatar} if holder else set()
            knowers = self._knowers({tuple(player.lineup)})
            assert knowers <= own if is_bot(player.seat) else knowers == own
            assert self._knowers(cards) <= own

    def _knowers(self, secrets):
        return {key for key, seen in self.seen.items() if seen & secrets}


class Cards:
    """Tells one card from another of its name, by when it was drawn or dealt.

    The same card at the same draw, with no die rolled in between, is the one that an undo put back.
    """

    def __init__(self, desk):
        self.desk, self.after, self.told = desk, {}, {}

    def follow(self):
        match, stage = self.desk.match, self.desk.context.stage()
        draws, places = 0, defaultdict(frozenset)
        for row in match.log:
            if row.number not in self.after:
                move, players = read_move(row), read_state(match.game, row).players
                seats, places = [player.seat for player in players], places.copy()
                for event in move.events:
                    if event.kind == "got":
                        draws += 1
                        places[seats.index(event.to)] |= {(move.rolled, draws, event.facts["card"])}
                    elif event.kind == "redealt":
                        place = seats.index(event.seat)
                        hand = players[place].hand
                        places[place] = frozenset((move.rolled, -1, card) for card in hand)
                for place, player in enumerate(players):
                    places[place] = frozenset(c for c in places[place] if c[2] in player.hand)
                    self.told[describe.hand(stage, player.hand), player.seat] = places[place]
                self.after[row.number] = draws, places
            draws, places = self.after[row.number]

    def live(self):
        _, places = self.after[self.desk.match.log[-1].number]
        return [places[place] for place in range(len(self.desk.match.order))]

    def behind(self, text, seat):
        """The cards that this text lists. It must be a hand that the seat has held."""
        return self.told[text, seat]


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


def _command(desk, chance, upheavals):
    table, match, pick = desk.board.table, desk.match, chance.random()
    name = chance.choice(PEOPLE).name
    if not table.running:
        return chance.choice([(RUNNER, "gr start"), (chance.choice(PEOPLE), "join")])
    if upheavals and pick > 0.97:
        return RUNNER, f"gr {chance.choice(UPHEAVALS)}".replace("NAME", name)
    if upheavals and pick > 0.94:
        return RUNNER, f"gr unban {name}"
    if table.paused and pick < 0.8:
        return chance.choice([(RUNNER, "resume"), (chance.choice(PEOPLE), "join")])
    if pick < 0.14:
        return chance.choice(PEOPLE), chance.choice(["join", "join", "leave", "where", "menu"])
    if pick < 0.2:
        return RUNNER, chance.choice([f"gr remove {name}", *[f"gr allow {name}"] * 2])
    has_drawn = any(event.kind == "got" for event in read_move(match.log[-1]).events)
    if has_drawn and pick < 0.6:
        return RUNNER, "gr undo"
    if match.question.kind == "open" and match.state.mover.seat in match.state.peeked:
        return RUNNER, "gr skip"  # So that the card which they saw is left for another.
    is_fresh_deal = match.question.kind == "place" and match.state.levels.count(-2) == 13
    if pick < (0.6 if is_fresh_deal else 0.28):
        return RUNNER, "gr undo"
    if pick < 0.35:
        rare = {line.split()[0] for line in UPHEAVALS}
        word = chance.choice(sorted({*runner.COMMANDS, *match.game.show.runner_words} - rare))
        return RUNNER, f"gr {word} {chance.choice(['', name, f'{name} 1', f'{name} away'])}"
    seat = chance.choice(match.question.seats)
    if is_bot(seat) or table.paused:
        return RUNNER, "gr skip"
    own = match.rules.bot(match.setup, match.view(seat), seat, chance)
    line = match.game.show.spell(desk.context.stage(seat), own)
    return Visitor.named(match.names.name(seat)), "yes" if line == "no" else line


async def meddle(desk, seed, check, *, upheavals=False):
    chance = Random(seed)
    await desk.start(*PEOPLE[: 2 + seed % 3], seed=f"<{seed}>")
    for step in range(300):
        desk.board.table.next.choose_seed(f"<{seed} {step}>")
        desk.clock.time += 2
        await desk.settle()
        check()
        if not (upheavals or desk.board.table.running):
            break
        await desk.do(*_command(desk, chance, upheavals))
        check()


@pytest.mark.parametrize("seed", range(8))
async def test_nobody_ever_knows_anothers_line_up_or_cards(seed, no_coincidences):
    async with open_desk(game="levelup") as desk:
        await meddle(desk, seed, Knowledge(desk).check, upheavals=seed >= 5)


@pytest.mark.parametrize("seed", range(2))
async def test_such_a_game_still_exports_and_verifies(seed):
    async with open_desk(game="levelup") as desk:
        await meddle(desk, seed, lambda: None)
        history = await desk.history()
    scenario = export(history)
    assert "after an undo: seen" in scenario
    assert direct.play(file.parse(scenario)).unmet() == []
    assert history.proof().faults(history.record.seal) == []
