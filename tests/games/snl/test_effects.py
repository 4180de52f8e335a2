"""Effects as data: each key of the form, and a new kind of space added as a contributor would."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

import board_art
import bridge
from board_art.atlas.cells import SIGNS
from bridge.games.game import Faults
from bridge.games.rules import Refused
from bridge.games.snl import GAME
from bridge.games.snl.files.board import KINDS, read_board
from bridge.games.snl.rules.effects import BOX_TABLE, EFFECTS, Effect
from bridge.text.wording import wording
from tests.games.snl.playing import SHOW, Game


@pytest.fixture
def landed(monkeypatch):
    """Ann starts on 20, and lands on 25, where the effect is. There is a star on 28."""

    def land(effect, *others, ann=None):
        monkeypatch.setitem(EFFECTS, "curse", effect)
        game = Game({"space": 20, **(ann or {})}, *others, dice=[5], board={"star": [28]})
        game.setup.board.kinds[25] = "curse"
        game.do = lambda *command: Game.do(game, *command)[0].text
        return game

    return land


def each(game, what):
    return [getattr(player, what) for player in game.state.players.values()]


def roll(game):
    """Without words, for an effect whose questions would need phrases of its own."""
    answer(game, "1", "roll")
    return game


def answer(game, seat, verb, *args):
    GAME.rules.apply(game.setup, game.state, (seat, verb, args), game.dice)


@pytest.mark.parametrize(
    ("who", "move", "spaces"),
    [
        ("self", -3, [22, 0, 28, 22]),
        ("self", -50, [1, 0, 28, 22]),
        ("self", 90, [99, 0, 28, 22]),
        ("others", -3, [25, 0, 28, 19]),
        ("others", 3, [25, 3, 31, 25]),
        ("everyone", -3, [22, 0, 28, 19]),
        ("row", 3, [25, 0, 31, 25]),
        ("leader", -3, [25, 0, 28, 22]),
        ("leader", 3, [25, 0, 31, 22]),
        ("last", -3, [25, 0, 28, 22]),
        ("last", 3, [25, 3, 28, 22]),
    ],
)
def test_a_move_is_no_landing_and_a_star_shelters_only_from_a_cost(landed, who, move, spaces):
    game = landed(Effect(who, move), 0, 28, 22)
    game.do("1", "roll")
    assert each(game, "space") == spaces
    assert each(game, "clothes") == [4] * 4
    assert game.state.mover == "2"


def test_the_game_says_what_each_part_did_in_order(landed):
    game = landed(Effect("others", move=-2, clothes=-2, skips=2), 50, 60)
    assert game.do("1", "roll").startswith(
        "Ann rolls 5 and lands on 25. Bob goes to 48. Bob loses 2 hearts. Bob will miss 2 turns. "
        "Cyd goes to 58."
    )
    assert ("You now have 2 hearts.", "2") in SHOW.narrate(game.stage, game.events)


def test_regaining_stops_at_the_starting_count(landed):
    game = landed(Effect("everyone", clothes=2), {"clothes": 1}, 60, ann={"clothes": 3})
    assert "Ann is back up to 4 hearts. Bob is back up to 3 hearts. Next" in game.do("1", "roll")
    assert each(game, "clothes") == [4, 3, 4]


def test_a_token_escapes_the_whole_effect_and_the_lander_still_rolls_again(landed):
    game = roll(landed(Effect(move=-2, clothes=-1, skips=1, roll_again=True), 0, ann={"tokens": 1}))
    answer(game, "1", "token")
    ann = game.state.players["1"]
    assert (ann.space, ann.clothes, ann.skips, ann.tokens) == (25, 4, 0, 0)
    assert game.state.ask[:3] == ("roll", "1", "move")


def test_a_holder_is_not_asked_about_a_gift(landed):
    game = roll(landed(Effect(move=2), 0, ann={"tokens": 1}))
    assert (each(game, "space"), each(game, "tokens")) == ([27, 0], [1, 0])


def test_a_pick_offers_only_those_whom_it_would_change(landed):
    game = roll(landed(Effect("pick", move=-5), 1, 28, 40))
    for seat, reason in (("2", "unaffected"), ("3", "on_a_star")):
        with pytest.raises(Refused, match=reason):
            answer(game, "1", "pick", seat)
        assert f"snl.refused.{reason}" in wording()
    answer(game, "1", "pick", "4")
    assert each(game, "space") == [25, 1, 28, 35]


def test_check_follows_an_effects_move(monkeypatch):
    text = f"strip = {list(range(30, 42))}"
    assert read_board(text)
    monkeypatch.setitem(EFFECTS, "strip", Effect(move=-15))
    with pytest.raises(Faults, match=r"can't be won.* around 30"):
        read_board(text)


@pytest.mark.parametrize("name", EFFECTS)
def test_each_shipped_effect_has_its_icon_and_phrases(name):
    effect, needed = EFFECTS[name], []
    if name in KINDS:
        assert effect.icon in (SIGNS if effect.has_target else get_args(board_art.SpaceKind))
        needed += [] if effect.has_target else ["legend."]
    else:
        assert name in (*BOX_TABLE, "nothing")
    if effect.has_cost:
        needed += ["hazard."]
    if effect.who == "pick":
        needed += ["say.picked_", "wait.pick_", "headline.pick_", "ask.pick_"]
    assert [key for key in needed if f"snl.{key}{name}" not in wording()] == []


ENTRY = '\n[effects.curse]\nwho = "pick"\nmove = -10\nicon = "warp"\n'
PHRASES = {
    "legend.curse": "Curse: back 10",
    "say.space_curse": "A curse!",
    "hazard.curse": "The curse will send you back 10.",
    "say.picked_curse": "{name} curses {who}.",
    "wait.pick_curse": "{name}, curse someone.",
    "headline.pick_curse": "{name} to curse",
    "ask.pick_curse": "Whom will you curse?",
}
TRIAL = """
import json
from pathlib import Path
from bridge.cli import main
from bridge.games.snl import GAME
from playing import SHOW, Game

game = Game(20, {"space": 50, "tokens": 1}, dice=[5], board={"curse": [25]})
said = []
for command in (("1", "roll"), ("1", "pick", "2"), ("2", "pass")):
    said += [game.do(*command)[0].text, SHOW.prompt(game.stage, game.state.ask.seat).text]
track = SHOW.scene(game.stage, []).track
public = [event.facts for event in GAME.public.events(game.events)]
print(json.dumps([said, track.marks, track.legend, public]))
Path("board.toml").write_text(f"curse = {list(range(11, 90, 2))}")
Path("plain.toml").write_text("name = 'Plain'")
main(["board", "check", "board.toml"])
main(["board", "draw", "board.toml", "--out", "board.png"])
for board in ("board.toml", "plain.toml"):
    main(["board", "balance", board, "--games", "10", "--players", "2", "--json"])
"""


def test_a_new_kind_of_space_is_one_entry_and_its_phrases(tmp_path):
    copy = Path(shutil.copytree(Path(bridge.__file__).parent, tmp_path / "bridge"))
    (tmp_path / "board_art").symlink_to(Path(board_art.__file__).parent)
    shutil.copy(Path(__file__).with_name("playing.py"), tmp_path)
    with (copy / "games/snl/rules/effects.toml").open("a") as effects:
        effects.write(ENTRY)
    with (copy / "text/catalogue/en/snl.po").open("a") as catalogue:
        for key, text in PHRASES.items():
            catalogue.write(f'\nmsgctxt "snl.{key}"\nmsgid "{text}"\nmsgstr ""\n')

    run = subprocess.run(
        [sys.executable, "-c", TRIAL], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    played, _, checked, _, cursed, plain = run.stdout.splitlines()
    said, marks, legend, public = json.loads(played)
    assert said[0] == "Ann rolls 5 and lands on 25. A curse! Ann, curse someone."
    assert said[1] == "Whom will you curse?\nBob: 50"
    assert said[2].startswith("Ann curses Bob.")
    assert "The curse will send you back 10." in said[3]
    assert "Bob goes to 40." in said[4]
    assert (marks, legend) == ([[25, "warp"]], [["warp", "Curse: back 10"]])
    assert {"by": "curse", "start": 50, "end": 40} in public
    assert checked.startswith("  40 curses: 11, 13")
    assert (tmp_path / "board.png").stat().st_size
    assert json.loads(cursed)["mean_rolls"] > 1.5 * json.loads(plain)["mean_rolls"]
