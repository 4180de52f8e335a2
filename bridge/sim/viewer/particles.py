"""Particles, drawn as dots that leave their prim in all directions and fall."""

from random import Random

import numpy as np
from PIL import Image, ImageDraw

from bridge.sim.viewer.camera import NEAR, Camera
from bridge.sim.viewer.shapes import Placed

START_COLOUR, END_COLOUR, START_SIZE, LIFE, ACCELERATION = 1, 3, 5, 7, 8
BURST_EVERY, BURST_COUNT, LEAST_SPEED, MOST_SPEED = 13, 15, 17, 18


def draw_particles(picture: Image.Image, camera: Camera, placed: Placed, now: float) -> None:
    if placed.prim.particles is None:
        return
    since, rules = placed.prim.particles
    chance, draw = Random(placed.prim.key), ImageDraw.Draw(picture)
    life, every = rules.get(LIFE, 10.0), max(rules.get(BURST_EVERY, 0.1), 0.05)
    first = np.array(rules.get(START_COLOUR, (1, 1, 1)))
    last, pull = np.array(rules.get(END_COLOUR, first)), np.array(rules.get(ACCELERATION, 0))
    ages = np.arange((now - since) % every, min(now - since + 1e-6, life), every)
    for age in ages.repeat(rules.get(BURST_COUNT, 1)).tolist():
        way = np.array([chance.gauss() for _ in range(3)])
        speed = chance.uniform(rules.get(LEAST_SPEED, 1.0), rules.get(MOST_SPEED, 1.0))
        at = placed.centre + way / np.linalg.norm(way) * speed * age + pull * age**2 / 2
        x, y, depth = camera.project(at[None])[0].tolist()
        if depth > NEAR:
            # The default particle is a soft spot that fills about half of its square.
            radius = rules.get(START_SIZE, (1,))[0] / 4 * camera.focal_length / depth
            colour = (first + (last - first) * age / life) * 255
            draw.circle((x, y), radius, tuple(colour.astype(int).tolist()))
