"""Votes: a gamerunner asks the players' advice, or with no gamerunner there they decide."""

from functools import partial

from bridge.commands import (
    rounds,
)
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Menu, Output, Outputs, Tell
from bridge.commands.request import Request, split
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables.people import NOBODY, AvatarKey, Person
from bridge.tables.poll import AWAY, Poll, voters
from bridge.tables.table import Table


def call_poll(ctx: Context, request: Request) -> Outputs:
    """`/gr poll`, which decides nothing by itself. `off` calls off any poll or ready check."""
    table, word, name = ctx.table, request.text.lower(), ctx.name(request.who)
    if word == "off":
        if (poll := table.polls.cancel()) is None:
            raise Refused("nothing_asked")
        yield ctx.say("ready.called_off" if poll.is_check else "poll.called_off", name=name)
        return
    known = _game_words(table)
    if not known:
        raise Refused("no_polls")
    if word and word not in known:
        raise Refused("unknown_choice", known=[*known, "off"])
    if request.overtaken:
        raise Refused("overtaken")
    poll = table.polls.proposal(word or known[0], binding=False)
    table.polls.require_vote_possible(
        poll, table.require_match(), table.party, table.pause, ctx.now
    )
    table.polls.open(poll)
    yield ctx.say("poll.called", name=name, question=partial(_question, poll=poll))


def vote(ctx: Context, request: Request) -> Outputs:
    """`/poll` with `yes` or `no`, to which a button adds the poll's number; or what to vote on."""
    table, who, (word, rest) = ctx.table, request.who, split(request.text)
    if word in ("yes", "no") and table.polls.check:
        yield from rounds.answer(ctx, request)
    elif word in ("yes", "no"):
        poll = table.polls.require(who.avatar, rest)
        table.polls.vote(who.avatar, word == "yes", table.pause)
        if who.avatar != poll.target:
            yield ctx.tell(who, f"poll.said_{word}")
    elif word:
        yield from _propose(ctx, request, word, rest)
    elif table.poll or not _can_call_vote(table):
        yield ballot(ctx, who)
    else:
        yield _motions(ctx, request)


def player_choices(reader: Context, who: Person) -> list[Choice]:
    """For a player's own menu."""
    table, poll = reader.table, reader.table.poll
    if poll:
        label = "my_answer" if poll.is_check else "poll"
        return [reader.button(label, "poll")] if who.avatar in poll.votes else []
    if table.is_runner(who) or not table.venue.settings.players_run or table.pause.holders:
        return []
    if _can_call_vote(table):
        return [reader.button("vote", "poll")] if who.avatar in _voters(table) else []
    label = "new_round" if table.match else "start"
    return [reader.button(label, "start")] if table.halted or not table.running else []


def _voters(table: Table) -> list[AvatarKey]:
    return voters(table.require_match(), table.party)


def _can_call_vote(table: Table) -> bool:
    allowed = table.venue.settings.players_run and table.running and not table.paused
    return allowed and table.poll is None and bool(_words(table))


def _game_words(table: Table) -> list[str]:
    offered = table.require_match().game.show.runner_words
    return [word for word, entry in offered.items() if entry.poll]


def _words(table: Table) -> list[str]:
    return _game_words(table) + [AWAY] * ("mark" in table.game.show.runner_words)


def _motions(ctx: Context, request: Request) -> Menu:
    reader = ctx.reader(request.who.avatar)
    choices = [Choice(_label(reader, word), f"poll {word}") for word in _words(ctx.table)]
    prompt = Prompt(reader.words("poll.on_what"), choices)
    return ctx.menu(request, prompt, reader.button("back", "menu"))


def _propose(ctx: Context, request: Request, word: str, whom: str) -> Outputs:
    table, who = ctx.table, request.who
    if word not in _words(table):
        raise Refused("unknown_choice", known=["yes", "no", *_words(table)])
    rounds.require_allowed(table, who)
    match, present, target = table.require_match(), _voters(table), NOBODY
    if who.avatar not in present:
        raise Refused("not_a_voter")
    if request.overtaken:
        raise Refused("overtaken")
    if word == AWAY:
        others = {match.seat_of(avatar): avatar for avatar in present if avatar != who.avatar}
        if not whom:
            yield ctx.offer_seats(Request(who, "poll away"), "poll.away_whom", others)
            return
        if (seat := ctx.find(whom)) not in others:
            raise Refused("not_markable")
        target = others[seat]
    poll = table.polls.proposal(word, target)
    table.polls.require_vote_possible(poll, match, table.party, table.pause, ctx.now)
    question = partial(_question, poll=poll)
    if (yield from rounds.may_decide(ctx, request, "poll.plea", question=question)):
        table.polls.open(poll)
        table.follow_poll(ctx.now)
        table.polls.vote(who.avatar, True, table.pause)
        yield ctx.say("poll.proposed", name=ctx.name(who), question=question, count=poll.needed)


def ballot(ctx: Context, who: Person) -> Menu:
    poll, reader = ctx.table.polls.require(who.avatar), ctx.reader(who.avatar)
    if poll.is_check:
        return rounds.ballot(ctx, who)
    yes, no = f"poll yes {poll.number}", f"poll no {poll.number}"
    if who.avatar == poll.target:
        prompt = Prompt(reader.words("poll.about_you"), [reader.button("here", no)])
    else:
        choices = [reader.button("yes", yes), reader.button("no", no)]
        prompt = Prompt(reader.words("poll.ask", question=_question(reader, poll)), choices)
    return Menu(who.avatar, prompt, [reader.button("menu", "menu")], "poll")


def follow(ctx: Context) -> Outputs:
    if poll := ctx.table.follow_poll(ctx.now):
        yield ctx.say("ready.dropped" if poll.is_check else "poll.dropped")


def close_if_done(ctx: Context) -> Outputs:
    yield from follow(ctx)
    yield from rounds.remind(ctx)
    table, poll = ctx.table, ctx.table.polls.close_if_done(ctx.table.party, ctx.now)
    if poll is None:
        return
    counts = {"yes": len(poll.said(True)), "no": len(poll.said(False)), "silent": len(poll.silent)}
    if poll.is_check:
        yield from rounds.finish(ctx, poll)
    elif not poll.binding:
        yield ctx.say("poll.result", question=partial(_question, poll=poll), **counts)
        for avatar in table.runners():
            yield _your_call(ctx.reader(avatar), avatar, poll, counts)
    elif poll.objected:
        yield ctx.say("poll.objected", name=_target(ctx, poll))
    elif poll.carried:
        yield ctx.say("poll.carried", count=counts["yes"], total=len(poll.votes))
        yield from announce(ctx, table.act(poll.motion(table.require_match()), ctx.now))
        if poll.target:
            yield ctx.tell(table.party[poll.target], "poll.you_are_away")
    else:
        yield ctx.say("poll.failed", count=counts["yes"], needed=poll.needed)


def _your_call(reader: Context, avatar: AvatarKey, poll: Poll, counts: dict[str, int]) -> Output:
    """Offer a gamerunner the decision: in chat, if a dialog would replace their question."""
    words, label = reader.words, _label(reader, poll.word)
    if reader.table.is_asked(avatar):
        return Tell(avatar, words("poll.your_call", label=label, word=poll.word))
    text = words("poll.decide", question=_question(reader, poll), **counts)
    choices = [Choice(label, f"gr {poll.word}"), Choice(words("poll.button.play_on"), "gr cancel")]
    return Menu(avatar, Prompt(text, choices), (), "gr")


def _label(ctx: Context, word: str) -> str:
    if word == AWAY:
        return ctx.words("poll.button.away")
    return ctx.words.resolve(ctx.table.game.show.runner_words[word].label)


def _target(ctx: Context, poll: Poll) -> str:
    match = ctx.table.require_match()
    return match.names.name(match.seat_of(poll.target))


def _question(ctx: Context, poll: Poll) -> str:
    if poll.word == AWAY:
        return ctx.words("poll.away", name=_target(ctx, poll))
    return ctx.words.resolve(ctx.table.game.show.runner_words[poll.word].poll)
