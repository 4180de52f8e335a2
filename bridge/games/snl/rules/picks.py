"""Picking a player: for an effect, to pull, to swap with or to pose (rules 10, 11, 16, 22)."""

from collections.abc import Iterator

from bridge.games.rules import Refused, Seat
from bridge.games.snl.rules import cards, consent, hazards
from bridge.games.snl.rules.setup import ListedPose, Setup
from bridge.games.snl.rules.state import Ask, Play, State, Step

FOR_A_POSE = ("pull", "offer", "victory")
_PLAIN = ("bots_do_not_pose", "on_a_star", "is_posed", "is_away", "has_nothing")
"""The obstacles that may be said aloud. Which kinds of pose someone accepts is not among them."""


def obstacle(setup: Setup, state: State, ask: Ask, other: Seat) -> str:
    """Why `other`, who plays, can't be picked, as a phrase key; or ""."""
    player = state.players[other]
    if other == ask.seat:
        return "not_yourself"
    if ask.about == "victory":
        return consent.obstacle(setup, state, ask, other) if other == ask.other else "not_highest"
    if ask.about not in FOR_A_POSE and (effect := setup.board.effects[ask.about]).who == "pick":
        if effect.has_cost and player.space in setup.board.stars:
            return "on_a_star"
        is_dealt = setup.board.deals(ask.about) and cards.takes_cards(state, other)
        if is_dealt or hazards.changes(setup.board, effect, player):
            return ""
        return "has_nothing" if effect.clothes < 0 else "unaffected"
    if player.space in setup.board.stars:
        return "on_a_star"
    if ask.about == "swap":
        return ""
    if ask.about == "offer" and (other not in state.offer or player.clothes):
        return "not_on_offer"
    return "is_posed" if state.pose_of(other) else consent.obstacle(setup, state, ask, other)


def _candidates(setup: Setup, state: State, ask: Ask) -> Iterator[Seat]:
    if ask.about != "offer" or state.gathering or not state.pose_of(ask.seat):
        yield from (other for other in state.order if not obstacle(setup, state, ask, other))


def candidates(setup: Setup, state: State, ask: Ask) -> list[Seat]:
    return list(_candidates(setup, state, ask))


def call(play: Play, step: Step) -> None:
    put(play, Ask("pick", step.seat, step.about))


def put(play: Play, ask: Ask) -> None:
    if play.state.players[ask.seat].away or not any(_candidates(play.setup, play.state, ask)):
        lapse(play, ask)
    else:
        play.ask(ask)


def lapse(play: Play, ask: Ask) -> None:
    if ask.about == "offer":
        play.state.offer.clear()
    else:
        play.tell(
            "no_candidate", ask.seat, reason=ask.about, private=ask.private, why=_why(play, ask)
        )


def _why(play: Play, ask: Ask) -> list[str]:
    """What all can see that keeps the others from being picked."""
    state = play.state
    found = {obstacle(play.setup, state, ask, other) for other in state.order}
    return [] if state.players[ask.seat].away else [why for why in _PLAIN if why in found]


def decline(play: Play, ask: Ask) -> None:
    if ask.about == "offer":
        play.state.offer.clear()
    play.tell("no_pick", ask.seat)


def check(play: Play, ask: Ask, other: Seat, pose: str) -> ListedPose:
    """The pose that a legal pick names. Raises Refused."""
    if other not in play.state.order:
        raise Refused("not_a_player")
    if reason := obstacle(play.setup, play.state, ask, other):
        raise Refused(reason, who=other)
    if ask.about not in FOR_A_POSE:
        return consent.UNNAMED
    return consent.chosen(play.setup, play.state, ask, other, pose)


def pick(play: Play, ask: Ask, other: Seat, pose: ListedPose) -> None:
    play.tell("picked", ask.seat, who=other, reason=ask.about, private=ask.private)
    if ask.about not in FOR_A_POSE:
        hazards.unleash(play, ask.about, [other])
        return
    stood_on = play.state.players[other].space if ask.about == "pull" else None
    if ask.about == "pull":
        play.move(other, play.state.players[ask.seat].space, "pull")
    elif ask.about == "offer":
        play.state.offer.remove(other)
        play.then(Step("pick", ask.seat, "offer"))
    play.ask(Ask("pose", other, ask.about, ask.seat, pose.name, pose.kind, stood_on))
