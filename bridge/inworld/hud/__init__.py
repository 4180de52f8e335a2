"""The HUD, for players and gamerunners. It knows no game, and is told nothing secret."""
