"""The evening: its standings, in chat and as a card, and its end."""

from bridge.commands.context import Context
from bridge.commands.outputs import Link, Outputs
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables.evening import Standings
from bridge.tables.people import Person


def follow(ctx: Context) -> Outputs:
    if ctx.table.evening.has_run_out(ctx.now):
        _post_results(ctx)
    if ctx.table.follow_evening(ctx.now) and ctx.table.party:
        yield ctx.say("evening.ended")


def after_win(ctx: Context) -> Outputs:
    """Say the standings, from the second game on, and how players can start another."""
    if len(ctx.table.evening.standings.games) > 1:
        yield from _say(ctx)
    if ctx.table.venue.settings.players_run:
        yield ctx.say("evening.another")


def standings(ctx: Context, request: Request) -> Outputs:
    evening, who = _require_evening(ctx), request.who
    yield ctx.tell(who, "evening.standings", count=len(evening.games), places=_places)
    if evening.awards():
        yield ctx.tell(who, "evening.awards", awards=_awards)
    yield from _offer_card(ctx, who)


def run(ctx: Context, request: Request) -> Outputs:
    """`/gr evening`, and after it `say`, `card`, `post` or `new`."""
    table, who, word = ctx.table, request.who, request.text.lower()
    evening, reader = table.evening.standings, ctx.reader(who.avatar)
    if word in ("say", "card", "post"):
        _require_evening(ctx)
    if not (word or evening.games):
        yield ctx.menu(
            request, Prompt(reader.words("refused.no_standings"), _buttons(reader, "clear"))
        )
    elif not word:
        text = reader.words("evening.standings", count=len(evening.games), places=_places(reader))
        shared = [] if ctx.place.practice else ["card", "post"] if ctx.url("/") else ["post"]
        offered = ["say", *shared, "clear"]
        yield ctx.menu(request, Prompt(text, _buttons(reader, *offered)))
    elif word == "say":
        yield from _say(ctx)
    elif word == "card":
        if not ctx.url("/"):
            raise Refused("no_card_page")
        yield from _offer_card(ctx, who)
    elif word == "post":
        if table.venue.sites:
            table.writes.append(evening.post(table.venue.id, ctx.now))
            yield ctx.say("evening.posting", name=ctx.name(who))
        else:
            yield ctx.tell(who, "runner.no_site")
        yield from _offer_card(ctx, who)
    elif word == "clear":
        prompt = Prompt(reader.words("evening.sure"), _buttons(reader, "new"))
        yield ctx.menu(request, prompt, reader.button("back", "gr evening"))
    elif word == "new":
        _post_results(ctx)
        table.end_evening()
        table.evening.clear_standings()
        yield ctx.say("evening.cleared", name=ctx.name(who))
    else:
        raise Refused("unknown_choice", known=["say", "card", "post", "new"])


def _post_results(ctx: Context) -> None:
    table = ctx.table
    if table.venue.settings.schedule.results:
        table.writes.extend(table.evening.closing_post(table.venue.id, ctx.now))


def _buttons(reader: Context, *words: str) -> list[Choice]:
    return [Choice(reader.words(f"evening.button.{word}"), f"gr evening {word}") for word in words]


def _require_evening(ctx: Context) -> Standings:
    evening = ctx.table.evening.standings
    if not evening.games:
        raise Refused("no_standings")
    return evening


def _say(ctx: Context) -> Outputs:
    evening = ctx.table.evening.standings
    yield ctx.say("evening.standings", count=len(evening.games), places=_places)
    if evening.awards():
        yield ctx.say("evening.awards", awards=_awards)


def _offer_card(ctx: Context, who: Person) -> Outputs:
    if url := ctx.url(f"/g/{ctx.table.evening.standings.games[-1]}/evening.png"):
        words = ctx.reader(who.avatar).words
        yield Link(who.avatar, words("evening.card_link"), url, words("evening.title"))


def _names(ctx: Context) -> list[str]:
    return ctx.table.evening.standings.names(ctx.words, public=False)


def _places(ctx: Context) -> str:
    evening, words = ctx.table.evening.standings, ctx.words
    rows = zip(evening.ranks(), _names(ctx), evening.tallies, strict=True)
    return " · ".join(
        words(
            "evening.place_with_wins" if tally.wins else "evening.place",
            rank=rank,
            name=name,
            points=words("evening.points", count=tally.points),
            wins=words("evening.wins", count=tally.wins),
        )
        for rank, name, tally in rows
    )


def _awards(ctx: Context) -> str:
    words, names = ctx.words, _names(ctx)
    return " · ".join(
        words(
            "evening.award",
            title=words(f"{key}.title"),
            names=words.all_of(names[place] for place in holders),
            reason=words(f"{key}.reason", count=value),
        )
        for key, value, holders in ctx.table.evening.standings.awards()
    )
