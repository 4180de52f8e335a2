"""Answers to a command that was nearly right. None of them acts on a guess."""

import re

from bridge.commands.context import Context
from bridge.commands.outputs import Menu, Outputs
from bridge.commands.request import Request
from bridge.games.show import Choice, Prompt
from bridge.tables.people import SharedName

NEAR_MISSES = {
    "rules": "help",
    "commands": "help",
    "rol*": "roll",
    "status": "where",
    "score": "order",
    "scores": "order",
    "play": "join",
    "quit": "leave",
    "exit": "leave",
    "away": "afk",
    "brb": "afk",
    "language": "lang",
    "vote": "poll",
    "unpause": "resume",
    "skip": "gr skip",
    "undo": "gr undo",
}
"""Words that people try, each with the command that they most likely mean. "*" ends a stem."""


def suggest(ctx: Context, request: Request) -> Outputs:
    meant = NEAR_MISSES[request.word]
    is_theirs = ctx.table.is_runner(request.who) or not meant.startswith("gr ")
    if not is_theirs or (meant == "roll" and meant not in ctx.table.game.show.words):
        meant = "help"
    yield ctx.tell(
        request.who, "table.did_you_mean", typed=request.word.replace("*", "…"), meant=meant
    )


def which_one(ctx: Context, request: Request, shared: SharedName) -> Menu | None:
    """A button for each person whom a typed name fits, which gives the command again."""
    start = request.line.find(" ", len("gr ") if request.word == "gr" else 0)
    name = re.compile(rf"(?<![^\s,]){re.escape(shared.typed)}(?![^\s,])", re.IGNORECASE)
    if not (found := name.search(request.line, max(start, 0))):
        return None
    before, after = request.line[: found.start()], request.line[found.end() :]
    choices = [Choice(label, before + target + after) for target, label in shared.fits.items()]
    words = ctx.reader(request.who.avatar).words
    text = words("table.which_one", names=words.one_of(shared.fits.values()))
    return ctx.menu(request, Prompt(text, choices))._replace(question=ctx.table.asked)
