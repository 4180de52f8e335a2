"""What holds after every command of games played at random."""

import tomllib
from collections import Counter
from copy import deepcopy
from random import Random

import pytest
import tomli_w
from pydantic import TypeAdapter

from bridge.games.levelup import GAME
from bridge.games.levelup.rules.answers import legal
from bridge.games.levelup.rules.cards import BLOCKS, CARDS, KEPT_BLOCKS, POWER_UPS
from bridge.games.rules import Command, Refused
from tests.games.levelup.playing import RULES, SHOW, Cast, Dice, Table, configure, wild_game

STATE, SETUP = TypeAdapter(RULES.state_type), TypeAdapter(RULES.setup_type)


@pytest.mark.parametrize("seed", range(48))
def test_a_game_ends_with_no_level_over_full_and_no_card_made_or_lost(seed):
    for table in wild_game(seed):
        state, counts = table.state, table.setup.counts
        for level, spots in {1: 4, 2: 4, 3: 4, 4: 4, 5: 4, 10: 1}.items():
            assert state.levels.count(level) + state.blocked.count(level) <= spots
        assert len({tuple(player.lineup) for player in state.players}) == len(state.players)
        assert all(len(set(player.lineup)) == 6 and player.no >= 0 for player in state.players)
        assert state.winners or state.halted or table.question.seats

        held = [card for player in state.players for card in player.hand]
        power_ups = Counter(c for c in held + state.deck + state.discards if c in POWER_UPS)
        assert power_ups == {card: counts[card] for card in POWER_UPS}

        face_down = [card for pile in state.blocks.values() for card in pile]
        in_play = Counter(card for card in held + face_down if card in BLOCKS)
        kinds = {event.kind for event in table.events}
        if kinds & {"round", "laid", "redealt"}:
            assert all(count <= counts[card] for card, count in in_play.items())
            dealt = in_play
        else:
            used = (e.facts["card"] for e in table.events if e.kind in ("opened", "played"))
            dealt.subtract(card for card in used if card in BLOCKS)
            assert in_play == dealt
        assert set(held) <= {*KEPT_BLOCKS, *POWER_UPS}
    assert set(state.winners) <= set(table.seats)
    assert all(player.score == sum(player.rounds) + player.coins for player in state.players)


@pytest.mark.parametrize("seed", range(4))
def test_a_game_saved_after_every_command_plays_the_same(seed):
    game = wild_game(seed)
    table = next(game)
    setup = SETUP.validate_json(SETUP.dump_json(table.setup))
    saved, dice = STATE.dump_json(table.state), deepcopy(table.dice)
    for _ in game:
        state = STATE.validate_json(saved)
        assert RULES.apply(setup, state, table.command, dice) == table.events
        assert state == table.state
        saved = STATE.dump_json(state)
        assert len(saved) < 2500


@pytest.mark.parametrize("seed", range(4))
def test_a_scenario_replays_a_game(seed):
    cards = '[names]\ngoomba = "Heckler"\n[counts]\nthwomp = 5' if seed % 2 else ""
    game = wild_game(seed, configure(cards, power_ups="turn", answer_seconds=20))
    table = next(game)
    names = {seat: Cast().name(seat) for seat in table.seats}
    file = tomllib.loads(tomli_w.dumps(GAME.scenarios.save(table.setup, table.state, names)))
    table.dice.rolled.clear()
    script = []
    for _ in game:
        script.append((table.command, SHOW.spell(table.stage(), table.command)))

    dice = Dice(99, table.dice.rolled)
    seats = {name: seat for seat, name in names.items()}
    replay = Table(*GAME.scenarios.load(file, seats, dice), dice)
    words = {*SHOW.words, *SHOW.runner_words}
    for command, typed in script:
        typed = typed.removeprefix("gr ")
        replay.apply(replay.read(command.seat, typed) if command.verb in words else command)
    assert (replay.setup, replay.state, dice.loaded) == (table.setup, table.state, [])


@pytest.mark.parametrize("seed", range(4))
def test_a_command_is_either_legal_or_refused_with_nothing_changed(seed):
    chance = Random(seed)
    words = [*map(str, range(-1, 14)), "b1", "", "²", "01", "Mario"]
    table_verbs = ["join", "leave", "remove", "allow", "away", "back", "resume", "set", "grant"]
    table_verbs += [*SHOW.runner_words, "seen"]
    for table in wild_game(seed):
        trial = table.copy()
        for _ in range(12):
            verb = chance.choice([*SHOW.words, *SHOW.words, "play", "play", *table_verbs])
            args = chance.choices(words, k=chance.choice((0, 0, 1, 1, 2, 3)))
            if verb == "play":
                held = [card for player in table.state.players for card in player.hand]
                args = [chance.choice([*held * 4, *CARDS, ""]), *args]
            command = Command(chance.choice([*table.seats, "", "8"]), verb, tuple(args))
            allowed = command in legal(table.stage(command.seat).view, command.seat)
            try:
                trial.apply(command)
            except Refused as refusal:
                assert not allowed
                assert (trial.state, trial.dice.rolled) == (table.state, [])
                said = SHOW.phrase(refusal.reason, refusal.facts, table.stage(command.seat))
                assert refusal.reason == "unknown" or said != SHOW.phrase("", {}, table.stage())
            else:
                assert allowed or verb in table_verbs
                trial = table.copy()
