"""Which poses the animations in a board make, and who plays which part."""

import pytest

from bridge.games.snl import GAME, animations
from bridge.games.snl.rules.state import Posing, State
from bridge.tables.settings import Settings

SETUP = Settings().setup(GAME, {})


def added(*names):
    setup = animations.add(SETUP, dict.fromkeys(names, "adult"))
    assert setup.offered()[: len(SETUP.poses)] == list(SETUP.poses)
    return {pose.name: pose.animations for pose in setup.offered()[len(SETUP.poses) :]}


def test_the_board_can_play_every_default_pose():
    assert [(pose.name, pose.kind) for pose in SETUP.poses] == list(animations.BUILT_IN)


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ("Hug lead", "Hug follow", ["Hug (lead)", "Hug (follow)"]),
        ("slow_dance_m", "Slow_Dance_F", ["slow_dance (m)", "slow_dance (F)"]),
        ("Hug (A)", "Hug - B", ["Hug (A)", "Hug (B)"]),
    ],
)
def test_a_pair_is_offered_both_ways_round(first, second, names):
    assert added(second, first) == {names[0]: (first, second), names[1]: (second, first)}


def test_numbered_animations_and_half_a_pair_are_each_for_one():
    names = "Hug 1", "Hug 2", "Plan B"
    assert added(*names) == {name: (name,) for name in names}


@pytest.mark.parametrize(
    "names", [["twist"], ["dance6"], ["stand"], ["Rest"], ["x" * 61], ["Hug", "hug"], [" "]]
)
def test_a_name_that_could_mean_another_pose_adds_none(names):
    assert added(*names) == {}


def test_nobody_is_given_the_askers_part_when_the_asker_leaves():
    setup = animations.add(SETUP, {"Hug A": "cuddle", "Hug B": "cuddle"})
    posing = Posing(["2", "3"], 9, "Hug (A)", "cuddle", lead="1")
    (pose,) = GAME.poses.current(setup, State(False, False, poses=[posing]))
    assert [part.animation for part in pose.parts] == ["Hug B", "Hug B"]
