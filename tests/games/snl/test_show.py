import pytest
from babel.messages.pofile import read_po

import board_art
from board_art.geometry import centre
from bridge.games.rules import Command, Refused
from bridge.games.show import RUNNERS, Choice, Cue, Line, Pose
from bridge.games.snl import GAME
from bridge.text.po import CATALOGUE
from bridge.text.wording import wording
from tests.games.snl.playing import SHOW, VENUE, Game

PULL = {"pull": [29]}
POSES = [
    {"name": "Hug", "kind": "cuddle"},
    {"name": "Waltz", "kind": "dance", "spaces": [39]},
    {"name": "Lift", "kind": "acrobatic", "spaces": [29]},
    {"name": "Flip", "kind": "acrobatic", "spaces": [39]},
]


def told(lines, seat):
    return " ".join(line.text for line in lines if line.to == seat)


def labels(prompt):
    return [choice.label for choice in prompt.choices]


def test_a_roll_is_one_public_line_and_the_next_player_is_warned():
    lines = Game(0, 0, 0, dice=[4], board={"ladders": {"4": 25}}).do("1", "roll")
    assert lines == [
        Line("Ann rolls 4 and lands on 4. A ladder, up to 25! Next: Bob."),
        Line("You're next, after Bob.", "3"),
    ]


def test_the_warning_passes_over_one_who_will_skip():
    lines = Game(0, 0, {"skips": 1}, 0, dice=[4]).do("1", "roll")
    assert [line.to for line in lines] == ["", "4"]


def test_extras_and_where_to_stand_are_told_in_private():
    game = Game({"clothes": 1}, 0, dice=[3], board={"strip": [3]}, theme="classic", referee=True)
    lines = game.do("1", "roll")
    assert "Go to space 3." in told(lines, "1")
    assert "extras" in told(lines, "1")
    assert "extras" not in told(lines, "")


def test_gamerunners_hear_of_one_who_is_away_or_leaves_a_question_open():
    game = Game(0, 0, 0, 0)
    assert "Bob" in told(game.do("2", "away"), RUNNERS)
    assert not told(game.do("3", "leave"), RUNNERS)
    assert "Ann left with a roll question open" in told(game.do("1", "leave"), RUNNERS)


@pytest.mark.parametrize("command", [("move", "2", "9"), ("clothes", "2", "1"), ("grant", "2")])
def test_every_correction_is_announced(command):
    assert told(Game(0, 0).do("", *command), "").startswith("Correction: Bob")


def test_a_puller_is_offered_only_what_both_accept():
    others = {"accepts": ["dance", "acrobatic"]}, {"accepts": ["cuddle"]}, {"accepts": []}
    game = Game(20, *others, dice=[9], board=PULL, poses=POSES)
    game.do("1", "roll")
    players = SHOW.prompt(game.stage, "1")
    assert labels(players) == ["Bob", "Cyd", "Nobody"]
    poses = SHOW.prompt(game.stage, "1", players.choices[0].action.removeprefix("ask "))
    assert labels(poses) == ["Lift", "Waltz", "Talk it over", "Back"]
    assert poses.choices[0].action == "pick #2, Lift"
    assert SHOW.prompt(game.stage, "2") is None


def test_a_puller_learns_nothing_of_a_kind_that_she_does_not_accept():
    def seen(*kinds):
        ann, bob = {"space": 20, "accepts": ["dance"]}, {"accepts": [*kinds]}
        game = Game(ann, bob, dice=[9], board=PULL, poses=POSES)
        shown = [game.do("1", "roll"), *(SHOW.prompt(game.stage, "1", p) for p in ("", "pose 2"))]
        for pose in ("Hug", "Lift", "Flip"):
            with pytest.raises(Refused) as refusal:
                game.do("1", "pick", "2", pose)
            shown.append((refusal.value.args, vars(refusal.value)))
        return shown

    assert seen("dance") == seen("dance", "cuddle", "acrobatic")


def test_only_gentle_kinds_are_accepted_until_a_player_says():
    setup = Game(0, 0, poses=POSES).setup
    assert GAME.pose_kinds(setup) == {"cuddle": True, "dance": True, "acrobatic": False}


def test_both_are_told_who_where_and_which_pose():
    game = Game(20, 5, 1, dice=[9, 1], board=PULL, poses=POSES)
    game.do("1", "roll")
    asking = told(game.do("1", "pick", "2", "waltz"), "1")
    asked = SHOW.prompt(game.stage, "2").text
    assert all(part in asking for part in ("Bob", "29", "Waltz"))
    assert all(part in asked for part in ("Ann", "29", "Waltz", "go back"))
    assert "Waltz" not in told(game.do("2", "accept"), "")
    assert GAME.poses.current(game.setup, game.state) == [Pose(("1", "2"), 29, "Waltz", "dance")]
    assert SHOW.menu(game.stage, "2") == [Choice("Stop posing", "stop")]
    game.do("3", "roll")
    assert labels(SHOW.prompt(game.stage, "1")) == ["Roll", "Stay"]


def test_the_winner_is_offered_the_victory_pose():
    game = Game(99, 5, dice=[1])
    assert [SHOW.touch(game.stage, seat, "") for seat in "12"] == ["roll", ""]
    assert "Congratulations" in told(game.do("1", "roll"), "")
    assert [SHOW.menu(game.stage, s) for s in "12"] == [[Choice("Victory pose", "victory")], []]
    assert SHOW.headline(game.stage) == "Ann wins!"
    assert SHOW.story(game.stage, "1")[0] == board_art.Figure("1", "roll")


@pytest.mark.parametrize(
    ("word", "text", "args"),
    [
        ("pick", "ann lee", ("1",)),
        ("pick", "#2 , Slow, close dance", ("2", "Slow, close dance")),
        ("pick", "Bob, Jr., Waltz", ("2", "Waltz")),
        ("move", " Ann  Lee  42 ", ("1", "42")),
        ("move", "Ann Lee, 42", ("1", "42")),
        ("clothes", "Agent 7 3", ("3", "3")),
    ],
)
def test_names_may_hold_spaces_commas_and_numbers(word, text, args):
    game = Game(0, 0, 0, names=["Ann Lee", "Bob, Jr.", "Agent 7"])
    assert SHOW.read(game.stage, "", word, text) == Command("", word, args)


def test_a_name_that_looks_like_a_button_does_not_take_its_click():
    game = Game(0, 0, 0, names=["Ann", "Bob", "#2, Waltz"])
    assert SHOW.read(game.stage, "1", "pick", "#2, Waltz").args == ("2", "Waltz")


@pytest.mark.parametrize(("word", "text"), [("pick", " "), ("move", "Ann"), ("clothes", "3")])
def test_a_missing_part_is_explained(word, text):
    stage = Game(0, 0).stage
    with pytest.raises(Refused) as refusal:
        SHOW.read(stage, "", word, text)
    assert f"snl.refused.{refusal.value.reason}" in stage.say


def test_tokens_on_one_space_stand_apart_and_keep_their_colour():
    game = Game(1, 1, 91)
    ann, bob, cyd = SHOW.pieces(game.stage)
    assert (ann.label, bob.label) == ("Ann ♥4", "Bob ♥4\n ")
    assert abs(ann.at[0] - bob.at[0]) >= ann.size[0]
    assert cyd.at[1] > ann.at[1]
    game.do("1", "leave")
    game.do("1", "join")
    assert {p.key: p.colour for p in SHOW.pieces(game.stage)} == {
        p.key: p.colour for p in (ann, bob, cyd)
    }


def test_a_token_walks_space_by_space_and_then_climbs():
    game = Game(1, 0, dice=[3], board={"ladders": {"4": 25}})
    game.do("1", "roll")
    die, walk, ladder, climb = SHOW.motion(game.stage, game.events)
    assert (die, ladder) == (Cue("die", "1", 3, sides=12), Cue("ladder", "1"))
    flat = [(x, pytest.approx(1 - y)) for x, y, _ in (*walk.points, *climb.points)]
    assert [*flat[:3], flat[-1]] == [centre(space) for space in (2, 3, 4, 25)]
    scene = SHOW.scene(game.stage, game.events)
    assert scene.last_move == board_art.Move(0, (1, 4, 25))
    assert board_art.png(scene, board_art.Size.PREVIEW).startswith(b"\x89PNG")


def test_effects_name_changed_options_and_what_hangs_over_anyone():
    game = Game({"egg": True}, {"skips": 2}, 0, options={**VENUE, "box_die": 6})
    game.do("", "set", "roll_slides", "on")
    assert SHOW.effects(game.stage).endswith(
        "Options: roll for slides on, box die 6. Ann: egg. Bob: 2 skips."
    )


@pytest.mark.parametrize("theme", GAME.themes)
def test_themes_have_the_same_phrases_and_a_short_intro(theme):
    say = wording(theme=theme)
    assert set(say) == set(wording())
    assert len(SHOW.intro(say).splitlines()) == 3
    assert len(SHOW.intro(say).encode()) <= 260


def test_every_gamerunner_text_is_a_phrase():
    assert all(key in wording() for word in SHOW.runner_words.values() for key in word[:4] if key)


def test_a_climb_and_a_win_are_cued():
    game = Game(0, 99, dice=[4, 1], board={"ladders": {"4": 25}})
    game.do("1", "roll")
    assert Cue("ladder", "1") in SHOW.motion(game.stage, game.events)
    game.do("2", "roll")
    assert Cue("win", "2") in SHOW.motion(game.stage, game.events)
    assert [(row.number, row.score) for row in SHOW.standings(game.stage)] == [(1, 25), (2, 100)]


def test_the_party_theme_never_speaks_of_clothing():
    entries = read_po((CATALOGUE / "en/snl.po").read_text(encoding="utf-8").splitlines())
    words = " ".join(str(entry.id) for entry in entries).lower()
    assert "heart" in words
    assert not [word for word in ("cloth", "strip", "take off", "adult") if word in words]


def test_what_bears_on_later_turns_is_not_shown_after_a_win():
    game = Game(99, {"skips": 2, "egg": True}, dice=[1])
    before = SHOW.standings(game.stage)[1]
    game.do("1", "roll")
    assert SHOW.scene(game.stage, []).tokens[1].notes == ""
    assert SHOW.standings(game.stage)[1] != before
