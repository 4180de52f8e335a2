"""A match that is played with the venue's die: what that die says counts, and our Roll does not."""

from collections.abc import Sequence

from bridge.commands import mistakes
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import LookAround, Menu, Outputs, Tell
from bridge.commands.request import Request
from bridge.games.show import Choice, Prompt
from bridge.tables import venue_die
from bridge.tables.people import AvatarKey, Crowd, Person
from bridge.tables.records import NamedDie
from bridge.text import rolls
from bridge.text.names import Known


def at_start(ctx: Context) -> Outputs:
    table = ctx.table
    if not venue_die.in_use(table):
        return
    if table.named_die and ctx.place.hears_dice:
        yield LookAround(None)  # A bystander may share a player's name, and roll too.
        return
    key = "dice.not_named" if ctx.place.hears_dice else "dice.cannot_hear"
    yield from (Tell(avatar, ctx.reader(avatar).words(key)) for avatar in table.runners())


def heard(ctx: Context, speaker: NamedDie, line: str, *, early: bool) -> Outputs:
    """A line of the die's. `early` if it came before the open question was shown."""
    table, match, die = ctx.table, ctx.table.match, ctx.table.named_die
    if not (match and die and die.key == speaker.key and venue_die.in_use(table)):
        return
    if not (who := match.person(venue_die.roller(table))):
        return
    known = {key: Known(p.name, p.username) for key, p in (table.everyone() | table.seen).items()}
    people, face, sides = rolls.read(line, speaker.name, known)
    if people and who.avatar not in people:
        return
    table.die_watch.told.update(people)
    if table.paused or early:
        key = "dice.in_pause" if table.paused else "dice.too_early"
        yield from [ctx.tell(who, key)] if people == [who.avatar] else ()
    elif not people or not (face or sides == rolls.ODD_DIE):
        yield from _unread(ctx, who, line, is_theirs=bool(people))
    elif sides not in (0, match.die) or face > match.die:
        if people == [who.avatar]:
            yield ctx.tell(who, "dice.wrong_size", sides=match.die)
    elif len(people) > 1:
        yield from _refer(ctx, who, people, face)
    else:
        yield from announce(ctx, venue_die.enter(table, face, ctx.now))


def is_for_their_die(ctx: Context, request: Request) -> bool:
    """Whether it is a roll, or a word like one, while the venue's die is in use or looked for."""
    table, search = ctx.table, ctx.table.die_watch.search
    word = table.game.show.words.get(mistakes.NEAR_MISSES.get(request.word, request.word))
    if not (word and word.rolls):
        return False
    if venue_die.in_use(table):
        return not table.paused
    is_seeking = search and search.seeker == request.who.avatar and ctx.now < search.ends
    return bool(is_seeking) and not table.is_asked(request.who.avatar)


def instead_of_rolling(ctx: Context, request: Request) -> Outputs:
    """A typed roll may be what sets the venue's die off, so only a second try is answered."""
    table, who = ctx.table, request.who
    is_theirs = table.is_asked(who.avatar) and venue_die.roller(table)
    if is_theirs and (request.source != "chat" or venue_die.needs_reminder(table, who.avatar)):
        yield ctx.tell(who, "dice.use_theirs", sides=table.require_match().die)


def without_roll(reader: Context, prompt: Prompt) -> Prompt:
    """The open question, as it is put in such a match."""
    if not (venue_die.in_use(reader.table) and venue_die.roller(reader.table)):
        return prompt
    choices = [choice for choice in prompt.choices if choice.action != "roll"]
    return Prompt(f"{prompt.text}\n{reader.words('dice.ask.use_theirs')}", choices)


def _unread(ctx: Context, who: Person, line: str, *, is_theirs: bool) -> Outputs:
    """Tell the gamerunners of a line of the die's that could not be taken as a roll.

    Only a line that names the roller restarts the clock: another may be a bystander's.
    """
    table, seat = ctx.table, ctx.table.require_match().seat_of(who.avatar)
    if is_theirs and venue_die.refer(table):
        yield ctx.tell(who, "dice.referred")
    if venue_die.note_unread(table):
        key = "dice.unread" if is_theirs else "dice.unknown_name"
        for avatar in table.runners():
            words = ctx.reader(avatar).words
            yield Tell(avatar, words(key, line=line, player=ctx.name(who), seat=seat))


def _refer(ctx: Context, who: Person, people: Sequence[AvatarKey], face: int) -> Outputs:
    table, seat = ctx.table, ctx.table.require_match().seat_of(who.avatar)
    names = Crowd(table.everyone()).names
    is_first = venue_die.refer(table)
    if is_first:
        yield ctx.tell(who, "dice.referred")
    if not (is_first or venue_die.note_unread(table)):
        return
    for avatar in table.runners():
        words, player = ctx.reader(avatar).words, names[who.avatar].display
        fitting = words.one_of(names[key].display for key in people)
        text = words("dice.ask.whose", names=fitting, face=face, player=player, seat=seat)
        if is_first:
            count = Choice(words("dice.button.count"), f"gr roll #{seat} {face}")
            cancel = Choice(words("dice.button.ignore"), "gr cancel")
            yield Menu(avatar, Prompt(text, [count, cancel]), [], "gr roll", question=table.asked)
        else:
            yield Tell(avatar, text)
