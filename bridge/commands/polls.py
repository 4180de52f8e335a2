"""Votes: a gamerunner asks the players' advice, or with no gamerunner there they decide."""

from functools import partial

from bridge.commands import people, ready, self_service
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Menu, Output, Outputs, Tell
from bridge.commands.request import Request, split
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import polling
from bridge.tables.people import NOBODY, AvatarKey, Person
from bridge.tables.poll import AWAY, Poll
from bridge.tables.self_service import require_allowed
from bridge.tables.table import Table


def call_poll(ctx: Context, request: Request) -> Outputs:
    """`/gr poll`, which decides nothing by itself. `off` calls off any poll or ready check."""
    table, word, name = ctx.table, request.text.lower(), ctx.name(request.who)
    if word == "off":
        if (poll := polling.cancel(table)) is None:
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
    poll = polling.proposal(table, word or known[0], binding=False)
    polling.open_vote(table, poll, ctx.now)
    yield ctx.say("poll.called", name=name, question=partial(_question, poll=poll))


def vote(ctx: Context, request: Request) -> Outputs:
    """`/poll` with `yes` or `no`, to which a button adds the poll's number; or what to vote on."""
    table, who, (word, rest) = ctx.table, request.who, split(request.text)
    if word in ("yes", "no") and table.poll and table.poll.is_check:
        yield from ready.answer(ctx, request)
    elif word in ("yes", "no"):
        poll = polling.require_poll(table, who.avatar, rest)
        polling.vote(table, poll, who.avatar, word == "yes")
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
    if table.is_runner(who) or not table.venue.settings.players_run or table.paused_by:
        return []
    if _can_call_vote(table):
        return [reader.button("vote", "poll")] if who.avatar in polling.voters(table) else []
    label = "new_round" if table.match else "start"
    return [reader.button(label, "start")] if table.halted or not table.running else []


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
    require_allowed(table, who)
    match, voters, target = table.require_match(), polling.voters(table), NOBODY
    if who.avatar not in voters:
        raise Refused("not_a_voter")
    if request.overtaken:
        raise Refused("overtaken")
    if word == AWAY:
        others = {match.seat_of(avatar): avatar for avatar in voters if avatar != who.avatar}
        if not whom:
            yield people.offer_seats(ctx, Request(who, "poll away"), "poll.away_whom", others)
            return
        if (seat := ctx.find(whom)) not in others:
            raise Refused("not_markable")
        target = others[seat]
    poll = polling.proposal(table, word, target)
    polling.require_vote_possible(table, poll, ctx.now)
    question = partial(_question, poll=poll)
    if (yield from self_service.may_decide(ctx, request, "poll.plea", question=question)):
        polling.open_vote(table, poll, ctx.now)
        polling.vote(table, poll, who.avatar, True)
        yield ctx.say("poll.proposed", name=ctx.name(who), question=question, count=poll.needed)


def ballot(ctx: Context, who: Person) -> Menu:
    poll, reader = polling.require_poll(ctx.table, who.avatar), ctx.reader(who.avatar)
    if poll.is_check:
        return ready.ballot(ctx, who)
    yes, no = f"poll yes {poll.number}", f"poll no {poll.number}"
    if who.avatar == poll.target:
        prompt = Prompt(reader.words("poll.about_you"), [reader.button("here", no)])
    else:
        choices = [reader.button("yes", yes), reader.button("no", no)]
        prompt = Prompt(reader.words("poll.ask", question=_question(reader, poll)), choices)
    return Menu(who.avatar, prompt, [reader.button("menu", "menu")], "poll")


def follow(ctx: Context) -> Outputs:
    if poll := polling.follow(ctx.table, ctx.now):
        yield ctx.say("ready.dropped" if poll.is_check else "poll.dropped")


def close_if_done(ctx: Context) -> Outputs:
    yield from follow(ctx)
    yield from ready.remind(ctx)
    table, poll = ctx.table, polling.close_if_done(ctx.table, ctx.now)
    if poll is None:
        return
    counts = {"yes": len(poll.said(True)), "no": len(poll.said(False)), "silent": len(poll.silent)}
    if poll.is_check:
        yield from ready.finish(ctx, poll)
    elif not poll.binding:
        yield ctx.say("poll.result", question=partial(_question, poll=poll), **counts)
        for avatar in table.runners():
            yield _your_call(ctx.reader(avatar), avatar, poll, counts)
    elif poll.objected:
        yield ctx.say("poll.objected", name=_target(ctx, poll))
    elif poll.carried:
        yield ctx.say("poll.carried", count=counts["yes"], total=len(poll.votes))
        yield from announce(ctx, table.act(polling.motion(table, poll), ctx.now))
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
