"""Choosing one's language."""

from bridge.commands.context import Context
from bridge.commands.outputs import Outputs
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import members
from bridge.text.wording import best_language, language_names

AUTOMATIC = "auto"


def choose(ctx: Context, request: Request) -> Outputs:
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
    members.set_language(ctx.table, who, code, ctx.now)
    yield ctx.tell(who, "table.language", language=names[ctx.table.language_of(who.avatar)])
