"""Pieces of text that chat, prompts and pictures share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bridge.games.levelup.rules import Setup, State, turn, vote
from bridge.games.levelup.rules.staircase import SPOTS, free_spots, standing_on
from bridge.games.levelup.rules.state import LEVELS, OUT, UNPLACED
from bridge.games.show import Stage

Sight = Stage[Setup, State]

EXPLAINED = {
    "coin": "1 point at the end of the game.",
    "two_coins": "2 points at the end of the game.",
    "life_mushroom": "on anyone's move, take a character up a level.",
    "green_shell": "on anyone's move, drop a character; before you vote, drop the one on 10.",
    "one_up": "before your move, bring an eliminated character back to 0.",
    "warp_pipe": "before your move, swap two characters.",
    "goomba": "before you vote, hand all votes back and name who votes first, face up.",
    "thwomp": "as your vote, a free NO that sends the character to 0, not out.",
    "bob_omb": "once the votes are shown, cancel another player's vote against.",
}
"""Every card that can be in a hand."""

_WAITING = {
    "place": "Waiting for {who} to place a character.",
    "move": "Waiting for {who} to move.",
    "open": "Waiting for {who} to open the ? Block or pass.",
    "pick": "Waiting for {who} to block a spot.",
    "vote": "Waiting for {who} to vote on {candidate}{how}.",
    # Naming who is asked would show their hand.
    "cancel": "Last call for a {bob_omb}.",
}
HALTS = {
    "silent": "Nobody seems to be playing, so the game has paused itself. Say /resume to go on.",
    "deserted": "All the players left, so the game is paused. Say /join, then /resume, to go on.",
}


def listed(things: Iterable[str]) -> str:
    *most, last = list(things) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}" + "s" * (count != 1)


def clipped(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")


def people(stage: Sight, seats: Iterable[str]) -> str:
    return listed(map(stage.cast.name, seats))


def characters(setup: Setup, numbers: Iterable[int]) -> str:
    return ", ".join(setup.characters[number] for number in numbers)


def vote_name(setup: Setup, cast: str) -> str:
    return setup.card_names.get(cast, cast.upper())


def explain(setup: Setup, card: str) -> str:
    return f"{setup.card_names[card]}: {EXPLAINED[card]}"


def hand(setup: Setup, cards: Sequence[str]) -> str:
    held = Counter(setup.card_names[card] for card in sorted(cards))
    names = (name + f" x{count}" * (count > 1) for name, count in held.items())
    return f"Your hand: {', '.join(names) or 'empty'}."


def lineup(setup: Setup, numbers: Sequence[int], levels: Sequence[int]) -> str:
    """`levels` are those of `numbers`."""
    places = {OUT: " (out)", UNPLACED: ""}
    return ", ".join(
        setup.characters[number] + places.get(level, f" ({level})")
        for number, level in zip(numbers, levels, strict=True)
    )


def own_lineup(stage: Sight, numbers: Sequence[int]) -> str:
    levels = [stage.view.levels[number] for number in numbers]
    return f"Your Line Up: {lineup(stage.setup, numbers, levels)}."


def step_notes(view: State, level: int) -> list[str]:
    notes = []
    if blocked := view.blocked.count(level):
        notes.append(f"{counted(blocked, 'spot')} blocked")
    if level in SPOTS and not free_spots(view, level):
        notes.append("full")
    return notes


def staircase(stage: Sight) -> list[str]:
    """The whole board in words, from the top."""
    view, rows = stage.view, []
    for level in reversed(LEVELS):
        notes = step_notes(view, level)
        if pile := view.blocks.get(level):
            notes.append(counted(len(pile), "? Block"))
        standing = characters(stage.setup, standing_on(view, level)) or "nobody"
        rows.append(f"Level {level}: {standing}" + f" ({', '.join(notes)})" * bool(notes))
    for level, label in ((UNPLACED, "To place"), (OUT, "Out")):
        if off := standing_on(view, level):
            rows.append(f"{label}: {characters(stage.setup, off)}")
    return rows


def headline(stage: Sight) -> str:
    view = stage.view
    if view.winners:
        best = counted(max(player.score for player in view.players), "point")
        verb = "wins" if len(view.winners) == 1 else "share the win"
        return f"Game over: {people(stage, view.winners)} {verb} with {best}!"
    if view.halted:
        return HALTS[view.halted]
    return _WAITING[view.phase].format(
        who=people(stage, (player.seat for player in turn.awaited(view))),
        candidate=stage.setup.characters[vote.candidate(view)] if view.phase == "vote" else "",
        how=", face up" if vote.named(view) else "",
        bob_omb=stage.setup.card_names["bob_omb"],
    )
