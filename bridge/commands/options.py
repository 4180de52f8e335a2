"""What a gamerunner chooses for this table: options, the game and bots."""

from bridge.commands import terms
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs, TextBox
from bridge.commands.request import Request, split
from bridge.games.game import Faults, Option, spell_value, word_value
from bridge.games.registry import GAMES
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import corrections

MAX_BOTS = 8


def menu(ctx: Context, request: Request) -> Outputs:
    values = ctx.table.options()
    if not values:
        raise Refused("not_mid_game" if ctx.table.running else "no_options")
    words = ctx.reader(request.who.avatar).words
    choices, lines = [], [words("runner.options")]
    for name, value in values.items():
        switched = f" {spell_value(not value)}" if isinstance(value, bool) else ""
        label = words.shipped("option.button", name.replace("_", " "))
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
    outcome = corrections.set_option(table, option, value, ctx.now)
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
    wanted = "".join(filter(str.isalnum, request.text.lower()))
    if not request.text:
        choices = [Choice(game.title, f"gr game {key}") for key, game in GAMES.items()]
        text = ctx.reader(request.who.avatar).words("runner.which_game")
        yield ctx.menu(request, Prompt(text, choices))
    elif wanted in GAMES:
        ctx.table.next.choose_game(wanted)
        yield ctx.say("runner.next_game", game=GAMES[wanted].title)
        yield from terms.follow(ctx, game_was_said=True)
    else:
        raise Refused("unknown_choice", known=list(GAMES))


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
