"""Telling people what will be played, and asking again when that goes beyond their yes."""

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request
from bridge.games.game import Faults
from bridge.games.rules import Refused
from bridge.games.show import Prompt
from bridge.tables import polling, rounds, seating
from bridge.tables.people import Person
from bridge.tables.table import Table
from bridge.tables.terms import Terms
from bridge.text.wording import Wording, wording


def upcoming(ctx: Context) -> Terms:
    """Those of the next match."""
    return rounds.next_terms(ctx.table, ctx.table.next_theme(adult=ctx.place.adult))


def offered(ctx: Context) -> Terms:
    """Those of the match that one who joins now would play."""
    return rounds.match_terms(ctx.table) if ctx.table.running else upcoming(ctx)


def about(table: Table, words: Wording) -> str:
    """The offered game in three lines, as it is set up at this table."""
    show = table.offered_game.show
    try:
        return show.about(rounds.offered_setup(table), words)
    except Faults:
        return show.intro(words)


def about_shown(table: Table, words: Wording) -> str:
    """The same for the game on the board, which after a win need not be the next one."""
    return about(table, words) if table.game is table.offered_game else table.game.show.intro(words)


def advice(ctx: Context) -> str:
    """How to get ready for the next game, worded in that game's theme."""
    table = ctx.table
    words = wording(ctx.language, table.next_theme(adult=ctx.place.adult))
    try:
        return table.next.game.show.before_start(table.next.setup(), words)
    except Faults:  # Whoever starts it is told.
        return words("game.before_start")


def how_it_began(ctx: Context) -> str:
    match = ctx.table.require_match()
    return match.game.show.before_start(match.setup, ctx.words)


def seat_limit(ctx: Context) -> str:
    return ctx.words("seats.limit", count=ctx.table.next.game.players[-1])


def is_crowded(table: Table, newcomers: int = 0) -> bool:
    return len(table.party) + newcomers > table.next.game.players[-1]


def follow(ctx: Context, *, game_was_said: bool = False) -> Outputs:
    """Tell the party what has changed about the next game, whoever changed it."""
    table, is_checking = ctx.table, bool(ctx.table.poll and ctx.table.poll.is_check)
    is_between = is_checking or not table.running
    old, new = rounds.note_terms(table, upcoming(ctx) if is_between else None)
    if old == new or not table.party:
        return
    if new.public and not old.public:
        yield ctx.say("terms.public")
    if (old.game, old.words) == (new.game, new.words):
        return
    if is_checking:
        polling.cancel(table)
        yield ctx.say("terms.check_off")
    if old.game != new.game and not game_was_said:
        yield ctx.say("runner.next_game", game=table.next.game.title)
    if old.game != new.game and is_crowded(table):
        yield ctx.public(seat_limit)
    if new.options or (old.options and old.game == new.game):
        yield ctx.public(advice)
    for who in rounds.present(table):
        yield from ask_again(ctx, who)


def ask_again(ctx: Context, who: Person) -> Outputs:
    """Nothing, unless the next game goes beyond what they agreed to."""
    table, terms = ctx.table, upcoming(ctx)
    if not terms.beyond(who.agreed) or table.running:
        return
    yield ctx.tell(who, "terms.changed")
    if not table.is_asked(who.avatar):
        reader = ctx.reader(who.avatar)
        words = wording(reader.language, terms.theme)
        text = f"{table.next.game.title}\n{about(table, words)}\n\n{words('table.terms_theme')}"
        join = reader.button("join", " ".join(("join", *terms.words)))
        yield ctx.menu(Request(who, "menu"), Prompt(text, [join]), reader.button("leave", "leave"))


def require_agreed(ctx: Context) -> Outputs:
    """Raises Refused, and asks the rest again, if too few have agreed to the next game."""
    terms, present = upcoming(ctx), rounds.present(ctx.table)
    rounds.require_players(ctx.table, len(present))
    if not rounds.are_enough(ctx.table, sum(not terms.beyond(who.agreed) for who in present)):
        for who in present:
            yield from ask_again(ctx, who)
        raise Refused("not_agreed")


def drop_those_who_have_not_agreed(ctx: Context) -> Outputs:
    """Call before a ready check or a start. Raises Refused if it would leave too few."""
    yield from require_agreed(ctx)
    table, terms = ctx.table, upcoming(ctx)
    rounds.note_terms(table, terms)
    for who in rounds.present(table):
        if terms.beyond(who.agreed):
            yield ctx.tell(who, "terms.changed")
            yield from announce(ctx, seating.leave(table, who.avatar, ctx.now))
