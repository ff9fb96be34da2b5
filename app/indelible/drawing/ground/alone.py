"""The pens that shape the ground, drawn with no ground around them: as a swatch, a ghost or a line being drawn."""

from collections.abc import Iterable

from indelible.drawing.geometry.areas import NOWHERE
from indelible.drawing.geometry.lines import Spots
from indelible.drawing.ground.crowding import is_too_long, sketch_coats
from indelible.drawing.ground.realms import border_coats, line_of_border
from indelible.drawing.ground.rivers import course_of, dry_bed_coats, lone_river, river_coats
from indelible.drawing.ground.sea import lone_coast
from indelible.drawing.ground.shoreline import shore_of
from indelible.drawing.pens.coats import Coat
from indelible.drawing.pens.setting import Setting
from indelible.drawing.pens.watercolour import watercolour
from indelible.world.marks import Kind
from indelible.world.stroke import Stroke


def coats_alone(stroke: Stroke, setting: Setting) -> Iterable[Coat]:
    style = setting.style
    if is_too_long(stroke):
        return sketch_coats([stroke])
    match stroke.pen:
        case "coast":
            return lone_coast(stroke, style, water=not setting.ruined)
        case "border":
            return border_coats(stroke, line_of_border(stroke, style.kind), stroke.ink, NOWHERE, style)
        case "wash":
            return watercolour(stroke)
    river = lone_river(stroke, style.kind)
    return dry_bed_coats(river, style) if setting.ruined else river_coats(river, NOWHERE, style)


def line_alone(stroke: Stroke, kind: Kind) -> Spots:
    """Where the ink of a coast, border, river or canal runs."""
    return {"coast": shore_of, "border": line_of_border}.get(stroke.pen, course_of)(stroke, kind)
