"""The open question as a dialog."""

from collections.abc import Callable

from bridge.games.rules import Seat
from bridge.games.show import Choice, Prompt
from bridge.games.snl import animations
from bridge.games.snl.rules import consent, picks, questions, turn
from bridge.games.snl.rules.setup import GOAL
from bridge.games.snl.rules.state import Ask
from bridge.games.snl.show import house
from bridge.games.snl.show.wording import (
    SnlStage,
    clothes,
    listed_name,
    pose_name,
    short_name,
)
from bridge.text.fit import cut, inert, size

TEXT_BYTES = 399
"""This leaves a dialog room to list names that look alike."""
CONSENT_BYTES = 511
_POSES_FOR = "pose "
"""The path to the poses for one seat."""


def button(stage: SnlStage, key: str, action: str) -> Choice:
    return Choice(stage.say(f"snl.button.{key}"), action)


def _roll(stage: SnlStage, ask: Ask) -> Prompt:
    player = stage.view.players[ask.seat]
    sides = turn.sides(stage.setup, stage.view, ask)
    target = stage.setup.board.targets.get(player.space)
    about = "start" if ask.about == "move" and not player.space else ask.about
    parts = [stage.say(f"snl.ask.roll_{about}", space=player.space, sides=sides, target=target)]
    choices = [button(stage, "roll", "roll")]
    if ask.about == "move":
        need, odd = divmod(GOAL - player.space, 2 if player.egg else 1)
        if player.egg:
            parts.append(stage.say("snl.ask.egg"))
        if need <= sides and not odd:
            parts.append(stage.say("snl.ask.exact", need=need))
    if questions.may_stay(stage.view, ask):
        lasts = turn.may_stay_on(stage.view, ask)
        parts.append(stage.say("snl.ask.stay_on" if lasts else "snl.ask.stay"))
        choices.append(button(stage, "stay", "pass"))
    return Prompt(" ".join(parts), choices)


def _place(stage: SnlStage, seat: Seat) -> str:
    space = stage.view.players[seat].space
    label = inert(stage.setup.board.labels.get(space, ""))
    return stage.say("snl.ask.place", space=space, label=cut(label, 40)) if label else str(space)


def _candidate(stage: SnlStage, seat: Seat, what: object) -> str:
    return stage.say("snl.ask.candidate", name=short_name(stage, seat), what=what)


def _about_candidates(stage: SnlStage, ask: Ask, seats: list[Seat]) -> list[str]:
    players = stage.view.players
    effect = stage.setup.board.effects.get(ask.about)
    if effect and (effect.move or effect.code == "swap"):
        ahead = sorted(seats, key=lambda seat: -players[seat].space)
        return [_candidate(stage, seat, players[seat].space) for seat in ahead]
    if effect and effect.clothes:
        return [_candidate(stage, seat, clothes(stage, players[seat].clothes)) for seat in seats]
    return []  # What a player accepts is their own affair.


def _of_effect(stage: SnlStage, stem: str, name: str, **facts: object) -> str:
    """The phrase that ends in an effect's name. Those of a venue's effects are put together."""
    say, board = stage.say, stage.setup.board
    if name not in board.own:
        return say(stem + name, **facts)
    parts = say.commas(house.befalls(board, name, say))
    return say(f"{stem}own", effect=house.title(name), list=parts)


def _pick(stage: SnlStage, ask: Ask) -> Prompt:
    seats = picks.candidates(stage.setup, stage.view, ask)
    space, other = _place(stage, ask.seat), short_name(stage, ask.other)
    text = _of_effect(stage, "snl.ask.pick_", ask.about, space=space, other=other)
    verb = f"ask {_POSES_FOR}" if _chooses_a_pose(stage, ask) else "pick #"
    choices = [Choice(stage.cast.name(seat), verb + seat) for seat in seats]
    return Prompt(
        "\n".join([text, *_about_candidates(stage, ask, seats)]),
        [*choices, button(stage, "nobody", "pass")],
    )


def _chooses_a_pose(stage: SnlStage, ask: Ask) -> bool:
    for_a_pose = ask.kind == "pick" and ask.about in picks.FOR_A_POSE
    return for_a_pose and not consent.open_pose(stage.view, ask)


def _poses_for(stage: SnlStage, ask: Ask, seat: Seat) -> Prompt:
    poses = consent.choices(stage.setup, stage.view, ask.seat, seat)
    text = stage.say(
        "snl.ask.which_pose", name=short_name(stage, seat), space=_place(stage, ask.seat)
    )
    return Prompt(
        text,
        [
            *(
                Choice(listed_name(stage, pose.name), f"pick #{seat}, {pose.name}")
                for pose in poses
            ),
            button(stage, "unnamed", f"pick #{seat}"),
            button(stage, "back", "ask pick"),
        ],
    )


def _pose(stage: SnlStage, ask: Ask) -> Prompt:
    other, space = short_name(stage, ask.other), _place(stage, ask.other)
    pose = pose_name(stage, ask.pose, ask.pose_kind)
    terms = ["no_is_free"]
    if ask.about == "pull":
        terms = [
            "yes_skips_double" if stage.view.double_skip else "yes_skips",
            "no_goes_back" if stage.setup.options.refusal_penalty else "no_is_free",
        ]
    lines = [stage.say(f"snl.ask.{term}") for term in (*terms, "stop_any_time")]
    pair = animations.parts(stage.setup, ask.pose, ask.pose_kind)
    if pair and pair[0] != pair[1]:
        theirs, yours = (animations.part_name(part.animation) for part in pair)
        lines.insert(0, stage.say("pose.parts", theirs=theirs, yours=yours))
    text = "\n".join([stage.say("snl.ask.pose", other=other, pose=pose, space=space), *lines])
    if ask.about == "offer" and (posing := stage.view.pose_of(ask.other)):
        text += "\n" + _already_in(stage, posing.seats, CONSENT_BYTES - size(text) - 1)
    return Prompt(text, [button(stage, "accept", "accept"), button(stage, "refuse", "refuse")])


def _already_in(stage: SnlStage, seats: list[Seat], room: int) -> str:
    """Shorter names if need be, and then a count of those for whom there is no room."""
    ways = [(len(seats), 48), *((shown, 18) for shown in range(len(seats), -1, -1))]
    for shown, most in ways:
        names = [cut(stage.cast.name(seat), most) for seat in seats[:shown]]
        if shown < len(seats):
            names.append(stage.say("snl.ask.more", count=len(seats) - shown))
        if size(line := stage.say("snl.ask.already_in", list=stage.say.commas(names))) <= room:
            break
    return line


def _token(stage: SnlStage, ask: Ask) -> Prompt:
    player, mover = stage.view.players[ask.seat], stage.view.mover
    hazard = _of_effect(
        stage,
        "snl.hazard.",
        ask.about,
        space=player.space,
        target=stage.setup.board.targets.get(player.space),
        mover=short_name(stage, mover),
        mover_space=stage.view.players[mover].space,
    )
    return Prompt(
        stage.say("snl.ask.token", hazard=hazard, tokens=player.tokens),
        [button(stage, "spend", "token"), button(stage, "keep", "pass")],
    )


def _card(stage: SnlStage, ask: Ask, seat: Seat) -> Prompt:
    card = house.card(stage.setup.board, ask.about, dict(ask.hands)[seat], stage.say)
    off = Choice(stage.say("house.button.cards_off"), "cards off")
    return Prompt(
        f"{card}\n{stage.say('snl.ask.card')}",
        [button(stage, "done", "done"), button(stage, "pass", "pass"), off],
    )


_PROMPTS: dict[str, Callable[[SnlStage, Ask], Prompt]] = {
    "roll": _roll,
    "pick": _pick,
    "pose": _pose,
    "token": _token,
}


def prompt(stage: SnlStage, seat: Seat, path: str) -> Prompt | None:
    """A path that has gone stale leads back to the open question."""
    ask = stage.view.ask
    if ask is None or seat not in ask.seats or stage.view.halted:
        return None
    if ask.kind == "card":
        return _card(stage, ask, seat)
    other = Seat(path.removeprefix(_POSES_FOR))
    offers_poses = path and _chooses_a_pose(stage, ask)
    if offers_poses and other in picks.candidates(stage.setup, stage.view, ask):
        text, choices = _poses_for(stage, ask, other)
    else:
        text, choices = _PROMPTS[ask.kind](stage, ask)
    return Prompt(text if ask.kind == "pose" else cut(text, TEXT_BYTES), choices)
