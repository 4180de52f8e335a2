"""Events as lines of chat."""

from collections.abc import Callable, Sequence

from bridge.games.levelup.rules.state import ROUNDS
from bridge.games.levelup.show import wording
from bridge.games.levelup.show.wording import Sight, counted, people
from bridge.games.rules import Event, is_bot
from bridge.games.show import Line

_MARK = "» "
"""Starts each public line, so that no name can pass for a command or for someone's own chat."""
_NEW_LINE = ("scored", "round", "ended")

_REVEALS = {
    "opened": "a ? Block",
    "kept": "a ? Block",
    "drew": "a Power Up",
    "played": "a card from a hand",
    "voted_face_up": "votes",
    "shown": "votes",
    "scored": "the round's scores",
    "dealt": "a Line Up",
}


def narrate(stage: Sight, events: Sequence[Event]) -> list[Line]:
    public = [event for event in events if not event.to]
    kinds = {event.kind for event in public}
    paragraphs: list[list[str]] = [[]]
    for event in public:
        if event.kind in _NEW_LINE:
            paragraphs.append([])
        # The showing says as much.
        if event.kind != "voted" or "shown" not in kinds:
            paragraphs[-1].append(_sentence(stage, event))
    if public:
        paragraphs[-1].append(wording.headline(stage))
    texts = (" ".join(filter(None, sentences)) for sentences in paragraphs)
    lines = [Line(_MARK + text) for text in texts if text]
    # The hand is told once, though one block may bring more than one card.
    earlier = [event for event in events if event.kind == "got"][:-1]
    lines += [
        Line(_card_got(stage, event) if event in earlier else _sentence(stage, event), event.to)
        for event in events
        if event.to
    ]
    if stage.referee and public and stage.view.phase in ("place", "move"):
        lines.append(Line(" | ".join(wording.staircase(stage)), stage.view.mover.seat))
    return [line for line in lines if not is_bot(line.to)]


def undo_warning(events: Sequence[Event]) -> str:
    shown = dict.fromkeys(_REVEALS[event.kind] for event in events if event.kind in _REVEALS)
    return f"Undo can't hide what has been seen: {wording.listed(shown)}." if shown else ""


def _sentence(stage: Sight, event: Event) -> str:
    telling = _TELLINGS[event.kind]
    if not isinstance(telling, str):
        return telling(stage, event)
    names = stage.setup.card_names
    words = {fact: _WORDS[fact](stage, event) for fact in event.facts.keys() & _WORDS.keys()}
    who = stage.cast.name(event.seat) if event.seat else ""
    return telling.format_map({**names, **event.facts, **words, "who": who, "rounds": ROUNDS})


def _laid(stage: Sight, event: Event) -> str:
    rest = wording.characters(stage.setup, event.facts["rest"])
    return f"On level 0: {rest}. The ? Blocks are laid."


def _shown(stage: Sight, event: Event) -> str:
    votes = event.facts["votes"]
    if set(votes.values()) == {"yes"}:
        return "Everyone votes YES."
    voters = {
        wording.vote_name(stage.setup, cast): [seat for seat in votes if votes[seat] == cast]
        for cast in ("no", "thwomp", "yes")
    }
    told = (f"{cast} from {people(stage, seats)}" for cast, seats in voters.items() if seats)
    return f"The votes: {'; '.join(told)}."


def _scored(stage: Sight, event: Event) -> str:
    scores = (
        f"{stage.cast.name(seat)} +{points}" + " (shot the moon!)" * (seat in event.facts["moons"])
        for seat, points in event.facts["points"].items()
    )
    return f"Round {event.facts['round']} scores: {', '.join(scores)}."


def _ended(stage: Sight, event: Event) -> str:
    totals = (
        f"{stage.cast.name(player.seat)} {player.score}"
        + f" ({player.coins} from coins)" * bool(player.coins)
        for player in sorted(stage.view.players, key=lambda player: -player.score)
    )
    tie = " The tie goes to more of a Line Up left on the board." * event.facts["tie_broken"]
    return f"Totals: {', '.join(totals)}.{tie}"


def _tally(stage: Sight, event: Event) -> str:
    lineup = wording.lineup(stage.setup, event.facts["lineup"], event.facts["levels"])
    return f"You scored {counted(event.facts['points'], 'point')} with {lineup}."


_WORDS: dict[str, Callable[[Sight, Event], str]] = {
    "character": lambda stage, event: stage.setup.characters[event.facts["character"]],
    "card": lambda stage, event: stage.setup.card_names[event.facts["card"]],
    "vote": lambda stage, event: wording.vote_name(stage.setup, event.facts["vote"]),
    "bot": lambda stage, event: stage.cast.name(event.facts["bot"]),
    "seats": lambda stage, event: people(stage, event.facts["seats"]),
    "lineup": lambda stage, event: wording.own_lineup(stage, event.facts["lineup"]),
    "hand": lambda stage, event: wording.hand(stage.setup, event.facts["hand"]),
    "no": lambda stage, event: counted(event.facts["no"], "NO card"),
}
"""How each kind of fact is worded."""


def _card_got(stage: Sight, event: Event) -> str:
    return f"You get {wording.explain(stage.setup, event.facts['card'])}"


def _got(stage: Sight, event: Event) -> str:
    return " ".join(tell(stage, event) for tell in (_card_got, _WORDS["hand"], _WORDS["lineup"]))


_TELLINGS: dict[str, str | Callable[[Sight, Event], str]] = {
    "order": "The order is {seats}.",
    "round": "Round {round} of {rounds}: Line Ups are dealt.",
    "placed": "{who} places {character} on {end}.",
    "laid": _laid,
    "moved": "{who} moves {character} up to {end}.",
    "lost_move": "{who} loses the move.",
    "skipped": "{who} misses this turn.",
    "time_up": "Time is up for {seats}.",
    "passed": "{who} leaves the ? Block shut.",
    "opened": "{who} opens the ? Block: {card}!",
    "kept": "{who} opens the ? Block and keeps it.",
    "drew": "{who} draws a Power Up.",
    "rose": "{character} goes up to {end}.",
    "fell": "{character} falls to {end}.",
    "no_room": "There is no free spot, so nothing happens.",
    "again": "{who} takes another turn.",
    "frozen": "{who} will miss a turn.",
    "blocked": "{who} blocks a spot on level {level}.",
    "played": "{who} plays {card}!",
    "returned": "{character} is back on 0.",
    "warped": "{character} goes to {end}.",
    "vote": "Time to vote! Use your dialog: open chat is heard by all.",
    "voted": "{who} has voted.",
    "voted_face_up": "{who} votes {vote}, face up.",
    "handed_back": "The vote starts again.",
    "vote_ended": "The vote is off, and nobody's vote is spent.",
    "shown": _shown,
    "cancelled": "The {vote} from {who} is cancelled.",
    "thwomped": "The {thwomp} sends {character} to 0.",
    "eliminated": "{character} is eliminated.",
    "elected": "{character} is elected!",
    "stuck": "No character can go up, so the round is over.",
    "scored": _scored,
    "ended": _ended,
    "joined": "{who} takes over from {bot}.",
    "left": "{who} leaves; {bot} takes the seat.",
    "removed": "{who} is removed; {bot} takes the seat.",
    "barred": "{who} may not come back to this game.",
    "allowed": "{who} may join again.",
    "away": "{who} is away.",
    "back": "{who} is back.",
    "resumed": "",
    "dealt": "{lineup} Keep it secret. {hand} You have {no}.",
    "got": _got,
    "own_vote": "Your secret vote is {vote}.",
    "kept_bob_omb": "You keep your {bob_omb}.",
    "tally": _tally,
}
