"""Rule 17."""

from random import Random

import pytest

from bridge.games.game import Faults
from bridge.games.levelup.rules.cards import BLOCKS, KEPT_BLOCKS, POWER_UPS
from tests.games.levelup.playing import RULES, SHOW, Table, wild_game
from tests.games.levelup.test_tabletop import moments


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
        SHOW.tabletop(stage, seat),
        moments(table),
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


def voted_down(hands):
    table = Table.at({5: ["Mario"], 0: ["Toad"]}, hands)
    for seat, said in (("1", "up Mario"), ("1", "yes"), ("2", "no"), ("3", "yes")):
        table.say(seat, said)
    return table


def test_the_last_call_is_the_same_whether_or_not_anyone_holds_a_bob_omb():
    tables = [voted_down([[card], ["goomba"], ["one_up"]]) for card in ("bob_omb", "thwomp")]
    assert [table.question.seats for table in tables] == [("1", "3")] * 2
    for seat in ("1", "3", ""):
        for viewer in ("", "2", "3"):
            assert seen(tables[0], viewer) == seen(tables[1], viewer)
        for table in tables if seat else ():
            table.say(seat, "pass")
    assert tables[0].question[1:3] == ("move", ("2",))


def test_there_is_no_last_call_when_all_can_tell_that_nobody_holds_a_power_up():
    assert voted_down([["coin"], ["bob_omb"], []]).question.kind == "move"


def test_a_bob_omb_needs_no_other_answer_to_the_last_call():
    table = voted_down([["goomba"], [], ["bob_omb"]])
    table.say("3", "play bob_omb Bob")
    assert table.state.round == 2


@pytest.mark.parametrize("going", [("2", "leave"), ("", "remove", "2")])
def test_one_who_takes_anothers_seat_gets_cards_of_their_own(going):
    hands = set()
    for seed in range(8):
        table = Table.at(
            {5: ["Mario"]},
            [[], ["thwomp", "coin"], []],
            power_deck=["goomba", "one_up"],
        )
        table.dice.chance.seed(seed)
        table.say("1", "up Mario")
        table.say("2", "play thwomp")
        bobs = table.state.player("2").lineup
        table.do(*going)
        table.do("4", "join")
        dee = table.state.player("4")
        assert (dee.lineup != bobs, dee.vote, "4" in table.question.seats) == (True, "", True)
        assert [card in POWER_UPS for card in dee.hand] == [True, False]
        hands.add(tuple(dee.hand))
    assert len(hands) > 3


def test_a_card_seen_before_an_undo_comes_again_only_for_the_one_who_saw_it():
    def drawn(seed, mover):
        blocks = {"2": ["coin", "green_shell", "two_coins"]}
        table = Table.at({1: ["Mario"]}, blocks=blocks, power_deck=list(POWER_UPS))
        table.dice.chance.seed(seed)
        undone = table.copy()
        undone.say("1", "up Mario")
        table.apply(RULES.after_undo(undone.say("1", "open"), 0))
        if mover == "2":
            table.do("", "timeout")
        table.say(mover, "up Mario")
        table.say(mover, "open")
        return table.state.player(mover).hand

    assert all(drawn(seed, "1") == ["one_up", "coin"] for seed in range(8))
    for cards in zip(*(drawn(seed, "2") for seed in range(8)), strict=True):
        assert len(set(cards)) > 1


def test_a_pass_at_the_last_call_is_answered_and_a_vote_that_is_shown_is_not_called_secret():
    table = voted_down([["goomba"], [], ["one_up"]])
    assert not [line for line in SHOW.narrate(table.stage(), table.events) if line.to]
    table.say("1", "pass")
    [line] = SHOW.narrate(table.stage(), table.events)
    assert (line.to, line.text[:16]) == ("1", "You have passed.")


def test_a_file_that_asks_for_looser_secrets_is_refused_and_an_exported_one_is_read():
    assert Table.at({5: ["Mario"]}, strict_secrets=True).state == Table.at({5: ["Mario"]}).state
    with pytest.raises(Faults, match="strict_secrets can't be turned off"):
        Table.at({5: ["Mario"]}, strict_secrets=False)
