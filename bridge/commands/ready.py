"""The ready check: a game starts when its players have said that they are ready."""

from bridge.commands import rounds, self_service, terms
from bridge.commands.context import Context
from bridge.commands.outputs import Menu, Outputs
from bridge.commands.request import Request, split
from bridge.games.game import Faults
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import polling
from bridge.tables.people import AvatarKey, Person
from bridge.tables.poll import REMINDER_SECONDS, Poll
from bridge.tables.rounds import present, require_players
from bridge.tables.self_service import require_allowed

_ANSWERS = ("yes", "wait", "no")


def start(ctx: Context, request: Request) -> Outputs:
    """A player asks for a game. During a check they get their dialog again."""
    table, who = ctx.table, request.who
    if table.poll and table.poll.is_check:
        yield ballot(ctx, who)
        return
    require_allowed(table, who)
    polling.require_check_possible(table)
    if (yield from self_service.may_decide(ctx, request, "ready.plea")):
        yield from _open(ctx, request)


def answer(ctx: Context, request: Request) -> Outputs:
    """`yes`, `wait` or `no`; a button adds the check's number."""
    table, who, (word, number) = ctx.table, request.who, split(request.text or "yes")
    if word not in _ANSWERS:
        raise Refused("unknown_choice", known=list(_ANSWERS))
    if not (number or (table.poll and table.poll.is_check)):
        raise Refused("no_check")
    poll = polling.require_poll(table, who.avatar, number)
    if not poll.is_check:
        raise Refused("no_check")
    if word == "wait":
        polling.ask_for_time(poll, who.avatar, ctx.now)
        yield ctx.say("ready.waiting", name=ctx.name(who), minutes=poll.minutes)
        yield ballot(ctx, who)
    else:
        polling.vote(table, poll, who.avatar, word == "yes")
        if word == "no" or poll.closes_in(ctx.now) > 0:
            yield ctx.tell(who, f"ready.said_{word}")


def run(ctx: Context, request: Request) -> Outputs:
    """`/gr ready` opens a check or shows the open one; `all` and `now` go past it.

    `anew` first ends the game that is on.
    """
    table, word = ctx.table, request.text.lower()
    poll = table.poll if table.poll and table.poll.is_check else None
    if word in ("all", "now"):
        yield from _go_past(ctx, request, poll)
        return
    if word not in ("", "anew"):
        raise Refused("unknown_choice", known=["all", "now", "anew"])
    if poll is None:
        if word and table.running:
            _require_no_pause(ctx, request)
            require_players(table, len(present(table)))
            table.next.setup()
            yield from rounds.end(ctx, request)
        yield from _open(ctx, request)
        if table.poll and request.who.avatar in table.poll.votes:
            return  # Their own dialog has a gamerunner's buttons.
    reader = ctx.reader(request.who.avatar)
    text = f"{reader.headline()}\n{reader.words('ready.runner')}"
    yield ctx.menu(Request(request.who, "gr ready"), Prompt(text, _runner_choices(reader)))


def _require_no_pause(ctx: Context, request: Request) -> None:
    if ctx.table.paused_by:
        raise Refused("poll_in_pause")
    if request.overtaken:
        raise Refused("overtaken")


def _open(ctx: Context, request: Request) -> Outputs:
    _require_no_pause(ctx, request)
    polling.require_check_possible(ctx.table)
    yield from terms.drop_those_who_have_not_agreed(ctx)
    try:
        polling.open_check(ctx.table, ctx.now)
    except Faults as faults:
        raise Refused("bad_setting", fault=faults.faults[0]) from None
    game, name = ctx.table.next.game.title, ctx.name(request.who)
    yield ctx.say("ready.called", name=name, game=game, advice=_advice)


def _go_past(ctx: Context, request: Request, poll: Poll | None) -> Outputs:
    if poll is None:
        raise Refused("no_check")
    _require_no_pause(ctx, request)
    everyone = request.text.lower() == "all"
    out = poll.said(False) if everyone else _not_ready(ctx, poll)
    line = ctx.say("ready.past", name=ctx.name(request.who))
    yield from rounds.begin(ctx, out, line)


def _not_ready(ctx: Context, poll: Poll) -> list[AvatarKey]:
    return [avatar for avatar in ctx.table.party if not poll.votes.get(avatar)]


def _advice(ctx: Context) -> str:
    limit = [terms.seat_limit(ctx)] if terms.is_crowded(ctx.table) else []
    return " ".join([terms.advice(ctx), *limit])


def _runner_choices(reader: Context) -> list[Choice]:
    actions = {"all": "gr ready all", "now": "gr ready now", "off": "gr poll off"}
    return [Choice(reader.words(f"ready.button.{name}"), act) for name, act in actions.items()]


def ballot(ctx: Context, who: Person) -> Menu:
    table, reader = ctx.table, ctx.reader(who.avatar)
    poll, words = polling.require_poll(table, who.avatar), reader.words
    answers = [word for word in _ANSWERS if word != "wait" or who.avatar not in poll.extended]
    choices = [
        Choice(words(f"ready.button.{word}"), f"ready {word} {poll.number}") for word in answers
    ]
    text = words("ready.ask", game=table.next.game.title, advice=_advice(reader))
    if "wait" in answers:
        text += "\n" + words("ready.time", minutes=poll.minutes)
    if table.is_runner(who):
        text, choices = f"{text}\n{words('ready.runner')}", choices + _runner_choices(reader)
    return ctx.menu(Request(who, "poll"), Prompt(text, choices), reader.button("menu", "menu"))


def remind(ctx: Context) -> Outputs:
    for avatar in polling.take_reminder(ctx.table, ctx.now):
        yield ctx.tell(ctx.table.party[avatar], "ready.reminder", seconds=REMINDER_SECONDS)


def finish(ctx: Context, poll: Poll) -> Outputs:
    """The check has closed."""
    ready = len(poll.said(True))
    if not poll.carried:
        yield ctx.say("ready.lapsed", count=ready, total=len(poll.votes))
        return
    key = "ready.all" if ready == len(poll.votes) else "ready.most"
    try:
        yield from rounds.begin(ctx, _not_ready(ctx, poll), ctx.say(key, count=ready))
    except Refused:
        yield ctx.say("ready.too_few", least=ctx.table.next.game.players[0])
    except Faults as faults:
        yield ctx.say("ready.faulty", fault=faults.faults[0])
