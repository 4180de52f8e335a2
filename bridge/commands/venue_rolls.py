"""A match that is played with the venue's die: what that die says counts, and our Roll does not."""

from bridge.commands import dice, mistakes
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import LookAround, Menu, Outputs, Tell
from bridge.commands.request import Request
from bridge.games.show import Choice, Prompt
from bridge.tables import timing, venue_die
from bridge.tables.people import AvatarKey, Person
from bridge.tables.records import NamedDie
from bridge.text import rolls

_MAX_FACES = 9
"""As many as fit one dialog."""


def at_start(ctx: Context) -> Outputs:
    table = ctx.table
    if not venue_die.in_use(table.match):
        return
    table.die.start_match()
    if table.die.named and ctx.place.hears_dice:
        # A bystander may share a player's name, and roll too.
        yield LookAround(None, [who.name for who in table.party.values()])
        return
    yield from _tell_runners(ctx, "dice.not_named" if ctx.place.hears_dice else "dice.cannot_hear")


def heard(ctx: Context, speaker: NamedDie, line: str, *, early: bool) -> Outputs:
    """A line of the die's. `early` if it came before the open question was shown."""
    table, match, die = ctx.table, ctx.table.match, ctx.table.die
    if not (match and die.named and die.named.key == speaker.key and venue_die.in_use(match)):
        return
    if die.search(ctx.now):
        yield from dice.found(ctx, speaker)
    if not (who := match.person(venue_die.roller(match))):
        return
    people = [*(table.everyone() | table.seen).values()]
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
        yield ctx.say("dice.unanswered", player=ctx.seat_name(venue_die.roller(table.match)))
        yield from announce(ctx, table.enter_roll(None, ctx.now))
        return
    yield from announce(ctx, timing.expire(table, ctx.now))
    if die.named and die.note_silence():
        yield from _tell_runners(ctx, "dice.silent", die=die.named.name)


def is_for_their_die(ctx: Context, request: Request) -> bool:
    """Whether it is a roll, or a word like one, while the venue's die is in use or looked for."""
    table, search = ctx.table, ctx.table.die.search(ctx.now)
    word = table.game.show.words.get(mistakes.NEAR_MISSES.get(request.word, request.word))
    if not (word and word.rolls):
        return False
    if venue_die.in_use(table.match):
        return not table.paused
    is_seeking = search and search.seeker == request.who.avatar
    return bool(is_seeking) and not table.is_asked(request.who.avatar)


def instead_of_rolling(ctx: Context, request: Request) -> Outputs:
    """A typed roll may be what sets the venue's die off, so only a second try is answered."""
    table, who = ctx.table, request.who
    is_theirs = table.is_asked(who.avatar) and venue_die.roller(table.match)
    if is_theirs and (request.source != "chat" or table.die.needs_reminder(who.avatar)):
        yield ctx.tell(who, "dice.use_theirs", sides=table.require_match().die)


def without_roll(reader: Context, prompt: Prompt) -> Prompt:
    """The open question, as it is put in such a match."""
    if not (venue_die.in_use(reader.table.match) and venue_die.roller(reader.table.match)):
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
