"""What the board plays for a pose: one of the grid's own animations, or those that a host added."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from bridge.games.extras import Dropped, Part
from bridge.games.snl.rules.consent import LONGEST_NAME
from bridge.games.snl.rules.pose_names import confusable
from bridge.games.snl.rules.setup import GENTLE, ListedPose, Setup
from bridge.text.fit import clean

BUILT_IN = {
    ("Hands up", "dance"): Part("dance2", 3.4),
    ("Side step", "dance"): Part("dance3", 1.2),
    ("Arm sway", "dance"): Part("dance4", 1.8),
    ("Head bop", "dance"): Part("dance5", 1.2),
    ("Twist", "dance"): Part("dance6", 3.2),
    ("Blow kisses", "cuddle"): Part("blowkiss", 4),
    ("Deep bow", "gentle"): Part("courtbow", 5),
    ("Applause", "gentle"): Part("clap", 1.6),
    ("Jump for joy", "gentle"): Part("jumpforjoy", 3),
}
"""By name and kind, the animations that every grid has. A dance starts again before it fades."""

_OURS = {"sit", "stand", *(part.animation for part in BUILT_IN.values())}
"""A board would play an animation of such a name in place of the grid's."""
_PAIRS = (("lead", "follow"), ("a", "b"), ("m", "f"), ("male", "female"))
"""Numbers are no pair: a grid numbers things that have the same name."""
_ENDING = re.compile(r"(.*?)[\s_.(-]+([a-z]+)\)?", re.IGNORECASE)


def parts(setup: Setup, name: str, kind: str) -> tuple[Part, Part] | None:
    """That of the one who asks, and that of everyone else; None if the board has none."""
    for pose in setup.poses:
        if pose.name == name and pose.animations:
            return Part(pose.animations[0]), Part(pose.animations[-1])
    part = BUILT_IN.get((name, kind))
    return (part, part) if part else None


def part_name(animation: str) -> str:
    return _split(animation)[1]


def sort(setup: Setup, animations: Iterable[str]) -> list[Dropped]:
    """The poses that these animations make. None takes a name that is ours or in the list."""
    groups, listed = list(_groups(animations)), [pose.name for pose in setup.poses]
    names = [name for title, group in groups for name in _ways(title, group)]
    taken = [name.casefold() for name in (*listed, *(name for name, _ in BUILT_IN), *names)]
    confused = confusable([*listed, *names])
    kinds = {kind: kind in GENTLE for kind in (*GENTLE, "acrobatic", "adult", *setup.pose_kinds())}

    def is_free(title: str, group: tuple[str, ...]) -> bool:
        return _OURS.isdisjoint(group) and all(
            0 < len(name) <= LONGEST_NAME
            and taken.count(name.casefold()) == 1
            and name not in confused
            for name in _ways(title, group)
        )

    return [Dropped(*each, kinds if is_free(*each) else {}) for each in groups]


def add(setup: Setup, kinds: Mapping[str, str]) -> Setup:
    """With poses for these animations, each of which has been given a kind."""
    added = [
        ListedPose(name, kinds[group[0]], animations=order)
        for title, group, allowed in sort(setup, kinds)
        if allowed and kinds[group[0]] == kinds[group[-1]]
        for name, order in _ways(title, group).items()
    ]
    return replace(setup, poses=(*setup.poses, *added))


def _split(animation: str) -> tuple[str, str]:
    found = _ENDING.fullmatch(animation)
    return (found[1], found[2]) if found else (animation, "")


def _groups(animations: Iterable[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each pose's title, with its one animation or its pair."""
    left = dict.fromkeys(sorted(animations))
    by_parts = {tuple(map(str.casefold, _split(name))): name for name in left}
    for stem in dict.fromkeys(stem for stem, _ in by_parts):
        for ends in _PAIRS:
            if all(pair := tuple(by_parts.get((stem, end), "") for end in ends)):
                yield _title(_split(pair[0])[0]), pair
                left = {name: None for name in left if name not in pair}
    yield from ((_title(name), (name,)) for name in left)


def _title(text: str) -> str:
    return " ".join(clean(text).split())


def _ways(title: str, group: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """A pair is offered both ways round, each under the name of the asker's part."""
    if len(group) == 1:
        return {title: group}
    return {f"{title} ({part_name(order[0])})": order for order in (group, group[::-1])}
