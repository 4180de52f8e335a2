"""The HUD, for players and gamerunners. It knows no game, and is told nothing secret."""

from bridge.inworld.hud.offers import Offers
from bridge.inworld.hud.wearers import Huds

__all__ = ["Huds", "Offers"]
