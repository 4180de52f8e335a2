"""What a page is given: the ways to click, and the moments."""

import pytest

from bridge.games.levelup.rules import answers
from tests.games.levelup.playing import SHOW, Table, wild_game


def moments(table, language="en"):
    cues = SHOW.motion(table.stage(), [event for event in table.events if not event.to])
    return [cue.facts(language) for cue in cues if getattr(cue, "facts", None)]


def faces(it):
    return [ballot.face for ballot in it.ballots]


@pytest.mark.parametrize("seed", range(3))
def test_each_legal_move_is_a_way_or_a_button_and_every_step_has_a_guide(seed):
    for table in wild_game(seed):
        for seat in table.seats:
            stage = table.stage(seat)
            top = SHOW.tabletop(stage, seat)
            offered = [*top.ways, *(top.question.choices if top.question else ())]
            lines = (it.action.partition(" ") for it in offered)
            commands = {SHOW.read(stage, seat, word, text) for word, _, text in lines}
            assert commands == set(answers.legal(stage.view, seat))
            for clicks, _ in top.ways:
                assert all(top.guides[" ".join(clicks[:n])] for n in range(1, len(clicks)))
            assert "Line Up" not in (top.question.text if top.question else "")


def test_ballots_lie_face_down_until_all_have_voted():
    table = Table.at({5: ["Mario"], 0: ["Toad"]})
    table.say("1", "up Mario")
    table.say("2", "no")
    assert faces(SHOW.tabletop(table.stage("1"), "1")) == ["awaited", "down", "awaited"]
    assert faces(SHOW.tabletop(table.stage("2"), "2")) == ["awaited", "no", "awaited"]
    assert not moments(table)
    table.say("1", "yes")
    table.say("3", "yes")
    (verdict,) = moments(table)
    assert (verdict.title, faces(verdict)) == ("Mario is eliminated.", ["yes", "no", "yes"])
    assert moments(table, "de")[0].ballots[1].label == "NEIN"


def test_a_bob_omb_leads_to_an_election_and_the_round_that_ended_is_shown():
    table = Table.at({5: ["Mario"], 2: ["Toad"]}, [["bob_omb"], [], []])
    lineups = {player.seat: set(player.lineup) for player in table.state.players}
    for seat, said in (("1", "up Mario"), ("1", "yes"), ("2", "no"), ("3", "yes")):
        table.say(seat, said)
    assert [(it.outcome, faces(it)) for it in moments(table)] == [
        ("last_call", ["yes", "no", "yes"])
    ]
    table.say("1", "play bob_omb Bob")
    verdict, end = moments(table)
    assert (verdict.title, faces(verdict)) == ("Mario is elected!", ["cancelled"])
    assert {it.seat: {who.number for who in it.lineup} for it in end.tallies} == lineups
    assert lineups != {player.seat: set(player.lineup) for player in table.state.players}
    assert all(it.points == sum(who.level or 0 for who in it.lineup) for it in end.tallies)
    assert "Line Ups" in SHOW.undo_warning(table.stage().say, table.events)
