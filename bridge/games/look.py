"""How a venue has a game look, and what it calls it. The rules know nothing of this."""

import hashlib
from base64 import b64decode
from dataclasses import dataclass, replace

from board_art.icons import GARMENTS
from board_art.palettes import DEFAULT_PALETTE
from board_art.scenes import Scene, TrackScene
from bridge.text.wording import DEFAULT_THEME


@dataclass(frozen=True, slots=True)
class Look:
    """The defaults are those of a match that was stored without one."""

    title: str = ""
    """In place of the game's own."""
    neutral: bool = False
    """Whether our own names stand in for other people's characters."""
    palette: str = DEFAULT_PALETTE
    logo: str = ""
    """In base 64."""

    def dress(self, scene: Scene, theme: str, game: str) -> Scene:
        """`game` is the game's own title. In an adult theme, hearts become clothing."""
        scene = replace(scene, title=scene.title.replace(game, self.title or game, 1))
        if not isinstance(scene, TrackScene):
            return scene
        track, is_adult = scene.track, theme != DEFAULT_THEME
        icons = GARMENTS if is_adult else {}
        track = replace(
            track,
            marks=tuple((space, icons.get(kind, kind)) for space, kind in track.marks),
            legend=tuple((icons.get(kind, kind), words) for kind, words in track.legend),
            palette=self.palette,
            logo=b64decode(self.logo),
        )
        tokens = tuple(replace(token, garments=is_adult) for token in scene.tokens)
        return replace(scene, track=track, tokens=tokens)

    def tag(self, theme: str) -> str:
        """Tells a floor in this look from its others, in up to 12 letters; "" for the plain one.

        Uploaded pictures are named after it, so it must never change.
        """
        is_adult = theme != DEFAULT_THEME
        if self.logo:
            digest = hashlib.sha256(f"{is_adult} {self.logo}".encode()).hexdigest()
            return f"{self.palette}-{digest[:4]}"
        if is_adult:
            return f"{self.palette}-adult"
        return "" if self.palette == DEFAULT_PALETTE else self.palette


PLAIN = Look()
