"""Starting and ending a match, at a gamerunner's word or after a ready check."""

from collections.abc import Collection, Generator

from bridge.commands import (
    choices,
    die,
    newcomers,
)
from bridge.commands.context import Context
from bridge.commands.narration import announce, reveal_seed
from bridge.commands.outputs import LookAround, Menu, Output, Outputs, Say
from bridge.commands.request import Request, split
from bridge.games.game import Faults
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import seating
from bridge.tables.dice import short_seal
from bridge.tables.party import ANSWER_MINUTES
from bridge.tables.people import AvatarKey, Person
from bridge.tables.poll import READY, REMINDER_SECONDS, Poll
from bridge.tables.table import Table

_ANSWERS = ("yes", "wait", "no")


def start(ctx: Context, request: Request) -> Outputs:
    if ctx.table.running:
        raise Refused("game_running")
    yield from again(ctx, request)


def again(ctx: Context, request: Request) -> Outputs:
    """A new match, even in place of one that is running."""
    if request.overtaken:
        raise Refused("overtaken")
    table = ctx.table
    sitting_out = check.said(False) if (check := table.polls.check) else []
    lines = [ctx.say("runner.resumed_anew", name=request.who.name)] if table.pause.holders else []
    yield from begin(ctx, sitting_out, *lines)


def begin(ctx: Context, sitting_out: Collection[AvatarKey], *lines: Say) -> Outputs:
    """Start a match. `lines` are said first, unless it is refused."""
    table, old, tokens = ctx.table, ctx.table.match, newcomers.tokens(ctx)
    if table.venue.is_full:
        raise Refused("venue_full")
    yield from choices.drop_those_who_have_not_agreed(ctx)
    outcome = seating.start(table, choices.upcoming(ctx), ctx.now, sitting_out)
    match = table.require_match()
    yield from lines
    if old:
        yield from reveal_seed(ctx, old)
    unchecked, seal = match.record.unchecked, short_seal(match.record.seal)
    yield ctx.say(f"runner.{unchecked}_dice" if unchecked else "runner.sealed", seal=seal)
    if table.match_terms().options:
        yield ctx.public(choices.how_it_began)
    if unseated := [table.party[avatar].name for avatar in match.unseated]:
        yield ctx.say("seats.drawn", names=lambda reader: reader.words.all_of(unseated))
    yield from announce(ctx, outcome)
    yield from newcomers.name_tokens(ctx, tokens)
    yield from die.at_start(ctx)
    for who in table.party.present():
        if not match.seat_of(who.avatar):
            key = "ready.left_out" if who.avatar in sitting_out else "seats.taken"
            yield ctx.tell(who, key)


def end(ctx: Context, request: Request) -> Outputs:
    yield from reveal_seed(ctx, ctx.table.require_match())
    line = ctx.say("runner.cleared", name=request.who.name)
    ctx.table.put_match(None, ctx.now)
    yield line


def ask_for_game(ctx: Context, request: Request) -> Outputs:
    """A player asks for a game. During a check they get their dialog again."""
    table, who = ctx.table, request.who
    if table.polls.check:
        yield ballot(ctx, who)
        return
    require_allowed(table, who)
    _require_check_possible(table)
    if (yield from may_decide(ctx, request, "ready.plea")):
        yield from _open(ctx, request)


def answer(ctx: Context, request: Request) -> Outputs:
    """`yes`, `wait` or `no`; a button adds the check's number."""
    table, who, (word, number) = ctx.table, request.who, split(request.text or "yes")
    if word not in _ANSWERS:
        raise Refused("unknown_choice", known=list(_ANSWERS))
    if not (number or table.polls.check):
        raise Refused("no_check")
    poll = table.polls.require(who.avatar, number)
    if not poll.is_check:
        raise Refused("no_check")
    if word == "wait":
        table.polls.ask_for_time(who.avatar, ctx.now)
        yield ctx.say("ready.waiting", name=ctx.name(who), minutes=poll.minutes)
        yield ballot(ctx, who)
    else:
        table.polls.vote(who.avatar, word == "yes", table.pause)
        if word == "no" or poll.closes_in(ctx.now) > 0:
            yield ctx.tell(who, f"ready.said_{word}")


def ready_check(ctx: Context, request: Request) -> Outputs:
    """`/gr ready` opens a check or shows the open one; `all` and `now` go past it.

    `anew` first ends the game that is on. One who practises alone needs no check.
    """
    table, word = ctx.table, request.text.lower()
    poll = table.polls.check
    if word in ("all", "now"):
        yield from _go_past(ctx, request, poll)
        return
    if word not in ("", "anew"):
        raise Refused("unknown_choice", known=["all", "now", "anew"])
    if poll is None:
        if word and table.running:
            _require_no_pause(ctx, request)
            table.next.require_players(len(table.party.present()))
            table.next.setup()
            yield from end(ctx, request)
        if ctx.is_alone:
            yield from start(ctx, request)
            return
        yield from _open(ctx, request)
        if table.poll and request.who.avatar in table.poll.votes:
            return  # Their own dialog has a gamerunner's buttons.
    reader = ctx.reader(request.who.avatar)
    text = f"{reader.headline()}\n{reader.words('ready.runner')}"
    yield ctx.menu(Request(request.who, "gr ready"), Prompt(text, _runner_choices(reader)))


def _require_check_possible(table: Table) -> None:
    table.polls.require_check_possible(table.match, table.pause)
    table.next.require_players(len(table.party.present()))


def _require_no_pause(ctx: Context, request: Request) -> None:
    if ctx.table.pause.holders:
        raise Refused("poll_in_pause")
    if request.overtaken:
        raise Refused("overtaken")


def _open(ctx: Context, request: Request) -> Outputs:
    _require_no_pause(ctx, request)
    _require_check_possible(ctx.table)
    yield from choices.drop_those_who_have_not_agreed(ctx)
    try:
        ctx.table.next.setup()
    except Faults as faults:
        raise Refused("bad_setting", fault=faults.faults[0]) from None
    ctx.table.polls.open(ctx.table.polls.proposal(READY))
    ctx.table.follow_poll(ctx.now)
    game, name = ctx.table.next.title, ctx.name(request.who)
    yield ctx.say("ready.called", name=name, game=game, advice=_advice)


def _go_past(ctx: Context, request: Request, poll: Poll | None) -> Outputs:
    if poll is None:
        raise Refused("no_check")
    _require_no_pause(ctx, request)
    everyone = request.text.lower() == "all"
    out = poll.said(False) if everyone else _not_ready(ctx, poll)
    line = ctx.say("ready.past", name=ctx.name(request.who))
    yield from begin(ctx, out, line)


def _not_ready(ctx: Context, poll: Poll) -> list[AvatarKey]:
    return [avatar for avatar in ctx.table.party if not poll.votes.get(avatar)]


def _advice(ctx: Context) -> str:
    limit = [choices.seat_limit(ctx)] if choices.is_crowded(ctx.table) else []
    return " ".join([choices.advice(ctx), *limit])


def _runner_choices(reader: Context) -> list[Choice]:
    actions = {"all": "gr ready all", "now": "gr ready now", "off": "gr poll off"}
    return [Choice(reader.words(f"ready.button.{name}"), act) for name, act in actions.items()]


def ballot(ctx: Context, who: Person) -> Menu:
    table, reader = ctx.table, ctx.reader(who.avatar)
    poll, words = table.polls.require(who.avatar), reader.words
    answers = [word for word in _ANSWERS if word != "wait" or who.avatar not in poll.extended]
    choices = [
        Choice(words(f"ready.button.{word}"), f"ready {word} {poll.number}") for word in answers
    ]
    text = words("ready.ask", game=table.next.title, advice=_advice(reader))
    if "wait" in answers:
        text += "\n" + words("ready.time", minutes=poll.minutes)
    if table.is_runner(who):
        text, choices = f"{text}\n{words('ready.runner')}", choices + _runner_choices(reader)
    return ctx.menu(Request(who, "poll"), Prompt(text, choices), reader.button("menu", "menu"))


def remind(ctx: Context) -> Outputs:
    for avatar in ctx.table.polls.take_reminder(ctx.now):
        yield ctx.tell(ctx.table.party[avatar], "ready.reminder", seconds=REMINDER_SECONDS)


def finish(ctx: Context, poll: Poll) -> Outputs:
    """The check has closed."""
    ready = len(poll.said(True))
    if not poll.carried:
        yield ctx.say("ready.lapsed", count=ready, total=len(poll.votes))
        return
    key = "ready.all" if ready == len(poll.votes) else "ready.most"
    try:
        yield from begin(ctx, _not_ready(ctx, poll), ctx.say(key, count=ready))
    except Refused:
        yield ctx.say("ready.too_few", least=ctx.table.next.game.players[0])
    except Faults as faults:
        yield ctx.say("ready.faulty", fault=faults.faults[0])


def require_allowed(table: Table, who: Person) -> None:
    """Raises Refused unless they run the table, or play where players may run it."""
    if table.is_runner(who):
        return
    if not table.venue.settings.players_run:
        raise Refused("runner_decides")
    if who.avatar not in table.party:
        raise Refused("not_playing")


def may_decide(
    ctx: Context, request: Request, plea: str, **facts: object
) -> Generator[Output, None, bool]:
    """Whether the request may go ahead now. A gamerunner who is there is told `plea` instead.

    The first time, it only has the terminal look around and hand the request in again.
    """
    table, who = ctx.table, request.who
    if table.is_runner(who):
        return True
    if request.source != "again":
        yield LookAround(request)
        return False
    here = {person.avatar: person for person in (*table.party.present(), *request.near)}.values()
    runners = [
        it for it in here if table.is_runner(it) and not table.venue.member(it.avatar).banned
    ]
    runners = table.roles.call(runners, ctx.now)
    for runner in runners:
        yield ctx.tell(runner, plea, name=ctx.name(who), **facts)
    if runners:
        names = ctx.reader(who.avatar).words.all_of(map(ctx.name, runners))
        yield ctx.tell(
            who, "poll.runner_asked", names=names, count=len(runners), minutes=ANSWER_MINUTES
        )
    return not runners
