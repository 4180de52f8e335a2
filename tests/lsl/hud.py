"""A worn HUD, as its wearer sees and clicks it."""

from bridge.kit import scripts
from bridge.sim.viewer import HudView, windows

BOTTOM = 37


class Hud:
    def __init__(self, region, thing):
        self.region, self.thing, self.wearer = region, thing, thing.owner

    @classmethod
    def put_on(cls, wearer, point=BOTTOM):
        thing = wearer.wear(scripts.hud(), scripts.HUD_PRIMS)
        thing.point = point
        return cls(wearer.region, thing)

    @classmethod
    async def worn(cls, wearer):
        hud = cls.put_on(wearer)
        await hud.region.run(6)
        return hud

    def view(self, height=windows.HEIGHT):
        return HudView(self.thing, height, round(height * windows.WIDTH / windows.HEIGHT))

    def labels(self, height=windows.HEIGHT):
        """Those that are on the screen, from the top."""
        seen = [one for one in self.view(height).labels() if 0 < one.y < height]
        return sorted(seen, key=lambda one: (one.y, one.x))

    @property
    def lines(self):
        return [label.text for label in self.labels()]

    def click(self, text):
        label = next(label for label in self.labels() if label.text.startswith(text))
        link = 1 + [prim is label.prim for prim in self.thing.prims].index(True)
        self.wearer.touch(self.thing, link - 1)  # A button's plate comes just before its label.

    async def press(self, text, *clicks):
        """Turn the panel's pages until the button shows, press it, and answer its dialogs."""
        for _ in range(3):
            if any(line.startswith(text) for line in self.lines):
                break
            self.click("More ▸")
            await self.region.run(3)
        self.click(text)
        await self.region.run(3)
        for label in clicks:
            self.wearer.click(label)
            await self.region.run(3)
