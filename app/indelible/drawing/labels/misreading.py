"""What it costs for a name to lie where a reader would take it for the name of something else."""

from math import inf

import numpy as np

from indelible.drawing.geometry.lines import Floats
from indelible.drawing.labels.label import box_around, centres, clashes, holds, touching
from indelible.drawing.labels.obstacles import InkMap, Occupied
from indelible.drawing.labels.positions import Positions, samples
from indelible.drawing.labels.subject import Subject
from indelible.world.stroke import Box

# Costs are in the units of positions.beside: about 2 for the least liked side of a drawing.
NEIGHBOUR_COST = 4.0
ROUTE_COST = 4.0
WOOD_COST = 19.0
# For a name whose middle is far from its drawing's ink, at most, and for one at the very end of its line.
ADRIFT_COST, END_COST = 5.0, 3.0
WRONG_SHORE_COST = 2.5
# For a great name just over or under another name or a picture, and how near that is, in its own ems.
TITLE_COST, TITLE_GAP = 6.0, 1.0
# For the name of a river or a road that lies wholly on water.
AFLOAT_COST = 30.0
# In ems: a name this near another small drawing might be its name.
AMBIGUOUS_GAP = 0.8
# Of a drawing's boxes, about so many are measured to.
_MOST_BOXES = 60
# Where along its width a name is tested for water.
_ALONG = np.array([-0.4, 0, 0.4])


def beside_cost(ink: InkMap, subject: Subject, found: Positions, size: float, *, strict: bool) -> Floats:
    """The cost of each position beside a drawing. Unless it is `strict`, a name may be left out instead."""
    boxes = found.footprints[..., 0]
    cost = NEIGHBOUR_COST * clashes(boxes, ink.neighbours(subject, AMBIGUOUS_GAP * size))
    cost += shore_cost(ink, subject, found)
    if subject.route.size:
        cost += ROUTE_COST * clashes(boxes, subject.route)
    if subject.kind != "site":
        # Beside a ridge, a river or a copse but over another wood, it would read as that wood's name.
        cost += np.where(clashes(boxes, ink.woods), WOOD_COST if strict else inf, 0)
        cost += _adrift_cost(subject, found, size)
    return np.asarray(cost + enclosure_cost(ink, subject, found))


def title_cost(ink: InkMap, taken: Occupied, found: Positions, size: float) -> Floats:
    """The cost of each position of a land's, water's or realm's name for seeming to be a title or a caption."""
    around = found.footprints + TITLE_GAP * size * np.array([0, -1, 0, 1])[:, None, None]
    return np.asarray(TITLE_COST * (taken.blocks(around) | clashes(around, ink.drawing_cores).any(axis=1)))


def _adrift_cost(subject: Subject, found: Positions, size: float) -> Floats:
    """The cost of each position for only touching a corner of its drawing, or the end of its line."""
    left, top, right, bottom = subject.ink_boxes[:, :: 1 + subject.ink_boxes.shape[1] // _MOST_BOXES]
    x, y = found.at.real[:, None], found.at.imag[:, None]
    # A name at one side is measured from its near end, and one above or below from its middle.
    half = (found.footprints[2, 0, 0] - found.footprints[0, 0, 0]) / 2
    across, down = np.maximum(np.maximum(left - x, x - right), 0), np.maximum(np.maximum(top - y, y - bottom), 0)
    gaps = np.minimum(np.sqrt(across * across + down * down), np.abs(across - half) + 3 * down).min(axis=1)
    cost: Floats = ADRIFT_COST * (gaps / size - 1.3).clip(0, 1)
    # A line shorter than its name has no middle to speak of.
    if len(spine := subject.spine) * subject.stride > 2 * half:
        cost += END_COST * np.abs(2 * np.abs(found.at[:, None] - spine[::4]).argmin(axis=1) * 4 / len(spine) - 1)
    return cost


def enclosure_cost(ink: InkMap, subject: Subject, found: Positions) -> Floats | float:
    """Forbids each position in a walled town or a pen that the middle of its drawing is not in."""
    x, y = subject.box.centre
    near = box_around(found.footprints) if ink.enclosures else subject.box
    rings = [ring for ring in ink.enclosures if touching(np.array(ring), near) and not holds(ring, Box(x, y, x, y))]
    if not rings:
        return 0
    others = np.array(rings).T
    return np.where(clashes(found.footprints, others).any(axis=1), inf, 0)


def shore_cost(ink: InkMap, subject: Subject, found: Positions) -> Floats | float:
    """The cost of each position for lying at sea when its drawing is on land, or the reverse."""
    if ink.water is None or (subject.pen == "coast" and not subject.interior):
        return 0
    if subject.is_overland:
        return afloat_cost(ink, subject, found)
    along = found.at[:, None] + _ALONG * (found.footprints[2, 0, 0] - found.footprints[0, 0, 0])
    wet = ink.afloat(np.append(along, complex(*subject.box.centre)))
    if subject.interior:
        # On other land an island's name would seem to be that land's, and so would a lake's on other water.
        # A bay's belongs on the sea that it opens into.
        wet[-1] = (subject.interior.region.role == "water") == subject.interior.region.is_part
    return np.asarray(WRONG_SHORE_COST / 2 * (wet[:-1] != wet[-1]).reshape(along.shape).sum(axis=1))


def afloat_cost(ink: InkMap, line: Subject, found: Positions) -> Floats | float:
    """The cost of each position of a river's or a road's name for lying on water."""
    # A line has lost its wet stretches to `fitting.ashore`, unless it is all in water.
    if ink.water is None or ink.afloat(line.spine[len(line.spine) // 2 :][:1]).any():
        return 0
    if found.turn is None:
        left, top, right, bottom = found.footprints[:, 0, 0]
        points = samples(found.at, complex(right - left, bottom - top) / 2)
    else:
        points = centres(found.footprints)
    return np.asarray(AFLOAT_COST * ink.afloat(points).mean(axis=1))
