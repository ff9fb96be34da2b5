"""What stands on the site of a running project: scaffolding at a building, and a surveyor's stakes at anything else."""

from collections.abc import Iterator, Sequence

import numpy as np

from indelible.drawing.geometry.curves import respaced
from indelible.drawing.geometry.lines import Points, joined, rows, to_points, travelled
from indelible.drawing.geometry.noise import hashed_random
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.doodles import doodles_in
from indelible.drawing.pens.stamp import stamp_hull
from indelible.drawing.stamps import find_stamp
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Stroke

# In map units: how far its coats can lie outside the extent of the strokes.
REACH = 60.0
_BUILT = frozenset({"settlements", "districts", "buildings", "vehicles", "machines", "future"})
# These bound the work: the things of one Mark that are given any, and the stakes along one line.
_MOST_THINGS, _MOST_STAKES = 16, 24
# In map units: between two poles, two platforms and two stakes, and a stake's height.
_BAY, _LIFT, _STAKES_APART, _STAKE = 46.0, 40.0, 130.0, 30.0
# In widths of a wall's stroke: the corners of a stretch that has scaffolding.
_WALL_BAY = np.array([-14 - 7j, 7 + 7j])
_PENNANT = np.array([0, 19 + 5j, 13j])


def site_coats(strokes: Sequence[Stroke], style: MapStyle) -> Iterator[Coat]:
    """Draws the works in front of one Mark's stamps, doodles and lines."""
    doodles = doodles_in(strokes)
    taken = {id(stroke) for doodle in doodles for stroke in doodle}
    for doodle in doodles:
        yield from _scaffold(np.concatenate([to_points(stroke.points) for stroke in doodle]), style)
    for stroke in [each for each in strokes if id(each) not in taken and each.pen != "wash"][:_MOST_THINGS]:
        if stroke.pen != "stamp":
            yield from _along(stroke, style)
            continue
        centre, edge = to_points(stroke.points)
        stamp, at = find_stamp(stroke.stamp), centre + (edge - centre) * stamp_hull(stroke.stamp)
        if stamp and stamp.group in _BUILT:
            yield from _scaffold(at, style)
        else:
            yield from _roped_off(at, style)


def _along(line: Stroke, style: MapStyle) -> Iterator[Coat]:
    """Stakes along a line or round a loop, or scaffolding here and there on a wall."""
    at = to_points(line.points)
    feet = respaced(at, max(_STAKES_APART, travelled(at)[-1] / _MOST_STAKES)) if len(at) > 1 else at
    # A loop ends where it began, and needs one stake there.
    feet = feet[:-1] if len(feet) > 1 and abs(feet[-1] - feet[0]) < _BAY else feet
    if line.pen != "wall" or len(feet) < 2:
        yield from _stakes(feet, style)
        return
    for foot in feet[1::3]:
        yield from _scaffold(foot + line.width * _WALL_BAY, style)


def _scaffold(at: Points, style: MapStyle) -> Iterator[Coat]:
    """Poles, platforms and braces up the east side of a drawing, under a hoist. Its west side is left to be read."""
    width, height = max(float(np.ptp(at.real)), 40), max(float(np.ptp(at.imag)), 40)
    bays, lifts = int(np.clip(0.62 * width / _BAY + 0.5, 1, 4)), int(np.clip(height / _LIFT, 2, 5))
    foot, top = at.imag.max() + 4, at.imag.max() - height - 6
    xs = np.linspace(at.real.max() - 0.52 * width, at.real.max() + 9, bays + 1)
    ys = np.linspace(foot, top + 14, lifts + 1)
    lean = 5 * (hashed_random(1, np.arange(bays + 1)) - 0.5)
    # It steps up toward the east.
    tops = (lifts - bays + 1 + np.arange(bays + 1)).clip(1, lifts)
    poles = np.column_stack([xs + 1j * foot, xs + lean + 1j * (ys[tops] - 13)])
    starts = xs[[int(np.argmax(tops >= lift)) for lift in range(1, lifts + 1)]]
    decks = np.column_stack([starts - 8, np.full(lifts, xs[-1] + 8)]) + 1j * ys[1:, None]
    braces = np.array([[xs[-2 + n % 2] + 1j * ys[n], xs[-1 - n % 2] + 1j * ys[n + 1]] for n in range(lifts)])
    tip = poles[-1, 1] + 24 - 9j
    jib, load = np.array([[poles[-1, 1] - 20 + 13j, tip]]), tip + 30j + np.array([-7, 7, 7 + 11j, -7 + 11j, -7])
    timber, edge = style.paint("scaffold"), style.paint("scaffold_edge")
    yield coat(rows(np.concatenate([braces, [[tip, tip + 30j]]]), edge.weight), edge)
    for beams, half in (np.concatenate([poles, jib]), 0.7 * timber.weight), (decks, timber.weight):
        yield coat(rows(beams, half + edge.weight), edge)
        yield coat(rows(beams, half), timber)
    yield coat(rows(load), timber, "patches")
    yield coat(rows(load, edge.weight), edge)


def _roped_off(at: Points, style: MapStyle) -> Iterator[Coat]:
    """Two stakes at a drawing's foot, with a rope between them."""
    feet = np.array([at.real.min() - 10, at.real.max() + 10]) + 1j * (at.imag.max() + 7)
    along, edge = np.linspace(0, 1, 9), style.paint("scaffold_edge")
    rope = feet[0] + (feet[1] - feet[0]) * along + 1j * (36 * along * (1 - along) - 0.5 * _STAKE)
    yield coat(rows(rope, edge.weight), edge)
    yield from _stakes(feet, style)


def _stakes(feet: Points, style: MapStyle) -> Iterator[Coat]:
    tops = feet + 7 * (hashed_random(2, np.arange(len(feet))) - 0.5) - 1j * _STAKE
    pennants, edge = tops[:, None] + _PENNANT, style.paint("scaffold_edge")
    yield coat(rows(pennants), style.paint("pennant"), "patches")
    yield coat(
        joined([rows(pennants, 0.8 * edge.weight), rows(np.column_stack([feet, tops]), 1.5 * edge.weight)]), edge
    )
