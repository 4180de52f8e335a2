"""What is played next: a gamerunner's choices, and the terms that people are told and agree to."""

from dataclasses import replace

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs, Say, TextBox
from bridge.commands.request import Request, split
from bridge.games.game import Faults, Option, spell_value, word_value
from bridge.games.registry import GAMES
from bridge.games.rules import NO_SEAT, Command, Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import seating
from bridge.tables.people import Person, Terms
from bridge.tables.table import NOTHING, Table
from bridge.text.wording import Wording, wording

MAX_BOTS = 8


def menu(ctx: Context, request: Request) -> Outputs:
    values = ctx.table.options()
    if not values:
        raise Refused("not_mid_game" if ctx.table.running else "no_options")
    words = ctx.reader(request.who.avatar).words
    choices, lines = [], [words("runner.options")]
    for name, value in values.items():
        switched = f" {spell_value(not value)}" if isinstance(value, bool) else ""
        key = f"option.button.{name}"
        label = words(key) if key in words else name.replace("_", " ")
        choices.append(Choice(label, f"gr set {name}{switched}"))
        lines.append(words("option.line", option=label, value=word_value(words, value)))
    yield ctx.menu(request, Prompt("\n".join(lines), choices))


def change(ctx: Context, request: Request) -> Outputs:
    table, (name, text) = ctx.table, split(request.text)
    options = {option.name: option for option in table.offered_game.options}
    if name not in options:
        raise Refused("unknown_choice", known=list(options)) if options else Refused("no_options")
    option = options[name]
    if table.running and not option.mid_game:
        raise Refused("not_mid_game")
    if not text:
        yield from _offer_values(ctx, request, option)
        return
    try:
        value = option.read(text)
    except Faults:
        raise _not_a_value(option) from None
    game, outcome = table.offered_game, NOTHING
    if table.running and value != table.options().get(name):
        outcome = table.act(Command(NO_SEAT, "set", (name, spell_value(value))), ctx.now)
    table.next.choose_option(game, name, value)
    yield from announce(ctx, outcome)
    if not outcome.events:
        yield ctx.say(
            "runner.option_set",
            name=ctx.name(request.who),
            option=lambda reader: label_of(reader, option),
            value=lambda reader: word_value(reader.words, value),
        )


def _not_a_value(option: Option) -> Refused:
    if isinstance(option.choices, range):
        return Refused("unknown_number", least=option.choices[0], most=option.choices[-1])
    return Refused("unknown_choice", known=list(map(spell_value, option.choices)))


def _offer_values(ctx: Context, request: Request, option: Option) -> Outputs:
    reader = ctx.reader(request.who.avatar)
    label, values = label_of(reader, option), option.choices
    if isinstance(values, range):
        text = reader.words("runner.type_number", option=label, least=values[0], most=values[-1])
        yield TextBox(request.who.avatar, text, request.line)
    else:
        yield ctx.menu(request, Prompt(label, value_choices(reader, option)))


def value_choices(reader: Context, option: Option) -> list[Choice]:
    return [
        Choice(word_value(reader.words, value), f"gr set {option.name} {spell_value(value)}")
        for value in option.choices
    ]


def label_of(ctx: Context, option: Option) -> str:
    key = f"{ctx.table.offered_game.key}.option.{option.name}"
    return ctx.words(key) if key in ctx.words else option.label


def switch_game(ctx: Context, request: Request) -> Outputs:
    if ctx.table.running:
        raise Refused("game_running")
    titles = {key: ctx.table.next.programme.look(game).title for key, game in GAMES.items()}
    named = {_letters(name): key for key in GAMES for name in (titles[key], key)}
    if not request.text:
        choices = [Choice(title, f"gr game {key}") for key, title in titles.items()]
        text = ctx.reader(request.who.avatar).words("runner.which_game")
        yield ctx.menu(request, Prompt(text, choices))
    elif wanted := named.get(_letters(request.text)):
        ctx.table.next.choose_game(wanted)
        yield ctx.say("runner.next_game", game=titles[wanted])
        yield from follow(ctx, game_was_said=True)
    else:
        raise Refused("unknown_choice", known=list(titles.values()))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def bots(ctx: Context, request: Request) -> Outputs:
    counts = [str(count) for count in range(MAX_BOTS + 1)]
    if not request.text:
        choices = [Choice(count, f"gr bots {count}") for count in counts]
        text = ctx.reader(request.who.avatar).words("runner.how_many_bots")
        yield ctx.menu(request, Prompt(text, choices))
    elif request.text in counts:
        ctx.table.next.choose_bots(int(request.text))
        yield ctx.say("runner.bots", count=request.text)
    else:
        raise Refused("unknown_number", least=0, most=MAX_BOTS)


def upcoming(ctx: Context) -> Terms:
    """Those of the next match."""
    return ctx.table.next_terms(adult=ctx.place.adult)


def offered(ctx: Context) -> Terms:
    """Those of the match that one who joins now would play."""
    return ctx.table.match_terms() if ctx.table.running else upcoming(ctx)


def heading(table: Table, terms: Terms) -> str:
    """The first line of a dialog that asks for a yes to the offered game."""
    return " · ".join(filter(None, (terms.night.name, table.offered_title)))


def billed(ctx: Context) -> Say:
    """Which night is played next."""
    chosen = ctx.table.next
    key = "night.loaded" if chosen.night else "night.usual"
    return ctx.say(key, night=chosen.night, game=chosen.title)


def about(table: Table, words: Wording) -> str:
    """The offered game in three lines, as it is set up at this table."""
    show = table.offered_game.show
    try:
        return show.about(table.offered_setup(), words)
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
    table, is_checking = ctx.table, ctx.table.polls.check is not None
    if is_checking or not table.running:
        new = upcoming(ctx)
        old = table.party.told or new
    else:  # News of the next match must wait, but not that names go on the web.
        old = table.party.told or table.match_terms()
        new = old if old.public == table.venue.is_public else replace(old, public=not old.public)
    table.party.tell(new)
    if old == new or not table.party:
        return
    if new.public and not old.public:
        yield ctx.say("terms.public")
    if (old.game, old.words) == (new.game, new.words):
        return
    if is_checking:
        table.polls.cancel()
        yield ctx.say("terms.check_off")
    if old.night != new.night and not game_was_said:
        yield billed(ctx)
    elif old.game != new.game and not game_was_said:
        yield ctx.say("runner.next_game", game=table.next.title)
    if old.game != new.game and is_crowded(table):
        yield ctx.public(seat_limit)
    if new.options or (old.options and old.game == new.game):
        yield ctx.public(advice)
    for who in table.party.present():
        yield from ask_again(ctx, who)


def ask_again(ctx: Context, who: Person) -> Outputs:
    """Nothing, unless the next game goes beyond what they agreed to."""
    table, terms = ctx.table, upcoming(ctx)
    if not terms.beyond(who.terms) or table.running:
        return
    yield ctx.tell(who, "terms.changed")
    if not table.is_asked(who.avatar):
        reader = ctx.reader(who.avatar)
        words = wording(reader.language, terms.theme)
        text = f"{heading(table, terms)}\n{about(table, words)}\n\n{words('table.terms_theme')}"
        join = reader.button("join", " ".join(("join", *terms.words)))
        menu = ctx.menu(Request(who, "menu"), Prompt(text, [join]), reader.button("leave", "leave"))
        yield menu._replace(is_headed=True)


def require_agreed(ctx: Context) -> Outputs:
    """Raises Refused, and asks the rest again, if too few have agreed to the next game."""
    terms, present = upcoming(ctx), ctx.table.party.present()
    ctx.table.next.require_players(len(present))
    if not ctx.table.next.are_enough(sum(not terms.beyond(who.terms) for who in present)):
        for who in present:
            yield from ask_again(ctx, who)
        raise Refused("not_agreed")


def drop_those_who_have_not_agreed(ctx: Context) -> Outputs:
    """Call before a ready check or a start. Raises Refused if it would leave too few."""
    yield from require_agreed(ctx)
    table, terms = ctx.table, upcoming(ctx)
    table.party.tell(terms)
    for who in table.party.present():
        if terms.beyond(who.terms):
            yield ctx.tell(who, "terms.changed")
            yield from announce(ctx, seating.leave(table, who.avatar, ctx.now))
