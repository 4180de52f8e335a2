"""Bring the pieces to how they stand now, by way of a move's trails and cues."""

from collections import deque
from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

from board_art.palette import GOLD, GREEN, ORANGE, PINK, RED, TEAL, VIOLET, WHITE
from board_art.scenes import Colour
from bridge.games.show import DIE, Cue, Piece, Trail
from bridge.inworld import die, ops, podium, sight
from bridge.inworld.channel import Channel
from bridge.inworld.frame import Frame
from bridge.inworld.info import BoardInfo
from bridge.inworld.layout import FIRST_SHEET, Layout, joined
from bridge.inworld.prims import BLANK, shade
from bridge.inworld.riding import Riding

MAX_EFFECTS = 200
"""They pile up at a table that has no board."""
SPARK_SECONDS = 0.5
CONFETTI_SECONDS = 2.5
"""For which it is thrown. It then takes much longer to fall."""

_UNTHROWN = 12, 0
_READ = ops.rest(0.3)


class _Flourish(NamedTuple):
    sound: str = ""
    sparks: tuple[Colour, Colour] | None = None
    """Their colours at first and at last."""
    power: float = 1
    """How many sparks fly, how fast, and for how long."""


_PLAIN = _Flourish()
CUES = {
    "start": _Flourish("snl-turn"),
    "die": _Flourish("snl-roll"),
    "ladder": _Flourish("snl-ladder", (GOLD, GREEN)),
    "slide": _Flourish("snl-slide", (WHITE, PINK)),
    "bullet_bill": _Flourish("snl-bill", (GOLD, RED)),
    "box": _Flourish("snl-box", (GOLD, VIOLET)),
    "vote": _Flourish("snl-vote", (WHITE, TEAL)),
    "elected": _Flourish("snl-ladder", (GOLD, GREEN), 2),
    "rejected": _Flourish("snl-slide", (ORANGE, RED)),
    "win": _Flourish("snl-win"),
}


class Motion:
    def __init__(self, channel: Channel, side: float) -> None:
        self._channel = channel
        self._effects: deque[Trail | Cue] = deque(maxlen=MAX_EFFECTS)
        self._lay_out(side)

    def _lay_out(self, side: float) -> None:
        self.layout = Layout(self._channel.facts, side)
        self.riding = Riding(self.layout, self._channel.facts.links)
        self._thrown = _UNTHROWN
        """The sides of the last die, and the face that it shows."""
        self._bench = sight.Bench(self.layout)
        self._props: list[str] = []
        self._pieces: Sequence[Piece] = ()

    def add(self, effect: Trail | Cue) -> None:
        """It is played on the way to the next frame."""
        self._effects.append(effect)
        if isinstance(effect, Cue) and effect.kind in ("pulled", "agreed"):
            others = [key for key in self._channel.pulled if key != effect.key]
            self._channel.pulled = [*others, effect.key] if effect.kind == "pulled" else others

    def piece_at(self, link: int) -> str:
        """The key of a game's piece; "" for the board and what belongs to it."""
        key = self.layout.key_at(link)
        return "" if key.startswith("board ") else key

    def play(self, frame: Frame) -> list[str]:
        """The operations that lead to a frame's pieces. Props get the prims that remain."""
        if frame.side != self.layout.side:
            self._lay_out(frame.side)
        layout, riding, effects = self.layout, self.riding, self._take_effects()
        was, self._pieces = self._pieces, frame.pieces
        if self._props and (effects or [p.at for p in was] != [p.at for p in frame.pieces]):
            self._props = []
        wanted = {piece.key: piece for piece in (*frame.pieces, *frame.markers)}
        layout.assign([*wanted, *self._props])
        operations = [*riding.hand_over(frame), *layout.hide_spare()]
        sparkling: dict[int, float] = {}
        is_won = False
        for effect in effects:
            if isinstance(effect, Trail):
                operations += self._travel(effect, sparkling)
            else:
                operations += [*riding.follow(effect), *self._mark(effect, wanted, frame.sounds)]
                operations += self._sparkle(effect, sparkling)
                is_won |= effect.kind == "win"
        operations += riding.settle()
        shown = wanted | riding.flattened(wanted)
        if DIE in wanted:
            shown[DIE] = self._die(wanted[DIE])
        operations += layout.put(*shown.values())
        operations += self._bench.changes(wanted, frame.backdrop.bench)
        if is_won:
            operations += self._throw_confetti(sparkling)
        if sparkling:
            operations += [ops.rest(max(sparkling.values())), *map(ops.sparks, sparkling)]
        return joined(operations)

    def _die(self, marker: Piece) -> Piece:
        return die.showing(marker, *self._thrown, has_d12=self.layout.sheet.lower() != FIRST_SHEET)

    def _take_effects(self) -> list[Trail | Cue]:
        """A restart loses effects, but a rider must be held for a pull all the same."""
        effects, pulled, self._channel.pulled = list(self._effects), self._channel.pulled, []
        self._effects.clear()
        return [*[pull for key in pulled if (pull := Cue("pulled", key)) not in effects], *effects]

    def _travel(self, trail: Trail, sparkling: dict[int, float]) -> list[str]:
        operations, link = self.layout.walk(trail), self.layout.link_of(trail.key)
        if sparkling.pop(link, 0):
            operations.append(ops.sparks(link))
        if trail.key in self._props:
            self._props.remove(trail.key)
            self.layout.release(trail.key)
            operations += self.layout.hide_spare()
        return operations

    def _mark(self, cue: Cue, wanted: dict[str, Piece], sounds: Container[str]) -> list[str]:
        layout, sound = self.layout, CUES.get(cue.kind, _PLAIN).sound
        operations = [ops.sound(sound)] if sound in sounds else []
        if cue.kind == "start":
            self._thrown = _UNTHROWN
        if cue.prop and layout.sheet:
            operations += layout.put(cue.prop)
            if cue.prop.key not in (*wanted, *self._props):
                self._props.append(cue.prop.key)
        if cue.kind == "die" and layout.link_of(DIE):
            if cue.sides != self._thrown[0]:
                self._thrown = cue.sides, 0
                operations += layout.put(self._die(wanted[DIE]))
            self._thrown = cue.sides, cue.value
            operations += layout.walk(die.tumble(wanted[DIE]), tumbling=True)
            operations += [*layout.put(self._die(wanted[DIE])), _READ]
        return operations

    def _sparkle(self, cue: Cue, sparkling: dict[int, float]) -> list[str]:
        """Start a cue's sparks. They last for the piece's next trail, or until all has moved."""
        _, colours, power = CUES.get(cue.kind, _PLAIN)
        link = self.layout.link_of(cue.key)
        if not (colours and link and self.layout.sheet):
            return []
        sparkling[link] = SPARK_SECONDS * power**1.5
        return [ops.sparks(link, _sparks(colours, power, self.layout.side))]

    def _throw_confetti(self, sparkling: dict[int, float]) -> list[str]:
        """From the cup, or on a board that has no prim for one, from its floor."""
        link = self.layout.link_of(podium.CUP) or self._channel.facts.root
        if not self.layout.sheet:
            return []
        sparkling[link] = CONFETTI_SECONDS
        return [ops.sparks(link, _confetti(self.layout.side))]


def lacking_sounds(info: BoardInfo) -> list[str]:
    """The sounds that are not in a board's contents."""
    return sorted({each.sound for each in CUES.values()} - {*info.sounds})


@lru_cache(maxsize=256)
def _sparks(colours: tuple[Colour, Colour], power: float, side: float) -> str:
    """Rules of llLinkParticleSystem. They run out by themselves, in case nothing stops them."""
    size, speed = max(0.04, side / 50), side / 9 * power**0.7
    rules = {
        0: "i257",  # They shine, and change colour.
        9: "i2",  # They fly in all directions.
        1: shade(colours[0]),
        3: shade(colours[1]),
        5: f"v<{size:.2g},{size:.2g},0>",
        7: f"f{0.4 + 0.5 * power:g}",
        8: f"v<0,0,{-side / 12:.2g}>",
        15: f"i{round(8 * power)}",
        17: f"f{speed / 3:.2g}",
        18: f"f{speed:.2g}",
        19: "f5",
    }
    return _typed(rules)


def _confetti(side: float) -> str:
    size, speed = max(0.04, side / 110), side / 10
    rules = {
        0: "i257",
        9: "i8",  # They fly in a cone, which opens upwards.
        22: "f0",
        23: "f1.2",
        1: shade(GOLD),
        3: shade(PINK),
        5: f"v<{size:.2g},{size:.2g},0>",
        7: "f14",
        8: f"v<0,0,{-speed / 8:.2g}>",
        12: f"s{BLANK}",
        15: "i24",
        17: f"f{speed / 4:.2g}",
        18: f"f{speed:.2g}",
        19: "f5",
    }
    return _typed(rules)


def _typed(rules: dict[int, str]) -> str:
    return "|".join(f"i{rule}|{value}" for rule, value in rules.items())
