"""A person's own choices at a venue: being named, being forgotten, and their language."""

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import seating
from bridge.text.wording import best_language, language_names

AUTOMATIC = "auto"


def unnamed(ctx: Context, request: Request) -> Outputs:
    ctx.table.members.set_unnamed(request.who, True, ctx.now)
    yield ctx.tell(request.who, "table.unnamed" if ctx.table.running else "table.unnamed_next")


def named(ctx: Context, request: Request) -> Outputs:
    ctx.table.members.set_unnamed(request.who, False, ctx.now)
    yield ctx.tell(request.who, "table.named_again")


def forget(ctx: Context, request: Request) -> Outputs:
    who, reader = request.who, ctx.reader(request.who.avatar)
    if request.text.lower() != "me":
        choices = [reader.button("forget_yes", "forget me"), reader.button("forget_no", "menu")]
        yield ctx.menu(request, Prompt(reader.words("table.forget"), choices))
        return
    done = ctx.tell(who, "table.forgotten")
    # Those who hear them ask are told by name who has left.
    yield from announce(ctx, seating.leave(ctx.table, who.avatar, ctx.now))
    ctx.table.members.forget(who, ctx.now)
    yield done


def choose_language(ctx: Context, request: Request) -> Outputs:
    """By code or by name. `auto` goes back to the viewer's."""
    who, typed, names = request.who, request.text.casefold(), language_names()
    if not typed:
        reader = ctx.reader(who.avatar)
        choices = [Choice(name, f"lang {code}") for code, name in names.items()]
        choices.append(reader.button("language_auto", f"lang {AUTOMATIC}"))
        yield ctx.menu(request, Prompt(reader.words("table.which_language"), choices))
        return
    by_name = {name.casefold(): code for code, name in names.items()}
    code = by_name.get(typed) or best_language(typed)
    if not code and typed != AUTOMATIC:
        raise Refused("unknown_choice", known=[*names, AUTOMATIC])
    ctx.table.members.set_language(who, code, ctx.now)
    yield ctx.tell(who, "table.language", language=names[ctx.table.language_of(who.avatar)])
