"""A bot that plays for its Line Up: it rates every legal answer and takes the best."""

from collections.abc import Callable
from random import Random

from bridge.games.levelup.rules import answers, vote
from bridge.games.levelup.rules.staircase import ABOVE, landing
from bridge.games.levelup.rules.state import CHARACTERS, LINEUP_SIZE, TOP, Player, State
from bridge.games.rules import Command, Refused, Seat

_SHARE = LINEUP_SIZE / len(CHARACTERS)
"""The chance that a rival has any one character."""
_GOOD_LEAD = 4.0
"""A lead over the average rival that is worth ending a round on."""
_NEVER = -100.0


def choose(view: State, seat: Seat, chance: Random) -> Command:
    me = view.player(seat)
    options = answers.legal(view, seat)
    if me is None or not options:
        raise Refused("not_asked")

    def rate(command: Command) -> float:
        verb, *args = command.args if command.verb == "play" else (command.verb, *command.args)
        # The jitter breaks ties, so that the order of its moves doesn't spell out its Line Up.
        return _RATINGS[verb](view, me, *args) + chance.random() / 100

    return max(options, key=rate)


def _stake(me: Player, character: int) -> float:
    """What one level of this character gains the bot over the average rival."""
    return (character in me.lineup) - _SHARE


def _lead(view: State, me: Player) -> float:
    return sum(_stake(me, character) * at for character, at in enumerate(view.levels) if at > 0)


def _content(view: State, me: Player) -> bool:
    """Whether it wants the vote to end the round."""
    return vote.candidate(view) in me.lineup or _lead(view, me) >= _GOOD_LEAD


def _place(view: State, me: Player, who: str, level: str) -> float:
    return _stake(me, int(who)) * (int(level) - 2)


def _up(view: State, me: Player, who: str) -> float:
    character = int(who)
    stake, level = _stake(me, character), view.levels[character]
    if ABOVE[level] != TOP:
        return stake + 0.1 * bool(view.blocks.get(ABOVE[level])) + 0.02 * level * stake
    if stake < 0:
        # A rival's favourite goes up only to be voted out.
        return 0.7 if me.no > 1 or "thwomp" in me.hand else -2.0
    vetoes = sum(player.no > 0 for player in view.players if player is not me)
    return 0.2 if vetoes else 2.0


def _life_mushroom(view: State, me: Player, who: str) -> float:
    return 3 + _up(view, me, who) if int(who) in me.lineup else _NEVER


def _green_shell(view: State, me: Player, who: str) -> float:
    character = int(who)
    if view.phase == "vote":
        return _NEVER if _content(view, me) else 1.0
    drop = view.levels[character] - landing(view, character)
    return 3.0 + drop if character not in me.lineup and drop > 1 else _NEVER


def _warp_pipe(view: State, me: Player, one: str, other: str) -> float:
    rise = view.levels[int(other)] - view.levels[int(one)]
    gain = rise * (_stake(me, int(one)) - _stake(me, int(other)))
    return 3 + gain if gain > 2.5 else _NEVER


def _against(rating: float) -> Callable[[State, Player], float]:
    return lambda view, me: _NEVER if _content(view, me) else rating


def _bob_omb(view: State, me: Player, seat: Seat) -> float:
    standing = sum(player.vote in vote.AGAINST for player in view.players)
    decisive = me.vote not in vote.AGAINST and standing <= me.hand.count("bob_omb")
    return 1.0 if decisive and _content(view, me) else _NEVER


def _goomba(view: State, me: Player, seat: Seat) -> float:
    """Before spending its last NO, it makes a rival show theirs."""
    rival = view.player(seat)
    useful = rival and rival is not me and rival.no and me.no == 1 and view.face_up is None
    return 4.0 if useful and not _content(view, me) else _NEVER


def _no(view: State, me: Player) -> float:
    covered = any(player.vote in vote.AGAINST for player in view.players)
    return _NEVER if covered or _content(view, me) else 2.0


def _pick(view: State, me: Player, level: str) -> float:
    """Narrow the way for rivals' favourites rather than its own."""
    return -sum(_stake(me, who) for who, at in enumerate(view.levels) if 0 <= at < int(level))


_RATINGS: dict[str, Callable[..., float]] = {
    "place": _place,
    "up": _up,
    "open": lambda *_: 1.0,
    "pass": lambda *_: 0.0,
    "pick": _pick,
    "yes": lambda *_: 0.0,
    "no": _no,
    "thwomp": _against(3.0),
    "life_mushroom": _life_mushroom,
    "green_shell": _green_shell,
    "one_up": lambda view, me, who: 3.0 if int(who) in me.lineup else _NEVER,
    "warp_pipe": _warp_pipe,
    "goomba": _goomba,
    "bob_omb": _bob_omb,
}
