"""A gamerunner's menu of corrections, and what an undo has changed for a player."""

from collections.abc import Iterator

from bridge.games import correcting
from bridge.games.rules import Seat
from bridge.games.show import Choice, Prompt
from bridge.games.snl.rules.hazards import outfit
from bridge.games.snl.show import standings
from bridge.games.snl.show.prompts import button
from bridge.games.snl.show.wording import SnlStage, clothes, short_name


def correction(stage: SnlStage, seat: Seat, word: str) -> Prompt | None:
    if seat not in stage.view.order:
        return None
    say, name, player = stage.say, short_name(stage, seat), stage.view.players[seat]
    egg = "off" if player.egg else "on"
    egg_button = button(stage, f"egg_{egg}", f"gr egg #{seat} {egg}")
    if word == "move":
        return Prompt(say("snl.correct.move", name=name, space=player.space), [])
    if word == "clothes":
        text = say("snl.correct.clothes", name=name, clothes=clothes(stage, player.clothes))
        counts = range(outfit(stage.setup.board, player) + 1)
        return Prompt(text, correcting.numbers(seat, word, counts))
    if word == "egg":
        return Prompt(say(f"snl.correct.egg_{egg}", name=name), [egg_button])
    if word:
        return correcting.values(stage, seat, word, skips=player.skips, away=player.away)
    notes = standings.rows(stage, [seat])[0].notes
    standing = say("snl.correct.standing", space=player.space, list=notes)
    choices: list[Choice] = [
        button(stage, "correct_space", f"gr move #{seat}"),
        button(stage, "correct_clothes", f"gr clothes #{seat}"),
        egg_button,
        *correcting.choices(stage, seat, away=player.away),
    ]
    return Prompt(say("correct.ask.what", name=name, standing=standing), choices)


def figures(stage: SnlStage, seat: Seat) -> dict[str, int]:
    player = stage.view.players[seat]
    return {"move": player.space, "clothes": player.clothes, "skips": player.skips}


def changes(before: SnlStage, after: SnlStage, seat: Seat) -> str:
    if seat not in after.view.order:
        return ""
    if seat not in before.view.order:
        return f"{after.say('snl.undone.back_in')} {standings.whereabouts(after, seat)}"
    return " ".join(_changes(before, after, seat))


def _changes(before: SnlStage, after: SnlStage, seat: Seat) -> Iterator[str]:
    say, was, me = after.say, before.view.players[seat], after.view.players[seat]
    if before.view.pose_of(seat) and not after.view.pose_of(seat):
        yield say("snl.undone.unposed")
    if me.space != was.space:
        yield say("snl.undone.space" if me.space else "snl.undone.start", space=me.space)
    if me.clothes > was.clothes:
        yield say("snl.undone.regain", count=me.clothes - was.clothes, left=me.clothes)
    elif me.clothes < was.clothes:
        yield say("snl.undone.clothes", clothes=clothes(after, me.clothes))
    if me.skips != was.skips:
        yield say("correct.undone.skips" if me.skips else "correct.undone.no_skips", count=me.skips)
    if me.egg != was.egg:
        yield say("snl.undone.egg" if me.egg else "snl.undone.no_egg")
    if me.tokens != was.tokens:
        yield say("snl.undone.tokens", count=me.tokens)
    if me.away != was.away:
        yield say("snl.undone.away" if me.away else "snl.undone.here")
    owed_before = seat in (*before.view.owed, before.view.retaking)
    if owed_before and seat not in (*after.view.owed, after.view.retaking):
        yield say("snl.undone.turn")
