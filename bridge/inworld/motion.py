"""Bring the pieces to how they stand now, by way of a move's trails and cues."""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache

from board_art.atlas.cells import CELLS
from bridge.games.show import DIE, Art, Cue, Piece, Trail
from bridge.inworld import cues, ops
from bridge.inworld.info import BoardInfo
from bridge.inworld.layout import Layout
from bridge.inworld.riding import Riding

SPARK_SECONDS = 0.5

_BOUNCES = ((0.3, 0.1), (0.21, 0.02), (0.13, 0.06), (0.07, 0.015), (0.02, 0.025))
"""How far behind and above its place the die is, as it tumbles."""
_BOUNCE_SECONDS = 0.11
_READ = ops.rest(0.3)


class Motion:
    def __init__(self, info: BoardInfo, side: float) -> None:
        self.layout = Layout(info, side)
        self._riding = Riding(self.layout, info.links)
        self._face = 0
        """What the die last showed."""
        self._props: list[str] = []
        self._places: object = None

    def play(
        self,
        pieces: Sequence[Piece],
        markers: Sequence[Piece],
        effects: Sequence[Trail | Cue],
        sounds: Container[str],
        riders: Mapping[str, str],
    ) -> list[str]:
        """`markers` get the prims that `pieces` leave, and props those that remain."""
        layout, riding = self.layout, self._riding
        places = [piece.at for piece in pieces]
        if effects or places != self._places:
            self._props, self._places = [], places
        wanted = {piece.key: piece for piece in (*pieces, *markers)}
        layout.assign([*wanted, *self._props])
        operations = [*riding.hand_over(wanted, riders), *layout.hide_spare()]
        sparkling: dict[int, float] = {}
        for effect in effects:
            if isinstance(effect, Trail):
                operations += self._travel(effect, sparkling)
            else:
                operations += [*riding.follow(effect), *self._mark(effect, wanted, sounds)]
                operations += self._sparkle(effect, sparkling)
        operations += riding.settle(wanted)
        for piece in wanted.values():
            operations += layout.put(_die(piece, self._face) if piece.key == DIE else piece)
        if sparkling:
            operations += [ops.rest(max(sparkling.values())), *map(ops.sparks, sparkling)]
        return operations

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
        layout, sound = self.layout, cues.EFFECTS.get(cue.kind, cues.NO_EFFECT).sound
        operations = [ops.sound(sound)] if sound in sounds else []
        if cue.kind == "start":
            self._face = 0
        if cue.prop and layout.sheet:
            operations += layout.put(cue.prop)
            if cue.prop.key not in (*wanted, *self._props):
                self._props.append(cue.prop.key)
        if cue.kind == "die" and layout.link_of(DIE):
            self._face = cue.value
            blank, way, fallen = _throw(wanted[DIE], cue.value)
            operations += layout.put(blank) + layout.walk(way, tumbling=True) + layout.put(fallen)
            operations.append(_READ)
        return operations

    def _sparkle(self, cue: Cue, sparkling: dict[int, float]) -> list[str]:
        """Start a cue's sparks. They last for the piece's next trail, or until all has moved."""
        _, colours, power = cues.EFFECTS.get(cue.kind, cues.NO_EFFECT)
        link = self.layout.link_of(cue.key)
        if not (colours and link and self.layout.sheet):
            return []
        sparkling[link] = SPARK_SECONDS * power**1.5
        return [ops.sparks(link, cues.sparks(colours, power, self.layout.side))]


@lru_cache(maxsize=256)
def _throw(die: Piece, face: int) -> tuple[Piece, Trail, Piece]:
    """The die as it tumbles, its way, and the die as it falls."""
    die, (x, y, z) = die._replace(glows=False), die.at
    way = [(x, y + behind, z + above) for behind, above in _BOUNCES]
    return _die(die, 0), Trail(DIE, way, _BOUNCE_SECONDS), _die(die, face)


@lru_cache(maxsize=256)
def _die(die: Piece, face: int) -> Piece:
    cell = f"die-{face}"
    return die._replace(art=Art(sides=cell if cell in CELLS else "die-0"))
