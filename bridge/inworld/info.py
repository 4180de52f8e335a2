"""What a board says of itself."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import unquote

from bridge.inworld.wire import OLDEST_SERVED, SCRIPTS_RELEASE
from bridge.text.fit import clean, clean_name, inert


@dataclass
class BoardInfo:
    platform: str = ""
    region: str = ""
    rating: str = "UNKNOWN"
    name: str = ""
    scripts: list[tuple[str, int]] = field(default_factory=list)
    """Kind and free memory."""
    prims: int = 0
    links: list[int] = field(default_factory=list)
    """The prims that may be laid out."""
    textures: list[str] = field(default_factory=list)
    objects: list[str] = field(default_factory=list)
    address: str = ""
    """The bridge's address as the board knows it, which is the one that works from outside."""
    release: int = 0
    sounds: list[str] = field(default_factory=list)
    stuck: list[str] = field(default_factory=list)
    """The objects that it holds but may not copy or transfer."""
    animations: list[str] = field(default_factory=list)
    impact: int = 0
    """Its land impact; 0 if it has not said."""
    version: str = ""
    """The simulator's."""

    @classmethod
    def read(cls, fields: list[str]) -> "BoardInfo":
        """Raises ValueError."""
        platform, region, rating, name, scripts, prims, links, textures, objects, *rest = fields
        address, release, sounds, stuck, animations, impact, version, *_ = *rest, *[""] * 5
        address = clean(unquote(address))[:200]
        return cls(
            platform=clean_name(unquote(platform)),
            region=clean_name(unquote(region)),
            rating=clean_name(unquote(rating)),
            name=clean_name(unquote(name)),
            scripts=[(k[:20], int(free)) for k, free in (s.split(":") for s in _listed(scripts))],
            prims=int(prims),
            links=sorted({link for text in _listed(links) if 2 <= (link := int(text)) <= 256}),
            textures=[unquote(text)[:63] for text in _listed(textures)],
            objects=[unquote(text)[:63] for text in _listed(objects)],
            address=address if address.lower().startswith(("http://", "https://")) else "",
            release=int(release),
            sounds=[unquote(text)[:63] for text in _listed(sounds)],
            stuck=[clean_name(unquote(text)) for text in _listed(stuck)],
            animations=[unquote(text)[:63] for text in _listed(animations)],
            impact=int(impact or 0),
            version=clean_name(unquote(version)),
        )

    def belongings(self) -> list[str]:
        """What its owner would miss in another board. A HUD or a sheet goes with its release."""
        held = (*self.animations, *self.textures, *self.sounds, *self.objects, *self.stuck)
        huds = [name for name in (*self.objects, *self.stuck) if "hud" in name.lower()]
        own = (name for name in held if name not in huds)
        return [inert(clean(name)) for name in own if not name.lower().startswith("snl_sheet")]

    @property
    def is_too_old(self) -> bool:
        """Whether its scripts are not safe to play with."""
        return 0 < self.release < OLDEST_SERVED

    @property
    def furnished(self) -> bool:
        """Whether prims that are not ours to lay out are linked to it."""
        return self.prims > len(self.links) + 1

    @property
    def root(self) -> int:
        """The floor's link number."""
        return int(self.prims > 1)

    @cached_property
    def hud(self) -> str:
        """The name of the HUD in its contents; "" if it has none to give."""
        return next((name for name in self.objects if "hud" in name.lower()), "")

    def count(self, kind: str) -> int:
        return self._counts.get(kind, 0)

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(kind for kind, _ in self.scripts)

    def missing_scripts(self) -> list[str]:
        needed = {"ears": 1, "people": 1, "show": 1, "pieces": 1, "dialog": 3}
        needed["poses"] = self.release >= SCRIPTS_RELEASE and bool(self.links)
        return [
            f"{lack} × {kind}" for kind, n in needed.items() if (lack := n - self.count(kind)) > 0
        ]


def _listed(text: str) -> list[str]:
    return text.split(",")[:64] if text else []
