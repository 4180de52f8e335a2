"""For regulars: the weekly nights, the season's table, and a player's own record."""

from bridge.commands import choices
from bridge.commands.context import Context
from bridge.commands.outputs import Outputs, Tell
from bridge.commands.request import Request
from bridge.games.rules import Refused
from bridge.games.show import Choice, Prompt
from bridge.tables.people import Person
from bridge.tables.schedule import Season
from bridge.tables.season import Record, SeasonTable, title
from bridge.text import dates


def follow(ctx: Context) -> Outputs:
    """Load a scheduled night when its time comes, and ask a game's players about the season."""
    table = ctx.table
    if ctx.place.practice:
        return
    if table.follow_schedule(ctx.now) and table.party and not table.running:
        yield choices.billed(ctx)
        yield from choices.follow(ctx, game_was_said=True)
    if table.match and table.match.winners:
        for who in table.party.present():
            member = table.venue.member(who.avatar)
            if member.listed is None and not who.unnamed and table.match.seat_of(who.avatar):
                table.members.set_listed(who, False, ctx.now)
                yield ctx.tell(who, "season.ask")


def choose(ctx: Context, request: Request) -> Outputs:
    """`/season` shows the leaders, and `yes` or `no` after it says whether one is named there."""
    table, who, word = ctx.table, request.who, request.text.lower()
    words, member = ctx.reader(who.avatar).words, table.venue.member(who.avatar)
    if ctx.place.practice:
        raise Refused("no_season")
    if word == "yes" and member.unnamed:
        raise Refused("season_unnamed")
    if word in ("yes", "no"):
        table.members.set_listed(who, word == "yes", ctx.now)
        yield ctx.tell(who, f"season.{word}")
    elif word:
        raise Refused("unknown_choice", known=["yes", "no"])
    else:
        now, other = ("yes", "no") if member.is_in_season else ("no", "yes")
        lines = [*billboard_lines(ctx.reader(who.avatar)), words(f"season.{now}")]
        offered = [
            Choice(words(f"season.button.{other}"), f"season {other}"),
            Choice(words("season.button.stats"), "stats"),
        ]
        yield ctx.menu(request, Prompt("\n".join(lines), offered))
        yield from ctx.link(who, "season.link", f"/v/{table.venue.id}")


def stats(ctx: Context, request: Request) -> Outputs:
    """The terminal reads their record, and gives it to `tell_record`."""
    if ctx.place.practice:
        raise Refused("no_season")
    ctx.table.members.ask_for_record(request.who)
    yield from ()


def tell_record(who: Person, record: Record | None, ctx: Context) -> Outputs:
    words = ctx.reader(who.avatar).words
    if record is None:
        yield ctx.tell(who, "season.no_record")
        return
    lines = [
        words(
            "season.record",
            games=words("evening.games", count=record.played),
            wins=words("evening.wins", count=record.won),
            nights=words("season.nights", count=record.nights),
            streak=record.streak,
            longest=record.longest,
        )
    ]
    if latest := SeasonTable.latest(ctx.table.venue):
        standings, season = latest.standings, title(latest.season, words.language)
        for rank, tally in zip(standings.ranks(), standings.tallies, strict=True):
            if tally.who.avatar == who.avatar:
                points = words("evening.points", count=tally.points)
                facts = {"rank": rank, "points": points, "count": latest.season.best}
                lines.append(words("season.own_place", season=season, **facts))
    yield Tell(who.avatar, "\n".join(lines))
    for won, serial in record.crowns.items():
        yield from _crown(ctx, who, won, serial)


def hand_over_crown(ctx: Context, who: Person) -> Outputs:
    """Their card, if they are champion of the season that was last played."""
    venue = ctx.table.venue
    if venue.member(who.avatar).is_in_season and (latest := SeasonTable.latest(venue)):
        serial = latest.crown_of(who.avatar, ctx.now, venue.settings.time_zone)
        yield from _crown(ctx, who, latest.season, serial) if serial else ()


def _crown(ctx: Context, who: Person, season: Season, serial: str) -> Outputs:
    words = ctx.reader(who.avatar).words
    yield ctx.tell(who, "season.crowned", season=title(season, words.language))
    yield from ctx.link(who, "season.card_link", f"/card/{serial}")


def billboard(ctx: Context, most: int = 6) -> list[tuple[str, str]]:
    """Short lines about the next night and the season's leaders. A leader's has their points."""
    venue, words, lines = ctx.table.venue, ctx.words, []
    if most >= 2 and (night := venue.settings.next_fixture(ctx.now)):
        when = dates.when(night.starts, venue.settings.time_zone, words.language)
        key = "season.next" if ctx.now < night.starts else "season.on_now"
        lines += [(words(key, night=night.night or words("season.game_night")), ""), (when, "")]
    latest = SeasonTable.latest(venue)
    if latest and (leaders := latest.leaders(words)[: max(0, most - len(lines) - 1)]):
        lines.append((f"★ {title(latest.season, words.language)}", ""))
        for rank, name, tally in leaders:
            lines.append((f"{rank}. {name}", words("evening.points", count=tally.points)))
    return lines


def billboard_lines(ctx: Context) -> list[str]:
    return [" · ".join(filter(None, line)) for line in billboard(ctx)]
