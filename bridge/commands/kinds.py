"""The kinds of pose that a person accepts."""

from collections.abc import Mapping

from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Menu, Outputs
from bridge.commands.request import Request, split
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import members, seating
from bridge.tables.people import Person
from bridge.text.wording import Wording


def choose(ctx: Context, request: Request) -> Outputs:
    """`yes KIND` and `no KIND` switch one, `only KIND, …` sets all, and `done` closes the menu."""
    table, who, offered = ctx.table, request.who, ctx.table.pose_kinds()
    words = ctx.reader(who.avatar).words
    if not offered:
        raise Refused("no_kinds")
    if request.text:
        answers = _answers(ctx, who) | _read(request.text, offered, words)
        yield from announce(ctx, seating.choose_kinds(table, who, answers, ctx.now))
    if request.text.lower() != "done":
        yield _menu(ctx, who, request.page)
    elif accepted := table.venue.member(who.avatar).accepted(offered):
        yield ctx.tell(who, "table.kinds", kinds=words.commas(_name(words, k) for k in accepted))
    else:
        yield ctx.tell(who, "table.kinds_none")


def offer_unseen(ctx: Context, who: Person) -> Outputs:
    """Show the menu to one who has never seen a kind that is off for them."""
    said, answers = ctx.table.venue.member(who.avatar).kinds, _answers(ctx, who)
    if any(not is_on and kind not in said for kind, is_on in answers.items()):
        if said:  # They have used the menu before, so once is enough.
            members.set_kinds(ctx.table, who, answers, ctx.now)
        yield _menu(ctx, who)


def _answers(ctx: Context, who: Person) -> dict[str, bool]:
    offered = ctx.table.pose_kinds()
    accepted = ctx.table.venue.member(who.avatar).accepted(offered)
    return {kind: kind in accepted for kind in offered}


def _name(words: Wording, kind: str) -> str:
    return words.shipped("pose.kind", kind)


def _read(text: str, offered: Mapping[str, bool], words: Wording) -> dict[str, bool]:
    word, typed = split(text.casefold())
    # A venue's own kind comes before a translation that is spelt the same.
    meant = {_name(words, kind).casefold(): kind for kind in offered}
    meant |= {kind.casefold(): kind for kind in offered}
    if word in ("yes", "no") and typed in meant:
        return {meant[typed]: word == "yes"}
    if word == "only":
        listed = [meant.get(name.strip()) for name in typed.split(",")]
        return {kind: kind in listed for kind in offered}
    if (word, typed) == ("done", ""):
        return {}
    raise Refused(
        "unknown_choice", known=[f"{a} {kind}" for kind in offered for a in ("yes", "no")]
    )


def _menu(ctx: Context, who: Person, page: int = 0) -> Menu:
    reader = ctx.reader(who.avatar)
    choices = [
        Choice(f"✔ {_name(reader.words, kind)}", f"kinds no {kind}")
        if is_on
        else Choice(f"✘ {_name(reader.words, kind)}", f"kinds yes {kind}")
        for kind, is_on in _answers(ctx, who).items()
    ]
    prompt = Prompt(reader.words("table.kinds_menu"), choices)
    return ctx.menu(Request(who, "kinds", page=page), prompt, reader.button("done", "kinds done"))
