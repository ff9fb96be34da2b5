"""The terrain pens of the second edition. Importing this imports shapely, so a map of plain lines never does."""

from indelible.drawing.geometry.nib import pen_lines
from indelible.drawing.pens import forest, ridge, terrain
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.spec import Level, PenSpec
from indelible.world.stroke import Pen

# Coast, river, canal, border and the wash shape the ground itself, and are drawn in drawing/ground.
PENS: dict[Pen, PenSpec] = {
    "road": PenSpec(
        lambda stroke, _: terrain.road(stroke),
        Level.WAY,
        2,
        course=lambda stroke, _: terrain.PATHS["road"](stroke),
        bridged=True,
    ),
    "wall": PenSpec(lambda stroke, _: terrain.wall(stroke), Level.WAY, 4),
    "ridge": PenSpec(lambda stroke, _: ridge.ridge(stroke), Level.SCENERY, 30),
    "forest": PenSpec(lambda stroke, _: forest.forest(stroke), Level.SCENERY, 23),
}
_PLAIN = PenSpec(lambda stroke, _: [Coat(pen_lines([stroke]), stroke.ink)], Level.SYMBOL, 1.2)


def spec_of(pen: Pen) -> PenSpec:
    """A pen that is not listed draws a plain line."""
    return PENS.get(pen, _PLAIN)
