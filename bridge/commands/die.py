"""Who rolls, and a match that is played with the venue's die in place of our Roll."""

from typing import get_args

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import LookAround, Menu, Outputs, Tell, TextBox
from bridge.commands.request import NEAR_MISSES, Request
from bridge.games.rules import Refused, Seat
from bridge.games.show import Choice, Prompt
from bridge.tables.die import SEARCH_SECONDS, NamedDie
from bridge.tables.people import AvatarKey, Person
from bridge.tables.settings import Roller
from bridge.tables.table import Table
from bridge.text import rolls
from bridge.text.names import is_just

_ROLLERS = get_args(Roller)
_FACE_BUTTONS = 6
"""A larger die's face is typed."""

_MAX_FACES = 9
"""As many as fit one dialog."""


def choose(ctx: Context, request: Request) -> Outputs:
    table, who, wanted = ctx.table, request.who, request.text.lower()
    if not wanted:
        yield _menu(ctx, request)
        return
    if wanted not in _ROLLERS:
        raise Refused("unknown_choice", known=list(_ROLLERS))
    if wanted == "venue" and not table.next.game.players_roll:
        raise Refused("no_rolls", game=table.next.title)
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
    if not (who := match.person(seat := match.roller)):
        raise Refused("no_roll_asked", headline=ctx.reader(request.who.avatar).headline())
    if request.text.lower() == "none":
        table.die.settle(who.avatar, 0)
        table.restart_clock()
        yield ctx.say_about(who, "dice.ignored", name=ctx.name(request.who), player=ctx.name(who))
        return
    player, (name, _, face) = match.names.name(seat), request.text.rpartition(" ")
    if not face.lstrip("-")[:1].isdecimal() or is_just(request.text, player):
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
    yield ctx.tell(request.who, "dice.roll_it_once", count=SEARCH_SECONDS)


def is_in_use(table: Table) -> bool:
    return table.match is not None and table.match.takes_venue_rolls


def is_awaited(table: Table) -> bool:
    """Whether a person is asked to roll the venue's die."""
    return is_in_use(table) and bool(table.require_match().roller)


def at_start(ctx: Context) -> Outputs:
    table = ctx.table
    if not is_in_use(table):
        return
    if table.die.named and ctx.place.hears_dice:
        # A bystander may share a player's name, and roll too.
        yield LookAround(None, [who.name for who in table.party.values()])
        return
    yield from _tell_runners(ctx, "dice.not_named" if ctx.place.hears_dice else "dice.cannot_hear")


def heard(ctx: Context, speaker: NamedDie, line: str, *, early: bool) -> Outputs:
    """A line of the die's. `early` if it came before the open question was shown."""
    table, match, die = ctx.table, ctx.table.match, ctx.table.die
    if not (match and die.named and die.named.key == speaker.key and match.takes_venue_rolls):
        return
    if die.search(ctx.now):
        yield from found(ctx, speaker)
    if not (who := match.person(match.roller)):
        return
    people = [*{**table.everyone(), **table.party.seen}.values()]
    reading = die.read(rolls.as_shown(line, speaker.name), who, match.die, people)
    if reading.kind == "not_theirs":
        return
    die.note_heard(who.avatar)
    if table.paused or early:
        if reading.kind != "doubt" or reading.forms:
            yield ctx.tell(who, "dice.in_pause" if table.paused else "dice.too_early")
    elif reading.kind == "roll":
        yield from announce(ctx, table.enter_roll(reading.faces[0], ctx.now))
    elif reading.kind == "wrong_size":
        yield ctx.tell(who, "dice.wrong_size", sides=match.die)
    elif die.doubt(reading):
        table.restart_clock()
        if len(die.doubts) == 1:
            yield ctx.tell(who, "dice.referred")
        yield from (_ask_runner(ctx, avatar, who) for avatar in table.runners())


def time_up(ctx: Context) -> Outputs:
    """A roll's time has run out. One that is in doubt is made by the bridge, and is not lost."""
    table, die = ctx.table, ctx.table.die
    if die.doubts:
        die.note_unanswered()
        yield ctx.say("dice.unanswered", player=ctx.seat_name(table.require_match().roller))
        yield from announce(ctx, table.enter_roll(None, ctx.now))
        return
    yield from announce(ctx, table.expire(ctx.now))
    if die.named and die.note_silence():
        yield from _tell_runners(ctx, "dice.silent", die=die.named.name)


def is_for_their_die(ctx: Context, request: Request) -> bool:
    """Whether it is a roll, or a word like one, while the venue's die is in use or looked for."""
    table, search = ctx.table, ctx.table.die.search(ctx.now)
    word = table.game.show.words.get(NEAR_MISSES.get(request.word, request.word))
    if not (word and word.rolls):
        return False
    if is_in_use(table):
        return not table.paused
    is_seeking = search and search.seeker == request.who.avatar
    return bool(is_seeking) and not table.is_asked(request.who.avatar)


def instead_of_rolling(ctx: Context, request: Request) -> Outputs:
    """A typed roll may be what sets the venue's die off, so only a second try is answered."""
    table, who = ctx.table, request.who
    is_theirs = table.is_asked(who.avatar) and table.require_match().roller
    if is_theirs and (request.source != "chat" or table.die.needs_reminder(who.avatar)):
        yield ctx.tell(who, "dice.use_theirs", sides=table.require_match().die)


def without_roll(reader: Context, prompt: Prompt) -> Prompt:
    """The open question, as it is put in such a match."""
    if not is_awaited(reader.table):
        return prompt
    choices = [choice for choice in prompt.choices if choice.action != "roll"]
    return Prompt(f"{prompt.text}\n{reader.words('dice.ask.use_theirs')}", choices)


def _ask_runner(ctx: Context, runner: AvatarKey, who: Person) -> Menu:
    """One dialog with every line in doubt, since each takes the place of the last."""
    table, words = ctx.table, ctx.reader(runner).words
    match, doubts = table.require_match(), table.die.doubts
    faces = list(dict.fromkeys(face for doubt in doubts for face in doubt.faces))[:_MAX_FACES]
    seat, key = match.seat_of(who.avatar), "count_face" if len(faces) > 1 else "count"
    choices = [
        *(Choice(words(f"dice.button.{key}", count=n), f"gr roll #{seat} {n}") for n in faces),
        Choice(words("runner.button.roll"), f"gr roll #{seat}"),
        Choice(words("dice.button.ignore"), "gr roll none"),
    ]
    lines = [
        words("dice.ask.doubt", player=match.names.name(seat), sides=match.die),
        *([words("dice.ask.count", face=faces[0])] if len(faces) == 1 else []),
        *(f"» {doubt.text}" for doubt in doubts),
    ]
    return Menu(runner, Prompt("\n".join(lines), choices), [], "gr roll", question=table.asked)


def _tell_runners(ctx: Context, key: str, **facts: object) -> Outputs:
    yield from (Tell(a, ctx.reader(a).words(key, **facts)) for a in ctx.table.runners())
