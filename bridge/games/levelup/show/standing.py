"""How things stand: for one player, for the table, and as pictures."""

from collections.abc import Sequence

from board_art.palette import token_colour
from board_art.scenes import Character, Figure, Score, SheetScene, StairScene, Step
from bridge.games.levelup.rules import rounds, turn
from bridge.games.levelup.rules.staircase import SPOTS
from bridge.games.levelup.rules.state import LEVELS, OUT, ROUNDS, Player, Setup
from bridge.games.levelup.show import wording
from bridge.games.levelup.show.wording import Sight, counted
from bridge.games.rules import Event
from bridge.games.show import Row

TITLE = "Level Up!"

_DRAWS = {
    "block": "Opening a ? Block draws a Power Up.",
    "star": "Only a {super_star} draws a Power Up.",
    "turn": "Every move draws a Power Up.",
    "never": "No Power Ups are drawn.",
}


def whereabouts(stage: Sight, seat: str) -> str:
    me = stage.view.player(seat)
    if me is None:
        return "You have no seat in this game."
    lines = [
        f"{wording.own_lineup(stage, me.lineup)} Worth {rounds.worth(stage.view, me)} now.",
        f"You have {counted(me.score, 'point')} and {counted(me.no, 'NO card')}."
        + " You will miss a turn." * bool(me.skips)
        + " You are marked as away." * me.away,
        wording.hand(stage.setup, me.hand),
        *(wording.explain(stage.setup, card) for card in sorted(set(me.hand))),
    ]
    if me.vote and stage.view.phase == "vote":
        lines.append(f"Your vote is {wording.vote_name(stage.setup, me.vote)}.")
    return "\n".join(lines)


def effects(stage: Sight) -> str:
    view = stage.view
    draws = _DRAWS[stage.setup.power_ups].format_map(stage.setup.card_names)
    moon = f" Scoring nothing this round is worth {rounds.MOON}." * (view.round == ROUNDS)
    lines = [f"Round {view.round} of {ROUNDS}. {draws}{moon}", *wording.staircase(stage)]
    if frozen := [player.seat for player in view.players if player.skips]:
        lines.append(f"To miss a turn: {wording.people(stage, frozen)}")
    return "\n".join(lines)


def standings(stage: Sight) -> list[Row]:
    return [
        Row(player.seat, str(player.score), _notes(stage, player), token_colour(place))
        for place, player in enumerate(stage.view.players)
    ]


def backdrop(setup: Setup, theme: str) -> StairScene:
    return StairScene(
        tuple(Step(level, SPOTS.get(level)) for level in LEVELS),
        tuple(Character(name, number) for number, name in enumerate(setup.characters)),
        title=TITLE,
    )


def scene(stage: Sight, events: Sequence[Event]) -> StairScene:
    view = stage.view
    moved = {event.facts["character"] for event in events if "end" in event.facts}
    return StairScene(
        tuple(
            Step(
                level, SPOTS.get(level), view.blocked.count(level), len(view.blocks.get(level, ()))
            )
            for level in LEVELS
        ),
        tuple(
            Character(name, number, at if at >= 0 else None, at == OUT, number in moved and at >= 0)
            for number, (name, at) in enumerate(
                zip(stage.setup.characters, view.levels, strict=True)
            )
        ),
        _scores(stage),
        f"{TITLE} Round {view.round} of {ROUNDS}",
        caption=wording.headline(stage),
    )


def sheet(stage: Sight) -> SheetScene:
    headings = (*(f"Round {number + 1}" for number in range(ROUNDS)), "Coins")
    return SheetScene(headings, _scores(stage), TITLE, caption=wording.headline(stage))


def story(stage: Sight, seat: str) -> list[Figure]:
    me = stage.view.player(seat) or Player(seat)
    rival = max(player.score for player in stage.view.players if player is not me)
    tie = Figure("Shared", "win") if len(stage.view.winners) > 1 else Figure("Won", "tie-break")
    return [
        Figure(str(me.score), "points"),
        Figure(str(max(me.rounds, default=0)), "best round"),
        tie if me.score == rival else Figure(f"{me.score - rival:+}", "lead"),
    ]


def _notes(stage: Sight, player: Player) -> str:
    if stage.view.winners:
        return ""
    cards = f"{counted(player.no, 'NO card')} left" if player.no else "out of NO cards"
    marks = {cards: True, "misses a turn": player.skips, "away": player.away}
    return ", ".join(mark for mark, applies in marks.items() if applies)


def _scores(stage: Sight) -> tuple[Score, ...]:
    view = stage.view
    awaited = turn.awaited(view)
    # A scenario may start in a later round, with no record of those before.
    played = ROUNDS if view.winners else view.round - 1
    return tuple(
        Score(
            stage.cast.art_name(player.seat),
            place,
            player.score,
            _notes(stage, player),
            player in awaited,
            player.seat in view.winners,
            (
                *[""] * (played - len(player.rounds)),
                *map(str, player.rounds),
                *[""] * (ROUNDS - played),
                str(player.coins) if view.winners else "",
            ),
        )
        for place, player in enumerate(view.players)
    )
