"""Finds the town stamps that older closer maps left standing in the streets that were made from them."""

from indelible.drawing.catalogue import TOWNS
from indelible.drawing.geometry.lines import to_points
from indelible.drawing.ground.waters import Waters
from indelible.world.stroke import Stroke


def without_replaced_towns(strokes: tuple[Stroke, ...], waters: Waters) -> tuple[Stroke, ...]:
    """A Mark's strokes as they are painted. A town in the water has no streets to show, so it keeps its stamp."""
    if not _is_generated_district(strokes[-1]):
        return strokes
    return tuple(s for s in strokes if s.stamp not in TOWNS or waters.is_wet(to_points(s.points)[:1])[0])


def _is_generated_district(stroke: Stroke) -> bool:
    """Going closer used to seed a district with its first point's distance from the origin. A hand's is random."""
    return stroke.pen == "oldtown" and abs(abs(to_points(stroke.points)[0]) - stroke.seed - 0.5) < 0.51
