"""A gamerunner asks the players before acting."""

from bridge.commands.context import Context
from bridge.commands.outputs import Menu, Outputs, Tell
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.games.show import Prompt
from bridge.tables import polling
from bridge.tables.people import Person


def call_poll(ctx: Context, request: Request) -> Outputs:
    offered = ctx.table.require_match().game.show.runner_words
    known = [word for word, entry in offered.items() if entry.poll]
    if not known:
        raise Refused("no_polls")
    word = request.text.lower() or known[0]
    if word not in known:
        raise Refused("unknown_choice", known=known)
    polling.open_poll(ctx.table, word, request.who.avatar, ctx.now)
    yield ctx.say("poll.called", name=ctx.name(request.who), question=_question(ctx, word))


def vote(ctx: Context, request: Request) -> Outputs:
    answer = request.text.lower()
    if answer in ("yes", "no"):
        polling.vote(ctx.table, request.who.avatar, answer == "yes")
        yield ctx.tell(request.who, f"poll.said_{answer}")
    else:
        yield ballot(ctx, request.who)


def ballot(ctx: Context, who: Person) -> Menu:
    poll, reader = polling.require_poll(ctx.table, who.avatar), ctx.reader(who.avatar)
    choices = [reader.button("yes", "poll yes"), reader.button("no", "poll no")]
    return ctx.menu(Request(who, "poll"), Prompt(_question(reader, poll.word), choices))


def close_if_done(ctx: Context) -> Outputs:
    if poll := polling.close_if_done(ctx.table, ctx.now):
        votes = list(poll.votes.values())
        counts = {"yes": votes.count(True), "no": votes.count(False), "silent": len(poll.silent)}
        yield ctx.say("poll.result", question=_question(ctx, poll.word), **counts)
        words = ctx.reader(poll.caller).words
        label = words.resolve(ctx.table.game.show.runner_words[poll.word].label)
        yield Tell(poll.caller, words("poll.your_call", label=label, word=poll.word))


def _question(ctx: Context, word: str) -> str:
    return ctx.words.resolve(ctx.table.game.show.runner_words[word].poll)
