import hashlib
from itertools import combinations

from board_art.atlas import CELLS, draw_atlas
from board_art.atlas.cells import GRID


def overlap(a, b):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
    return min(across, down) > 1e-6


def test_no_cell_overlaps_another_or_the_edge():
    own = {name: cell for name, cell in CELLS.items() if not name.startswith(("emblem", "neutral"))}
    assert [(a, b) for a, b in combinations(own, 2) if overlap(own[a], own[b])] == []
    assert all(max(c.x + c.width, c.y + c.height) <= GRID + 1e-6 for c in own.values())


def test_cells_stay_where_uploaded_sheets_have_them():
    first = {name: cell for name, cell in CELLS.items() if not name.startswith(("d12", "neutral"))}
    places = sorted((name, [round(side * 100) for side in cell]) for name, cell in first.items())
    assert all(CELLS[f"neutral-{number}"] == CELLS[f"card-{number}"] for number in range(13))
    assert CELLS["d12-0"] == (11, 13, 5, 1.5)
    assert hashlib.sha256(str(places).encode()).hexdigest()[:12] == "52527df1787d"


def test_every_cell_has_a_picture_of_its_own():
    sheet, unit = draw_atlas(1024), 1024 / GRID
    pictures = {
        sheet.crop([round(edge * unit) for edge in (x, y, x + width, y + height)]).tobytes()
        for x, y, width, height in CELLS.values()
    }
    assert len(pictures) == len(set(CELLS.values()))
