"""Drawings of what a viewer would show, worked out from the viewer's source."""

from bridge.sim.viewer import windows
from bridge.sim.viewer.camera import Camera
from bridge.sim.viewer.overlays import Label
from bridge.sim.viewer.views import HudView, WorldView

__all__ = ["Camera", "HudView", "Label", "WorldView", "windows"]
