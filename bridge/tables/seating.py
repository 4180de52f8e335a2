"""Moving people between a table's party and its match: starting, joining, leaving and absence."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from bridge.games.registry import AnyGame
from bridge.games.rules import EVERY_KIND, NO_SEAT, Command, Entrant, Refused, Seat
from bridge.tables.dice import SeededDice, seal
from bridge.tables.match import Match
from bridge.tables.people import AvatarKey, Person, Terms
from bridge.tables.records import GameRecord
from bridge.tables.table import NOTHING, Outcome, Table


def start(table: Table, terms: Terms, now: float, sitting_out: Container[AvatarKey]) -> Outcome:
    """A new match, in place of whatever is on the table. Raises Faults too.

    It is for all who are present and have agreed to its terms. The others stay in the party.
    """
    game, old, party = table.next.game, table.match, table.party
    for who in party.seen.values():  # Within a match, a player keeps the name they began with.
        party.rename(who)
    ready = [who for who in party.present() if not terms.beyond(who.terms)]
    ready = [who for who in ready if who.avatar not in sitting_out]
    table.next.require_players(len(ready))
    setup = game.rules.themed(table.next.setup(), terms.theme)
    # Those who did not play the last match have the first turns.
    ready.sort(key=lambda who: bool(old and old.seat_of(who.avatar)))
    people = party.draw(ready, game.players[-1], Random(f"{table.next.seed}:seats"))
    bots = min(table.next.bots, game.players[-1] - len(people))
    if game.fills_with_bots:
        bots = max(bots, game.players[0] - len(people))
    seats = {Seat(str(number)): who for number, who in enumerate(people, 1)}
    match = _create(table, game, setup, terms, seats, now)
    match.turn_away(who.avatar for who in ready if who not in people)
    entrants = [_entrant(table, match, seat, who) for seat, who in seats.items()]
    entrants += [Entrant(Seat(f"b{number + 1}")) for number in range(bots)]
    state, events = game.rules.start(match.setup, entrants, match.dice)
    match.begin(state, events, now)
    table.put_match(match, now)
    return Outcome(events)


def stage(
    table: Table,
    game: AnyGame,
    position: tuple[object, object],
    seats: Mapping[Seat, Person],
    loaded: SeededDice,
    now: float,
    *,
    scripted: bool,
) -> None:
    """A scenario's match, at a given setup and state and with its own dice."""
    table.next.choose_game(game.key)
    for avatar in list(table.party):
        table.party.remove(avatar)
    for who in (who for seat, who in seats.items() if seat.isdigit()):
        table.party.add(who)
    match = _create(table, game, position[0], Terms(game.key), seats, now)
    match.rig(loaded, scripted=scripted)
    match.begin(position[1], [], now)
    table.put_match(match, now)


def _create(
    table: Table,
    game: AnyGame,
    setup: object,
    terms: Terms,
    seats: Mapping[Seat, Person],
    now: float,
) -> Match:
    record = GameRecord(
        theme=terms.theme,
        night=terms.night,
        look=table.next.programme.look(game),
        seed=table.next.seed,
        salt="-".join(map(str, table.luck)),
        seal=seal(table.next.seed),
        board_dice=table.next.dice == "board",
        venue_dice=table.next.dice == "venue" and game.players_roll,
    )
    table.next.choose_seed()
    match = Match.create(game, record, setup, table.venue.id, table.id, table.writes, now)
    match.dice.supply(table.luck)
    for seat, who in seats.items():
        match.put_seat(seat, who)
    return match


def _entrant(table: Table, match: Match, seat: Seat, who: Person) -> Entrant:
    member, offered = table.venue.member(who.avatar), match.game.pose_kinds(match.setup)
    return Entrant(seat, member.tokens, tuple(member.accepted(offered)) if member.kinds else None)


# Coming and going


def join(table: Table, who: Person, now: float) -> Outcome:
    """Add a person to the party, and to the running match if it has a seat for them."""
    match, member = table.match if table.running else None, table.venue.member(who.avatar)
    who = replace(who, unnamed=bool(member.unnamed))
    if member.is_being_forgotten:
        raise Refused("being_forgotten")
    if match and match.plays(who.avatar):
        raise Refused("already_playing")
    table.party.require_room(who.avatar)
    outcome = _take_seat(table, match, who, now) if match else NOTHING
    table.party.add(who)
    if match and match.plays(who.avatar):
        table.party.stop_waiting(who.avatar)
    elif match:
        table.party.wait(who.avatar)
    table.members.note_news()  # One who comes back has the kinds that they left with.
    return outcome


def _take_seat(table: Table, match: Match, who: Person, now: float) -> Outcome:
    if match.has_forgotten(who.avatar):
        return NOTHING
    seat = match.seat_of(who.avatar) or Seat(str(len(match.seats) + 1))
    _, tokens, accepts = _entrant(table, match, seat, who)
    # No kind at all is an answer too, and must not read as "has not said".
    kinds = () if accepts is None else accepts or ("",)
    try:
        outcome = table.act(Command(seat, "join", (str(tokens), *kinds)), now, lasting=True)
    except Refused as refusal:
        if refusal.reason != "full":
            raise
        return NOTHING
    match.put_seat(seat, who)
    return outcome


def leave(table: Table, avatar: AvatarKey, now: float) -> Outcome:
    table.party.remove(avatar)
    table.next.drop_person(avatar)
    if table.match:
        table.match.note_leaving(avatar)
    return table.inform(avatar, "leave", now)


def remove(table: Table, seat: Seat, now: float) -> Outcome:
    match = table.require_match()
    outcome = table.act(Command(NO_SEAT, "remove", (seat,)), now)
    if (who := match.person(seat)) and who.avatar in table.party:
        table.party.remove(who.avatar)
        table.next.drop_person(who.avatar)
        match.note_removal(who.avatar)
    return outcome


def forget(table: Table, avatar: AvatarKey, now: float) -> Outcome:
    """They leave, and the table keeps nothing of them."""
    outcome = leave(table, avatar, now)
    table.party.forget(avatar)
    table.roles.dismiss(avatar)
    table.pause.orphan(avatar)
    table.pages.keep_only(lambda page: page.who.avatar != avatar)
    table.evening.forget(avatar)
    if table.match:
        table.match.forget(avatar)
    return outcome


def choose_kinds(table: Table, who: Person, answers: Mapping[str, bool], now: float) -> Outcome:
    table.members.set_kinds(who, answers, now)
    offered = table.match.game.pose_kinds(table.match.setup) if table.match else {}
    return table.inform(
        who.avatar, "accepts", now, *table.venue.member(who.avatar).accepted(offered)
    )


def recognise(table: Table, who: Person) -> Person:
    """Fill in what a report lacks from what the table knows, and the other way round."""
    who, match = table.party.complete(who), table.match
    if table.party.learn_name(who) and match and (seat := match.seat_of(who.avatar)):
        match.put_seat(seat, replace(match.seats[seat], name=who.name, username=who.username))
    if not table.running:
        table.party.rename(who)
    return who


def set_absent(
    table: Table, avatars: Sequence[AvatarKey], wandering: Iterable[AvatarKey], now: float
) -> Iterator[Outcome]:
    """These, and no others, are not here. `follow` then marks them away."""
    party = table.party
    marked = {avatar: party.is_wandering(avatar) for avatar, away in party.absent.items() if away}
    party.set_absent(avatars, wandering)
    for avatar in avatars:
        if marked.get(avatar) and not party.is_wandering(avatar):
            yield table.inform(avatar, "gone", now)
    for avatar in marked:
        if avatar not in avatars:
            yield table.inform(avatar, "back", now)


def mark_absent(table: Table, avatar: AvatarKey, now: float, *, gone: bool) -> Outcome:
    """Tell the rules that a player is gone or away. A game with no rule for gone gets away."""
    outcome = table.inform(avatar, "gone", now) if gone else NOTHING
    return outcome if outcome.events else table.inform(avatar, "away", now)


# What follows by itself


def follow(table: Table, now: float) -> Iterator[Outcome]:
    """Take up the venue's news and who is absent, and yield after each move that this makes."""
    if table.members.take_news():
        _follow_unnamed(table)
        yield from _remove_banned(table, now)
        yield from _follow_kinds(table, now)
    if (match := table.match) is None:
        return
    for avatar, is_marked in table.party.absent.items():
        is_gone = not table.party.is_wandering(avatar)
        if is_gone:  # The rules may not hear of a crash until a pause is over, or at all.
            match.agreed.withdraw(match.seat_of(avatar))
        # Going away answers a question by silence, and a pause is no time for that. One who has
        # only walked off still gets dialogs, so for all but a roll they have their time.
        keeps_question = table.is_asked(avatar) and (table.paused or not (is_gone or match.die))
        if not (is_marked or keeps_question):
            was_away = match.is_away(match.seat_of(avatar))
            outcome = mark_absent(table, avatar, now, gone=is_gone)
            table.party.mark(avatar, away=bool(outcome.events) and not was_away)
            yield outcome


def _follow_unnamed(table: Table) -> None:
    """A match that has been won keeps its names."""
    table.party.follow_unnamed(table.venue)
    table.evening.follow_unnamed(table.venue)
    if (match := table.match) and table.running:
        for seat, who in match.seats.items():
            if table.venue.member(who.avatar).unnamed and not who.unnamed:
                match.put_seat(seat, replace(who, unnamed=True))


def _remove_banned(table: Table, now: float) -> Iterator[Outcome]:
    removed = table.match.removed if table.match else ()
    for avatar in [*table.party, *removed, *table.pause.holders]:
        if table.venue.member(avatar).banned:
            outcome = leave(table, avatar, now)
            table.pause.orphan(avatar)
            yield outcome


def _follow_kinds(table: Table, now: float) -> Iterator[Outcome]:
    """Tell the rules of any change in the kinds of pose that a player accepts."""
    match = table.match
    if match is None or (poses := match.game.poses) is None:
        return
    offered = poses.kinds(match.setup)
    for seat in match.order:
        if who := match.person(seat):
            wanted = table.venue.member(who.avatar).accepted(offered)
            held = poses.accepted(match.setup, match.state, seat)
            if held is not None and wanted != [
                kind for kind in offered if kind in held or EVERY_KIND in held
            ]:
                yield table.inform(who.avatar, "accepts", now, *wanted)
