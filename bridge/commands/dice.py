"""A gamerunner chooses who rolls, names the venue's die, and enters a roll."""

from typing import get_args

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Menu, Outputs, Tell, TextBox
from bridge.commands.request import Request
from bridge.games.rules import Refused, Seat
from bridge.games.show import Choice, Prompt
from bridge.tables import venue_die
from bridge.tables.records import NamedDie
from bridge.tables.settings import Roller

_ROLLERS = get_args(Roller)
_FACE_BUTTONS = 6
"""A larger die's face is typed."""


def choose(ctx: Context, request: Request) -> Outputs:
    table, who, wanted = ctx.table, request.who, request.text.lower()
    if not wanted:
        yield _menu(ctx, request)
        return
    if wanted not in _ROLLERS:
        raise Refused("unknown_choice", known=list(_ROLLERS))
    if wanted == "venue" and not table.next.game.players_roll:
        raise Refused("no_rolls", game=table.next.game.title)
    table.next.choose_setting("dice", wanted)
    yield ctx.say(f"dice.next.{wanted}", name=ctx.name(who))
    if wanted == "venue":
        yield from _prepare(ctx, request)


def _prepare(ctx: Context, request: Request) -> Outputs:
    """Tell the gamerunner how the venue's rolls will reach the board."""
    if not ctx.place.hears_dice:
        yield ctx.tell(request.who, "dice.cannot_hear")
    elif die := ctx.table.die.named:
        yield ctx.tell(request.who, "dice.listens_to", die=die.name)
    else:
        yield from _search(ctx, request)


def name_die(ctx: Context, request: Request) -> Outputs:
    """With no text, look for the die. A key confirms one that was found, and `none` drops it."""
    table, name = ctx.table, ctx.name(request.who)
    if not ctx.place.hears_dice:
        yield ctx.tell(request.who, "dice.cannot_hear")
    elif not request.text:
        yield from _search(ctx, request)
    elif request.text.lower() == "none":
        table.die.drop()
        yield ctx.say("dice.dropped", name=name)
    else:
        yield ctx.say("dice.named", name=name, die=table.die.confirm(request.text).name)


def found(ctx: Context, die: NamedDie) -> Outputs:
    """The terminal has heard an object roll while it looked for the die."""
    if search := ctx.table.die.note_found(die):
        words, names = ctx.reader(search.seeker).words, search.found
        choices = [
            Choice(name if len(names) > 1 else words("dice.button.confirm"), f"gr die {key}")
            for key, name in names.items()
        ]
        text = words("dice.ask.confirm", die=words.all_of(names.values()), count=len(names))
        cancel = Choice(words("runner.button.cancel"), "gr cancel")
        yield Menu(search.seeker, Prompt(text, choices), [cancel], "gr die")


def end_failed_search(ctx: Context) -> Outputs:
    """Tell a gamerunner why their die may not have been found."""
    if seeker := ctx.table.die.end_failed_search(ctx.now):
        yield Tell(seeker, ctx.reader(seeker).words("dice.none_found"))


def enter(ctx: Context, request: Request) -> Outputs:
    """`NAME FACE`, or `none` for lines in doubt that were no roll. A missing face is asked for."""
    table, match = ctx.table, ctx.table.require_match()
    if not match.record.unchecked:
        raise Refused("dice_sealed")
    if table.paused:
        raise Refused("paused")
    if request.early or request.question not in (0, table.asked):
        raise Refused("moved_on")
    if not (who := match.person(seat := venue_die.roller(match))):
        raise Refused("no_roll_asked", headline=ctx.reader(request.who.avatar).headline())
    if request.text.lower() == "none":
        table.die.settle(who.avatar, 0)
        table.restart_clock()
        yield ctx.say_about(who, "dice.ignored", name=ctx.name(request.who), player=ctx.name(who))
        return
    player, (name, _, face) = match.names.name(seat), request.text.rpartition(" ")
    if not face.lstrip("-")[:1].isdecimal() or request.text.casefold() == player.casefold():
        name, face = request.text, ""
    if name and ctx.find(name) != seat:
        raise Refused("not_their_roll", name=player)
    if not face:
        yield from _ask_face(ctx, request, seat)
        return
    if not (face.isdecimal() and 1 <= int(face) <= match.die):
        raise Refused("bad_face", sides=match.die)
    if table.die.settle(who.avatar, int(face)):
        yield ctx.tell(request.who, "dice.learned")
    outcome = table.enter_roll(int(face), ctx.now)
    yield ctx.say("dice.entered", name=ctx.name(request.who), player=player, face=int(face))
    yield from announce(ctx, outcome)


def _ask_face(ctx: Context, request: Request, seat: Seat) -> Outputs:
    match, avatar = ctx.table.require_match(), request.who.avatar
    text = ctx.reader(avatar).words("dice.ask.face", player=match.names.name(seat), sides=match.die)
    ctx.table.restart_clock()
    if match.die > _FACE_BUTTONS:
        yield TextBox(avatar, text, f"gr roll #{seat}")
    else:
        faces = [Choice(str(n), f"gr roll #{seat} {n}") for n in range(1, match.die + 1)]
        yield ctx.menu(request, Prompt(text, faces))._replace(question=ctx.table.asked)


def _menu(ctx: Context, request: Request) -> Menu:
    words, die = ctx.reader(request.who.avatar).words, ctx.table.die.named
    choices = [Choice(words(f"dice.button.{name}"), f"gr dice {name}") for name in _ROLLERS]
    lines = [words(f"dice.ask.{ctx.table.next.dice}")]
    if ctx.place.hears_dice:
        choices.append(Choice(words("dice.button.name"), "gr die"))
    if ctx.place.hears_dice and die:
        choices.append(Choice(words("dice.button.drop"), "gr die none"))
        lines.append(words("dice.listens_to", die=die.name))
    return ctx.menu(request, Prompt("\n".join(lines), choices))


def _search(ctx: Context, request: Request) -> Outputs:
    ctx.table.die.look_for(request.who.avatar, ctx.now)
    yield ctx.tell(request.who, "dice.roll_it_once", count=venue_die.SEARCH_SECONDS)
