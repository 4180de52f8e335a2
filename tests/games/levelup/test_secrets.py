"""Rule 17."""

from random import Random

import pytest

from bridge.games.levelup.rules.cards import BLOCKS, KEPT_BLOCKS, POWER_UPS
from bridge.games.rules import Refused
from tests.games.levelup.playing import RULES, SHOW, Table, wild_game


def seen(table, seat):
    """All that one viewer can be sent. "" is the public."""
    stage = table.stage(seat)
    events = [event for event in table.events if not event.to]
    return (
        stage.view,
        events,
        RULES.question(table.setup, stage.view),
        [line for line in table.lines(referee=True) if line.to in ("", seat)],
        [SHOW.prompt(stage, seat), SHOW.menu(stage, seat), SHOW.whereabouts(stage, seat)],
        [SHOW.headline(stage), SHOW.effects(stage), SHOW.standings(stage)],
        [SHOW.pieces(stage), SHOW.scene(stage, events), SHOW.sheet(stage)],
    )


@pytest.mark.parametrize("seed", range(4))
def test_changing_one_players_secrets_changes_nothing_for_others(seed):
    chance = Random(seed)
    for table in wild_game(seed):
        other = table.copy()
        state = other.state
        place = chance.randrange(len(state.players))
        player = state.players[place]
        player.lineup = sorted(chance.sample(range(13), 6))
        player.hand = chance.choices(KEPT_BLOCKS + POWER_UPS, k=chance.randrange(4))
        if player.vote and state.phase == "vote" and place != state.face_up:
            player.vote = chance.choice(["yes", "no", "thwomp"])
        state.blocks = {at: chance.choices(BLOCKS, k=len(p)) for at, p in state.blocks.items()}
        chance.shuffle(state.deck)
        for seat in ("", chance.choice([seat for seat in table.seats if seat != player.seat])):
            assert seen(other, seat) == seen(table, seat)


@pytest.mark.parametrize("vote", ["no", "play thwomp"])
def test_every_secret_vote_looks_like_a_yes(vote):
    tables = [Table.at({5: ["Mario"]}, [[], ["thwomp"], []]) for _ in range(2)]
    for table, said in zip(tables, ["yes", vote], strict=True):
        table.say("1", "up Mario")
        table.say("2", said)
    for seat in ("", "1", "3"):
        assert seen(tables[0], seat) == seen(tables[1], seat)
    assert seen(tables[0], "2") != seen(tables[1], "2")


def test_a_kept_block_and_a_drawn_card_are_told_to_their_owner_alone():
    tables = [
        Table.at({1: ["Mario"]}, blocks={"2": [block]}, power_deck=[card])
        for block, card in (("coin", "thwomp"), ("green_shell", "goomba"))
    ]
    for table in tables:
        table.say("1", "up Mario")
        table.say("1", "open")
    for seat in ("", "2"):
        assert seen(tables[0], seat) == seen(tables[1], seat)
    told = [line.text for line in tables[0].lines() if line.to == "1"]
    assert "Your hand: Coin, Thwomp. Your Line Up: Mario (2), Luigi (out)" in told[-1]


def test_a_deal_tells_others_nothing():
    table = Table.start()
    public = " ".join(line.text for line in table.lines() if not line.to)
    assert not any(name in public for name in table.setup.characters)
    for player in table.state.players:
        (told,) = [line.text for line in table.lines() if line.to == player.seat]
        assert ", ".join(table.setup.characters[one] for one in player.lineup) in told


def test_nobody_else_learns_who_is_asked_for_a_bob_omb():
    tables = [
        Table.at({5: ["Mario"], 0: ["Toad"]}, hands)
        for hands in ([["bob_omb"], [], []], [[], [], ["bob_omb"]])
    ]
    for table in tables:
        for seat, said in (("1", "up Mario"), ("1", "yes"), ("2", "no"), ("3", "yes")):
            table.say(seat, said)
        with pytest.raises(Refused, match="not_asked"):
            table.say("2", "pass")
    assert [table.question.seats for table in tables] == [("1",), ("3",)]
    for _ in ("asked", "timed out"):
        for seat in ("", "2"):
            assert seen(tables[0], seat) == seen(tables[1], seat)
        for table in tables:
            table.do("", "timeout")
