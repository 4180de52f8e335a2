"""The gamerunner's commands, `/gr …`, and their menus."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from bridge.commands import (
    choices,
    clock,
    corrections,
    die,
    evening,
    nights,
    outfits,
    pages,
    poll,
    rounds,
)
from bridge.commands.context import Context
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request, split
from bridge.games.game import Faults
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables.people import Person
from bridge.text.wording import Wording

_AIMED = ("skip", "roll", "undo")
"""What counts only for the question that was open when its button was shown."""
_CONFIRMS = {"again": "runner.confirm_again", "end": "runner.confirm_end"}


def run(ctx: Context, request: Request) -> Outputs:
    if not ctx.table.is_runner(request.who):
        raise Refused("runners_only")
    word, text = split(request.text)
    own = ctx.table.game.show.runner_words
    question = request.question if word in _AIMED else 0
    request = replace(request, word=f"gr {word}".strip(), text=text, question=question)
    try:
        if word in COMMANDS:
            yield from COMMANDS[word](ctx, request)
        elif word in own:
            yield from corrections.game_command(ctx, request, word)
        else:
            raise Refused("unknown_runner_command", known=[*filter(None, COMMANDS), *own])
    except Faults as faults:
        raise Refused("bad_setting", fault=faults.faults[0]) from None


def looked_around(ctx: Context, near: Sequence[Person], then: Request | None) -> Request | None:
    """The terminal has seen these people. Returns `then` if it is to be carried out again.

    A gamerunner's list is shown anew only if it lacked any of them.
    """
    known = ctx.table.everyone()
    for who in near:
        ctx.table.party.see(who)
    if then and not then.word.startswith("gr"):
        return replace(then, source="again", near=tuple(near))
    if then and ctx.table.is_runner(then.who) and any(who.avatar not in known for who in near):
        return replace(then, word="gr", text=then.word.removeprefix("gr "), source="again")
    return None


def buttons(reader: Context) -> list[Choice]:
    """The common acts that apply now. In a game each keeps its place, for a finger on a HUD."""
    table, match = reader.table, reader.table.match
    if not (match and table.running):
        return _applying(
            reader,
            {"ready": not reader.is_alone, "undo": match, "start": True}
            | {"night": table.venue.settings.nights, "game": True, "options": table.options()}
            | {"bots": True, "evening": table.evening.standings.games, "post": match},
        )
    own = [
        Choice(reader.words.resolve(entry.label), f"gr {'confirm ' * bool(entry.confirm)}{word}")
        for word, entry in table.game.show.runner_words.items()
        if not entry.about_player
    ]
    first = [reader.button("resume", "gr resume")] if table.paused else _buttons(reader, "skip")
    return [
        *first,
        *_buttons(reader, "undo", "correct", "pace", "remove", "confirm end"),
        *own,
        *_applying(reader, {"roll": match.record.unchecked}),
    ]


def rare_buttons(reader: Context) -> list[Choice]:
    """The rest of those that apply now."""
    table, match = reader.table, reader.table.match
    acts: dict[str, object]
    if match and table.running:
        acts = {"confirm again": True, "order": True, "options": table.options(), "post": True}
        acts |= {"evening": table.evening.standings.games, "dice": match.record.venue_dice}
        acts["allow"] = len(match.seats) > len(match.order)
    else:
        acts = {"pace": True, "dice": True, "remove": table.party, "confirm end": match}
    acts["outfit"] = table.party and table.offered_game.rules.outfits
    acts |= {"token": True, "ban": True, "unban": table.venue.banned()}
    return _applying(reader, acts | {"hand": True, "console": True})


def _applying(reader: Context, acts: Mapping[str, object]) -> list[Choice]:
    return _buttons(reader, *(command for command, applies in acts.items() if applies))


def _buttons(reader: Context, *commands: str) -> list[Choice]:
    return list(_worded(reader.words, commands))


@lru_cache(maxsize=256)
def _worded(words: Wording, commands: Sequence[str]) -> Sequence[Choice]:
    return [
        Choice(words(f"runner.button.{command.removeprefix('confirm ')}"), f"gr {command}")
        for command in commands
    ]


def _menu(ctx: Context, request: Request) -> Outputs:
    reader = ctx.reader(request.who.avatar)
    choices = [*buttons(reader), Choice(reader.words("board.button.more"), "gr more")]
    prompt = Prompt(reader.headline_within(), choices)
    yield ctx.menu(replace(request, question=ctx.table.asked), prompt)


def _more(ctx: Context, request: Request) -> Outputs:
    reader = ctx.reader(request.who.avatar)
    prompt = Prompt(reader.headline_within(), [*rare_buttons(reader), reader.button("back", "gr")])
    yield ctx.menu(request, prompt)


def _confirm(ctx: Context, request: Request) -> Outputs:
    word, reader = request.text.lower(), ctx.reader(request.who.avatar)
    own = ctx.table.game.show.runner_words.get(word)
    question = own.confirm if own else _CONFIRMS.get(word, "")
    if not question:
        raise Refused("unknown_command")
    if not ctx.table.running:
        yield from run(ctx, replace(request, text="ready" if word == "again" else word))
        return
    choices = [Choice(reader.words("runner.button.sure"), f"gr {word}")]
    if word == "again" and not ctx.is_alone:
        choices.insert(0, Choice(reader.words("runner.button.ready"), "gr ready anew"))
    if own and own.poll:
        choices.append(Choice(reader.words("runner.button.poll"), f"gr poll {word}"))
    text = f"{reader.words.resolve(question)}\n{reader.headline()}"
    yield ctx.menu(request, Prompt(text, [*choices, *_buttons(reader, "cancel")]))


def _cancel(ctx: Context, request: Request) -> Outputs:
    yield ctx.tell(request.who, "runner.cancelled")


def _order(ctx: Context, request: Request) -> Outputs:
    yield ctx.public(Context.order)


def _post(ctx: Context, request: Request) -> Outputs:
    table, who = ctx.table, request.who
    table.require_match().post(ctx.now)
    if table.venue.sites:
        yield ctx.say("runner.posting", name=ctx.name(who))
    else:
        yield ctx.tell(who, "runner.no_site")
    yield from ctx.link(who, "runner.picture", f"/t/{table.id}/board.png")


COMMANDS: dict[str, Callable[[Context, Request], Outputs]] = {
    "": _menu,
    "start": rounds.start,
    "again": rounds.again,
    "ready": rounds.ready_check,
    "end": rounds.end,
    "evening": evening.run,
    "pause": clock.pause,
    "resume": clock.resume,
    "skip": corrections.skip,
    "order": _order,
    "undo": corrections.undo,
    "dice": die.choose,
    "die": die.name_die,
    "roll": die.enter,
    "pace": clock.choose,
    "time": clock.own_clock,
    "outfit": outfits.choose,
    "correct": corrections.correct,
    "gone": corrections.gone,
    "post": _post,
    "console": pages.console,
    "poll": poll.call_poll,
    "remove": corrections.remove,
    "allow": corrections.allow,
    "ban": corrections.ban,
    "unban": corrections.unban,
    "token": corrections.grant,
    "hand": corrections.hand_over,
    "options": choices.menu,
    "set": choices.change,
    "game": choices.switch_game,
    "night": nights.load,
    "bots": choices.bots,
    "more": _more,
    "confirm": _confirm,
    "cancel": _cancel,
}
