"""A gamerunner's menu of corrections, and what an undo has changed for a player."""

from bridge.games import correcting
from bridge.games.levelup.show import describe, standing
from bridge.games.levelup.show.describe import LevelUpStage, sentences
from bridge.games.rules import Seat
from bridge.games.show import Prompt


def correction(stage: LevelUpStage, seat: Seat, word: str = "") -> Prompt | None:
    player = stage.view.player(seat)
    if player is None:
        return None
    if word:
        return correcting.values(stage, seat, word, skips=player.skips, away=player.away)
    notes = standing.notes(stage, player)
    text = stage.say("correct.ask.what", name=stage.cast.name(seat), standing=notes)
    return Prompt(text, correcting.choices(stage, seat, away=player.away))


def figures(stage: LevelUpStage, seat: Seat) -> dict[str, int]:
    player = stage.view.player(seat)
    return {"skips": player.skips} if player else {}


def changes(before: LevelUpStage, after: LevelUpStage, seat: Seat) -> str:
    say, was, me = after.say, before.view.player(seat), after.view.player(seat)
    if me is None:
        return ""
    if was is None:
        return standing.whereabouts(after, seat)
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
