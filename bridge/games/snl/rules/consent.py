"""Which poses two players may be asked about (rule 14)."""

from bridge.games.rules import CARDS, EVERY_KIND, Refused, Seat, is_bot
from bridge.games.snl.rules.setup import GENTLE, ListedPose, Setup
from bridge.games.snl.rules.state import Ask, Player, Posing, State

LONGEST_NAME = 60
UNNAMED = ListedPose("", "")


def accepts(player: Player, kind: str) -> bool:
    kinds = GENTLE if player.accepts is None else player.accepts
    return kind in kinds or EVERY_KIND in kinds


def wants_cards(player: Player) -> bool:
    return player.accepts is None or accepts(player, CARDS)


def shared_kinds(setup: Setup, state: State, *seats: Seat) -> list[str]:
    players = [state.players[seat] for seat in seats]
    return [k for k in setup.pose_kinds() if all(accepts(player, k) for player in players)]


def open_pose(state: State, ask: Ask) -> Posing | None:
    """The pose that whoever is picked now would join."""
    return state.pose_of(ask.seat) if ask.about == "offer" and state.gathering else None


def obstacle(setup: Setup, state: State, ask: Ask, other: Seat) -> str:
    """Why the picker may not ask `other` to pose, as a phrase key; or ""."""
    if is_bot(other) or is_bot(ask.seat):
        return "bots_do_not_pose"
    if state.players[other].away:
        return "is_away"
    pose = open_pose(state, ask)
    if pose and pose.kind and not accepts(state.players[other], pose.kind):
        return "kind_not_accepted"
    ours, theirs = state.players[ask.seat], state.players[other]
    for kind in (listed.kind for listed in setup.poses) if setup.poses else GENTLE:
        if accepts(ours, kind) and accepts(theirs, kind):
            return ""
    return "no_shared_kind"


def choices(setup: Setup, state: State, seat: Seat, other: Seat) -> list[ListedPose]:
    """The listed poses that both accept and that fit here; this space's own come first."""
    space = state.players[seat].space
    kinds = shared_kinds(setup, state, seat, other)
    poses = [pose for pose in setup.offered() if pose.kind in kinds and pose.fits(space)]
    return sorted(poses, key=lambda pose: space not in pose.spaces)


def chosen(setup: Setup, state: State, ask: Ask, other: Seat, name: str) -> ListedPose:
    """The pose that a pick names. Raises Refused."""
    name = " ".join(name.split())
    wanted = name.casefold()
    if pose := open_pose(state, ask):
        # Those already in it said yes to this pose and no other.
        if wanted not in ("", pose.name.casefold()):
            raise Refused("one_pose")
        return ListedPose(pose.name, pose.kind)
    if not name:
        return UNNAMED
    for listed in choices(setup, state, ask.seat, other):
        if listed.name.casefold() == wanted:
            return listed
    for listed in setup.offered():
        if listed.name.casefold() == wanted:
            here = listed.fits(state.players[ask.seat].space)
            raise Refused("kind_not_accepted" if here else "pose_not_here", who=other)
    if setup.any_pose and len(name) <= LONGEST_NAME:
        return ListedPose(name, "")
    raise Refused("no_such_pose")
