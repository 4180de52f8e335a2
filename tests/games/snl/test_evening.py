"""What is said as the game takes its time, and what /yes and /no mean."""

from dataclasses import replace

import pytest

from board_art import alt_text
from bridge.games.rules import Command, Event, Question, Refused
from tests.games.snl.playing import RULES, SHOW, VENUE, Game


def public(lines):
    return " ".join(line.text for line in lines if not line.to)


def pulled(*others, dice=(), **options):
    """Ann has pulled Bob from 5 to 29, and he is asked."""
    game = Game(20, 5, *others, dice=[9, *dice], board={"pull": [29]}, options=VENUE | options)
    game.do("1", "roll")
    game.do("1", "pick", "2")
    return game


def test_after_a_yes_the_table_waits_and_then_pays_skips_one_at_a_time():
    game = pulled(double_skip=True)
    # Only a live table knows how long the wait is at its pace, so a replay gives no figure.
    assert public(game.do("2", "accept")).endswith("Take your places.")
    live = SHOW.narrate(replace(game.stage, seconds=60), game.events)
    assert public(live).endswith("play goes on in 60 seconds.")
    assert RULES.question(game.setup, game.state) == Question(game.state.asked, "hold", (), 20)
    assert [SHOW.prompt(game.stage, seat) for seat in "12"] == [None, None]
    assert [public(game.do("", "go_on")) for _ in range(5)] == [
        "Bob skips a turn, and owes 1 more.",
        "Ann skips a turn, and owes 1 more.",
        "Bob skips a turn.",
        "Ann skips a turn.",
        "Next: Bob.",
    ]


def test_the_wait_comes_after_the_last_invitation_of_a_landing():
    bare = {"space": 14, "clothes": 0}
    game = Game(10, bare, bare, dice=[4], options=VENUE)
    game.do("1", "roll")
    game.do("1", "pick", "2")
    assert public(game.do("2", "accept")).endswith("Ann may invite someone on that space.")
    game.do("1", "pick", "3")
    game.do("3", "accept")
    assert SHOW.headline(game.stage) == "Time to dance"
    assert public(game.do("", "go_on")) == "Next: Bob."


def test_the_order_is_announced_every_twenty_turns():
    game = Game(0, 20, 40, dice=[1] * 45)
    said = [public(game.do(game.state.mover, "roll")) for _ in range(45)]
    assert [turn for turn, line in enumerate(said, 1) if "The order" in line] == [20, 40]
    assert said[19].endswith("The order from here: Cyd, Ann, Bob. Next: Cyd.")


def test_the_board_reveals_its_sudden_death_rolls_one_by_one():
    game = Game(53, 70, 0, dice=[24, 7, 3, 9, 1], options={"step_seconds": 3})
    assert public(game.do("", "sudden")).startswith("Sudden Death!")
    said = [public(game.do("", "go_on")) for _ in range(7)]
    assert said[:4] == [
        "Ann rolls 24, which with space 53 makes 77.",
        "Bob rolls 7, which with space 70 makes 77.",
        "Cyd rolls 3.",
        "A tie! Ann and Bob roll again.",
    ]
    assert said[6].startswith("★ Bob wins!")


def test_sudden_death_is_called_off_when_everyone_crashes():
    game = Game(53, 70, dice=[99], options=VENUE)
    game.do("", "sudden")
    game.do("1", "roll")
    game.do("1", "gone")
    assert "called off" in public(game.do("2", "gone"))
    assert (game.state.winner, game.state.halted) == ("", "all_away")


def test_a_resume_does_not_bring_back_one_who_is_offline():
    game = Game(0, 0)
    game.do("1", "gone")
    game.do("2", "away")
    game.do("", "resume")
    assert RULES.away(game.state) == ("1",)


def test_a_sudden_death_that_release_1_stored_is_still_told():
    facts = {"reason": "sudden", "rolls": [["1", 24, 53], ["2", 6, 0]], "again": False}
    lines = SHOW.narrate(Game(53, 0).stage, [Event("roll_off", facts=facts)])
    assert public(lines).startswith("Sudden Death! Ann 53 + 24 = 77, Bob 6.")


def test_yes_and_no_answer_a_pose_and_only_a_pose_takes_the_bare_word():
    game = pulled()
    assert [SHOW.read(game.stage, "2", word, "").verb for word in ("yes", "no")] == [
        "accept",
        "refuse",
    ]
    assert [SHOW.takes_bare_answer(game.stage, seat) for seat in "12"] == [False, True]


def test_yes_and_no_answer_a_token():
    game = Game({"tokens": 1}, 0, dice=[3], board={"strip": [3]})
    game.do("1", "roll")
    assert [SHOW.read(game.stage, "1", word, "").verb for word in ("yes", "no")] == [
        "token",
        "pass",
    ]
    assert not SHOW.takes_bare_answer(game.stage, "1")


def test_yes_asks_the_winners_partner():
    game = Game(99, 5, dice=[1, 50])
    game.do("1", "roll")
    game.do("1", "victory")
    assert SHOW.read(game.stage, "1", "yes", "") == Command("1", "pick", ("2",))
    assert SHOW.read(game.stage, "1", "no", "") == Command("1", "pass")


@pytest.mark.parametrize("word", ["yes", "no"])
def test_neither_rolls(word):
    game = Game(0, 0)
    with pytest.raises(Refused, match="wants_roll"):
        game.do("1", SHOW.read(game.stage, "1", word, "").verb)


@pytest.mark.parametrize(
    "ending", [("2", "accept"), ("2", "refuse"), ("1", "leave"), ("1", "away")]
)
def test_a_referee_sends_a_pulled_player_nowhere_until_their_question_has_closed(ending):
    game = pulled(0, refusal_penalty=False)
    game.stage.referee = True
    assert not [line for line in SHOW.narrate(game.stage, game.events) if line.to == "2"]
    assert ("Go to space 29.", "2") in game.do(*ending)


def test_one_who_comes_back_is_told_how_they_stand():
    game = Game(20, 5, 0)
    game.do("2", "gone")
    assert [line.text[:28] for line in game.do("2", "back") if line.to == "2"] == [
        "You are on space 5: 4 hearts"
    ]


def test_sudden_death_places_by_its_totals_and_a_tie_by_its_next_roll():
    game = Game(90, 10, 20, 99, dice=[1, 90, 80, 3, 9], options=VENUE)
    game.do("4", "away")
    game.do("", "sudden")
    for seat in "12323":
        game.do(seat, "roll")
    rows = sorted(SHOW.standings(game.stage), key=lambda row: -row.score)
    assert [row.seat + " " + row.figure for row in rows] == ["3 100", "2 100", "1 91", "4 99"]
    assert rows[2].worded == "91 in Sudden Death"
    assert [token.lead for token in SHOW.scene(game.stage, []).tokens] == [91, 113, 129, 0]
    assert SHOW.headline(game.stage).endswith("wins Sudden Death by rolling off a tie on 100!")


def test_the_picture_of_a_sudden_death_has_the_totals_and_says_why():
    game = Game(70, 55, dice=[11, 62], options=VENUE)
    game.do("", "sudden")
    for seat in "12":
        game.do(seat, "roll")
    scene = SHOW.scene(game.stage, [])
    shown = [(token.total, token.notes[:8]) for token in scene.tokens]
    assert shown == [
        (81, "space 70"),
        (117, "space 55"),
    ]
    assert scene.caption.endswith("wins Sudden Death with 117 (space + d100)!")
    assert "Total 117." in alt_text(scene)


@pytest.mark.parametrize("verb", ["gone", "away"])
def test_one_who_is_back_before_sudden_death_ends_still_has_their_roll(verb):
    game = Game(1, 1, 1, dice=[5, 6, 99], options=VENUE)
    game.do("", "sudden")
    for seat, act in (("1", verb), ("2", "roll"), ("1", "back"), ("3", "roll"), ("1", "roll")):
        game.do(seat, act)
    assert game.state.winner == "1"


def test_the_table_is_told_when_the_highest_total_is_out_for_being_away():
    game = Game(1, 1, dice=[99, 5], options=VENUE)
    for seat, act in (("", "sudden"), ("1", "roll"), ("1", "gone")):
        game.do(seat, act)
    assert "Away, so sitting out: Ann. ★ Bob wins!" in public(game.do("2", "roll"))
