"""Coming and going, and the places that are kept for those who are not here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bridge.commands import (
    choices,
    menus,
    newcomers,
    poses,
    rounds,
    season,
)
from bridge.commands.context import Context
from bridge.commands.narration import announce
from bridge.commands.outputs import Forgotten, Output, Outputs, Tell
from bridge.commands.request import Request
from bridge.games.rules import Command, Refused
from bridge.games.show import Choice, Prompt
from bridge.tables import seating
from bridge.tables.party import KEPT_MINUTES
from bridge.tables.people import AvatarKey, Person
from bridge.tables.table import Outcome

_COMING_AND_GOING = {"gone", "away", "back"}


def join(ctx: Context, request: Request) -> Outputs:
    table, offer, said = ctx.table, choices.offered(ctx), request.text.lower().split()
    # A bare /join stands on what they last agreed to. A button agrees only to what it showed.
    if (agreed := table.venue.member(request.who.avatar).agreed) and agreed.game == offer.game:
        said += agreed.words if {*said} <= {"named", "unnamed"} else ()
    if not offer.are_met_by(said):
        yield menus.welcome(ctx, request)
        return
    who = replace(request.who, terms=offer)
    if "unnamed" in said or "named" in said:
        table.members.set_unnamed(who, "unnamed" in said, ctx.now)
    tokens = newcomers.tokens(ctx) if table.running else {}
    outcome = seating.join(table, who, ctx.now)
    table.members.note_agreement(who, ctx.now)
    if table.running and table.require_match().plays(who.avatar):
        yield from announce(ctx, outcome)
        yield from newcomers.name_tokens(ctx, tokens)
    elif table.running:
        yield ctx.tell(who, "seats.taken")
    else:
        yield ctx.say_about(who, "table.joined", name=who.name, count=len(table.party))
        if choices.is_crowded(table):
            yield _limit(ctx, who)
    if not agreed:
        yield from newcomers.greet(ctx, who)
    if not {*offer.options} <= {*said}:  # No dialog has shown them these.
        how = choices.how_it_began if table.running else choices.advice
        yield Tell(who.avatar, how(ctx.reader(who.avatar)))
    if agreed and request.source == "chat":
        yield ctx.tell(who, "season.welcome_back", name=who.name)
    is_news = request.source == "chat" and not (agreed and agreed.public)
    if is_news and not table.party[who.avatar].unnamed and ctx.url("/"):
        yield ctx.tell(who, "table.named")
    yield from season.hand_over_crown(ctx, who)
    yield from poses.offer_unseen(ctx, who)


def leave(ctx: Context, request: Request) -> Outputs:
    table, avatar = ctx.table, request.who.avatar
    if avatar not in table.party and not (table.match and avatar in table.match.removed):
        raise Refused("not_playing")
    if request.source == "page" and request.text != "now":  # A slip would close the page.
        words = ctx.reader(avatar).words
        choices = [Choice(words("table.button.leave"), "leave now")]
        choices.append(Choice(words("runner.button.cancel"), "menu"))
        yield ctx.menu(request, Prompt(words("play.leave"), choices))
        return
    outcome = seating.leave(table, avatar, ctx.now)
    yield from announce(ctx, outcome)
    if not outcome.events:
        yield ctx.say_about(request.who, "table.left", name=request.who.name)


def away(ctx: Context, request: Request) -> Outputs:
    table, avatar = ctx.table, request.who.avatar
    if (check := table.polls.check) and avatar in check.votes:
        yield from rounds.answer(ctx, replace(request, text="no"))
        return
    if table.pause.holders and table.is_asked(avatar):
        raise Refused("question_waits")  # Going away would answer it by silence.
    command = Command(table.require_seat(request.who), "away")
    yield from announce(ctx, ctx.table.act(command, ctx.now, lasting=True))


def back(ctx: Context, request: Request) -> Outputs:
    command = Command(ctx.table.require_seat(request.who), "back")
    yield from announce(ctx, ctx.table.act(command, ctx.now, lasting=True))


def _limit(ctx: Context, who: Person) -> Output:
    """All hear of it with the first who is one too many, and each later one by themselves."""
    if choices.is_crowded(ctx.table, newcomers=-1):
        return Tell(who.avatar, choices.seat_limit(ctx.reader(who.avatar)))
    return ctx.public(choices.seat_limit)


def _announce_unless_told(ctx: Context, outcomes: Iterable[Outcome]) -> Outputs:
    """Tell of each move before the next is made.

    After the win, `_keep_places` says who has gone or come back, so the match need not.
    """
    for outcome in outcomes:
        if ctx.table.running or {event.kind for event in outcome.events} - _COMING_AND_GOING:
            yield from announce(ctx, outcome)


def set_absent(
    ctx: Context, avatars: Sequence[AvatarKey], wandering: Sequence[AvatarKey] = ()
) -> Outputs:
    """These are not here. A player who is here again is told what became of them meanwhile."""
    table, match = ctx.table, ctx.table.match
    players = {a: match.seat_of(a) for a in table.party if match.plays(a)} if match else {}
    returning = [a for a in players if a in table.party.absent and a not in avatars]
    for avatar, seat in players.items():
        if avatar in avatars and avatar not in table.party.absent:
            table.require_match().note_figures(seat, table.game.show.figures(ctx.stage(), seat))
    said = [*_announce_unless_told(ctx, seating.set_absent(table, avatars, wandering, ctx.now))]
    news = []
    for avatar in returning:
        seat, show = players[avatar], table.game.show
        stage, was = ctx.reader(avatar).stage(seat), table.require_match().take_figures(seat)
        if table.running:
            lines = show.meanwhile(stage, seat, was), show.whereabouts(stage, seat)
            news += [Tell(avatar, line) for line in lines if line]
    # The game may have said where they are, and that belongs after how they got there.
    yield from (output for output in said if output not in news)
    yield from news


def follow(ctx: Context) -> Outputs:
    """Tell of those who are forgotten, banned, gone or back."""
    table = ctx.table
    for avatar in table.venue.unfinished:  # Wherever they asked to be forgotten.
        if table.venue.member(avatar).is_being_forgotten:
            yield Forgotten(avatar)
            yield from announce(ctx, seating.forget(table, avatar, ctx.now))
    if table.members.has_news or not table.party.is_whole:
        yield from _announce_unless_told(ctx, seating.follow(table, ctx.now))
        yield from _keep_places(ctx)


def _keep_places(ctx: Context) -> Outputs:
    table, match = ctx.table, ctx.table.match
    playing = [a for a in table.party.absent if match and table.running and match.plays(a)]
    kept, returned, overdue = table.party.keep_places(playing, ctx.now)
    if kept:
        names = [ctx.name(who) for who in kept]
        facts = {"count": len(kept), "minutes": KEPT_MINUTES}
        yield ctx.say("place.kept", names=lambda reader: reader.words.all_of(names), **facts)
    for who in returned:
        yield ctx.say("place.returned", name=ctx.name(who))
        if table.running:
            yield ctx.tell(who, "place.game_is_on")
        yield from choices.ask_again(ctx, who)
    for who in overdue:
        yield ctx.say("place.given_up", name=ctx.name(who))
        # Leaving a finished match needs no second telling.
        seating.leave(table, who.avatar, ctx.now)
