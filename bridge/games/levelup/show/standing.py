"""How things stand: for one player, for the table, as pictures, and for a correction."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, pairwise

from board_art.palette import token_colour
from board_art.scenes import Character, Figure, Score, SheetScene, StairScene, Step
from bridge.games import correcting
from bridge.games.levelup.rules import rounds, turn
from bridge.games.levelup.rules.staircase import SPOTS
from bridge.games.levelup.rules.state import LEVELS, OUT, ROUNDS, TOP, Player, Setup, State
from bridge.games.levelup.show import describe
from bridge.games.levelup.show.describe import LevelUpStage, sentences
from bridge.games.rules import Event, Seat, is_bot
from bridge.games.show import Feat, Prompt, Row
from bridge.text.wording import Wording

TITLE = "Level Up!"


def whereabouts(stage: LevelUpStage, seat: Seat) -> str:
    say, me = stage.say, stage.view.player(seat)
    if me is None:
        return say("levelup.where.no_seat")
    no_cards = say("levelup.where.no_cards", count=me.no)
    lines = [
        sentences(
            describe.own_lineup(stage, me.lineup),
            say("levelup.where.worth", count=rounds.worth(stage.view, me)),
        ),
        sentences(
            say("levelup.where.score", count=me.score, cards=no_cards),
            say("levelup.where.frozen") if me.skips else "",
            say("levelup.where.away") if me.away else "",
        ),
        describe.hand(stage, me.hand),
        *(describe.explain(stage, card) for card in sorted(set(me.hand))),
    ]
    if me.vote and stage.view.phase == "vote":
        lines.append(say("levelup.where.vote", vote=describe.vote_name(stage, me.vote)))
    return "\n".join(lines)


def effects(stage: LevelUpStage) -> str:
    setup, view, say = stage.setup, stage.view, stage.say
    rules = sentences(
        say("levelup.effects.round", round=view.round, rounds=ROUNDS),
        say(f"levelup.effects.{setup.power_ups}", card=describe.card_name(stage, "super_star")),
        say("levelup.effects.moon", points=rounds.MOON) if view.round == ROUNDS else "",
    )
    lines = [rules, *describe.staircase(stage)]
    if frozen := [player.seat for player in view.players if player.skips]:
        lines.append(say("levelup.effects.frozen", who=describe.people(stage, frozen)))
    return "\n".join(lines)


def subtitle(stage: LevelUpStage) -> str:
    return stage.say("levelup.subtitle", round=stage.view.round, rounds=ROUNDS)


def standings(stage: LevelUpStage) -> list[Row]:
    return [
        Row(
            player.seat,
            str(player.score),
            notes(stage, player),
            token_colour(number - 1),
            number=number,
            score=player.score,
            worded=stage.say("levelup.note.points", count=player.score),
        )
        for player, number in _badges(stage.view)
    ]


def backdrop(setup: Setup, say: Wording) -> StairScene:
    return StairScene(
        tuple(Step(level, SPOTS.get(level)) for level in LEVELS),
        tuple(Character(name, number) for number, name in enumerate(setup.characters)),
        title=TITLE,
    )


def scene(stage: LevelUpStage, events: Sequence[Event]) -> StairScene:
    """The move that ends a round shows how it ended, not the empty staircase of the next."""
    # Release 1 did not record the staircase at a round's end.
    ends = [event for event in events if event.kind == "scored" and "levels" in event.facts]
    if stage.view.winners or not ends:
        return _stairs(stage, events, describe.headline(stage))
    return round_end(stage, ends[-1])


def round_end(stage: LevelUpStage, scored: Event) -> StairScene:
    number, levels, blocked = (scored.facts[fact] for fact in ("round", "levels", "blocked"))
    ended = replace(stage.view, round=number, levels=levels, blocked=blocked, blocks={})
    elected = stage.setup.characters[levels.index(TOP)] if TOP in levels else ""
    key = "levelup.round_end.elected" if elected else "levelup.round_end.stuck"
    caption = stage.say(key, round=number, character=elected)
    picture = _stairs(replace(stage, view=ended), (), caption)
    scores = (replace(score, notes="", to_move=False) for score in _scores(stage))
    return replace(picture, scores=tuple(scores))


def _stairs(stage: LevelUpStage, events: Sequence[Event], caption: str) -> StairScene:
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
        f"{TITLE} {subtitle(stage)}",
        caption=caption,
    )


def sheet(stage: LevelUpStage) -> SheetScene:
    played = (stage.say("levelup.sheet.round", round=number + 1) for number in range(ROUNDS))
    headings = (*played, stage.say("levelup.sheet.coins"))
    return SheetScene(headings, _scores(stage), TITLE, caption=describe.headline(stage))


def story(stage: LevelUpStage, seat: Seat) -> list[Figure]:
    me = stage.view.player(seat) or Player(seat)
    rival = max(player.score for player in stage.view.players if player is not me)
    say = stage.say
    margin = Figure(f"{me.score - rival:+}", say("levelup.story.lead"))
    if me.score == rival:
        tie = "levelup.story.shared" if len(stage.view.winners) > 1 else "levelup.story.tie_break"
        large, _, small = say(tie).partition("\n")
        margin = Figure(large, small)
    return [
        Figure(str(me.score), say("levelup.story.points")),
        Figure(str(max(me.rounds, default=0)), say("levelup.story.best_round")),
        margin,
    ]


def feats(stage: LevelUpStage, seat: Seat) -> list[Feat]:
    me = stage.view.player(seat) or Player(seat)
    gains = (later - earlier for earlier, later in pairwise(me.rounds))
    return [
        Feat("levelup.award.round", max(me.rounds, default=0)),
        Feat("levelup.award.comeback", max(gains, default=0)),
        Feat("levelup.award.coins", me.coins, adds_up=True),
    ]


def notes(stage: LevelUpStage, player: Player) -> str:
    if stage.view.winners:
        return ""
    marks = {
        "levelup.note.no_cards": player.no,
        "levelup.note.no_cards_gone": not player.no,
        "levelup.note.frozen": player.skips,
        "levelup.note.away": player.away,
    }
    return stage.say.commas(stage.say(key, count=player.no) for key, on in marks.items() if on)


def _badges(view: State) -> list[tuple[Player, int]]:
    """Seat 4 wears 4, so that "Player 4" and "#4" agree with the picture. Bots take the rest."""
    worn = {int(player.seat) for player in view.players if not is_bot(player.seat)}
    spare = (number for number in count(1) if number not in worn)
    return [(p, next(spare) if is_bot(p.seat) else int(p.seat)) for p in view.players]


def _scores(stage: LevelUpStage) -> tuple[Score, ...]:
    view = stage.view
    awaited = turn.awaited(view)
    # A scenario may start in a later round, with no record of those before.
    played = ROUNDS if view.winners else view.round - 1
    return tuple(
        Score(
            stage.cast.art_name(player.seat),
            number - 1,
            player.score,
            notes(stage, player),
            player in awaited,
            player.seat in view.winners,
            (
                *[""] * (played - len(player.rounds)),
                *map(str, player.rounds),
                *[""] * (ROUNDS - played),
                str(player.coins) if view.winners else "",
            ),
        )
        for player, number in _badges(view)
    )


def correction(stage: LevelUpStage, seat: Seat, word: str = "") -> Prompt | None:
    player = stage.view.player(seat)
    if player is None:
        return None
    if word:
        return correcting.values(stage, seat, word, skips=player.skips, away=player.away)
    text = stage.say("correct.ask.what", name=stage.cast.name(seat), standing=notes(stage, player))
    return Prompt(text, correcting.choices(stage, seat, away=player.away))


def figures(stage: LevelUpStage, seat: Seat) -> dict[str, int]:
    player = stage.view.player(seat)
    return {"skips": player.skips} if player else {}


def changes(before: LevelUpStage, after: LevelUpStage, seat: Seat) -> str:
    say, was, me = after.say, before.view.player(seat), after.view.player(seat)
    if me is None:
        return ""
    if was is None:
        return whereabouts(after, seat)
    skips = "correct.undone.skips" if me.skips else "correct.undone.no_skips"
    handed_back = was.vote and not me.vote and after.view.phase == "vote"
    return sentences(
        describe.own_lineup(after, me.lineup) if me.lineup != was.lineup else "",
        describe.hand(after, me.hand) if sorted(me.hand) != sorted(was.hand) else "",
        say("levelup.no_cards", count=me.no) if me.no != was.no else "",
        say("levelup.undone.score", count=me.score) if me.score != was.score else "",
        say(skips, count=me.skips) if me.skips != was.skips else "",
        say("levelup.undone.vote") if handed_back else "",
    )
