"""“Roll a start”: rough beginnings for a map, which leave most of it open for the table."""

import math
from collections.abc import Callable
from typing import NamedTuple

from indelible.drawing.starts import city, stars, village, world
from indelible.drawing.starts.sketch import Sketch
from indelible.refusal import require
from indelible.world.marks import FIRST_SHEET, Kind
from indelible.world.stroke import Box, Stroke


class Start(NamedTuple):
    """One sort of beginning: its kind of map, its name in the menu, and the function that draws it."""

    kind: Kind
    name: str
    draw: Callable[[Sketch], None]


STARTS = {
    "continents": Start("world", "Continents", world.continents),
    "island": Start("world", "An island", world.island),
    "coast": Start("world", "A long coast", world.long_coast),
    "valley": Start("village", "A valley", village.valley),
    "seashore": Start("village", "A seashore", village.seashore),
    "lakeside": Start("village", "A lakeside", village.lakeside),
    "old-city": Start("city", "An old city", city.old_city),
    "modern-city": Start("city", "A modern city", city.modern_city),
    "sector": Start("stars", "A sector", stars.sector),
    "system": Start("stars", "One system", stars.system),
}


def starts_for(kind: Kind) -> dict[str, str]:
    """The key and name of each start for this kind of map."""
    return {key: start.name for key, start in STARTS.items() if start.kind == kind}


def rough_start(key: str, sheet: Box, seed: int) -> tuple[tuple[Stroke, ...], ...]:
    """Generates a start, as the strokes of each Mark. The same key, sheet and seed give the same strokes."""
    # It is drawn on a sheet of the usual area and then scaled, so more paper costs no more time.
    scale = math.sqrt(sheet.width * sheet.height / (FIRST_SHEET.width * FIRST_SHEET.height))
    sketch = sketched(key, Box(0, 0, sheet.width / scale, sheet.height / scale), seed)
    onto_sheet = scale, 0, 0, scale, sheet.left, sheet.top
    return tuple(tuple(stroke.moved(onto_sheet) for stroke in drawing) for drawing in sketch.drawings)


def sketched(key: str, sheet: Box, seed: int) -> Sketch:
    """Runs a start's function on a new sketch of the sheet."""
    require(key in STARTS, f"There is no start called “{key}”. Choose from: {', '.join(STARTS)}.")
    sketch = Sketch(sheet, STARTS[key].kind, seed % 2**64)
    STARTS[key].draw(sketch)
    return sketch
