"""What it costs for a name to lie where a reader would take it for the name of something else."""

from math import inf

import numpy as np

from indelible.drawing.geometry.lines import Floats
from indelible.drawing.labels.label import centres, clashes
from indelible.drawing.labels.obstacles import InkMap
from indelible.drawing.labels.positions import Positions, samples
from indelible.drawing.labels.subject import Subject

# Costs are in the units of positions.beside: about 2 for the least liked side of a drawing.
NEIGHBOUR_COST = 4.0
ROUTE_COST = 4.0
WOOD_COST = 14.0
WRONG_SHORE_COST = 2.5
# For the name of a river or a road that lies wholly on water.
AFLOAT_COST = 30.0
# In ems: a name this near another small drawing might be its name.
AMBIGUOUS_GAP = 0.8
# Where along its width a name is tested for water.
_ALONG = np.array([-0.4, 0, 0.4])


def beside_cost(ink: InkMap, subject: Subject, found: Positions, size: float, *, strict: bool) -> Floats:
    """The cost of each position beside a drawing. Unless it is `strict`, a name may be left out instead."""
    boxes = found.footprints[..., 0]
    cost = NEIGHBOUR_COST * clashes(boxes, ink.neighbours(subject, AMBIGUOUS_GAP * size))
    cost += shore_cost(ink, subject, found) + ROUTE_COST * clashes(boxes, subject.route)
    if subject.kind != "site":
        # Beside a ridge, a river or a copse but over another wood, it would read as that wood's name.
        cost += np.where(clashes(boxes, ink.woods), WOOD_COST if strict else inf, 0)
    return np.asarray(cost)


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
