"""Reduces a Mark's strokes to the subject of its name."""

from dataclasses import replace
from math import hypot
from typing import NamedTuple

import numpy as np
import shapely
from msgspec import structs

from indelible.drawing.catalogue import FILLING, TOWNS
from indelible.drawing.geometry.areas import line_of
from indelible.drawing.geometry.lines import Points, pairs
from indelible.drawing.labels.label import Boxes, box_around, boxes_at, centres, touching
from indelible.drawing.labels.subject import NO_BOXES, Subject, joined
from indelible.drawing.labels.trace import LATTICE, Trace, interiors, path_of, stamp_boxes, traces_of
from indelible.drawing.labels.zigzag import bulk_of, drift_of
from indelible.drawing.pens.course import surrounds
from indelible.drawing.pens.registry import spec_of
from indelible.drawing.style import MapStyle
from indelible.world.stroke import POINT_BYTES, Box, Pen, Stroke, bounds, pack


class PenSpread(NamedTuple):
    """How far a pen's lines and its fainter ink spread, in widths, and how much its length says about a Mark."""

    line: float
    faint: float
    weight: float
    # How much further it spreads across than down, and how many widths above the path its middle lies.
    wide: float = 1
    rise: float = 0


# Pens whose name runs along the line even if it is a loop.
WAYS: tuple[Pen, ...] = (
    "river", "canal", "road", "path", "avenue", "street", "rail", "journey", "lane", "orbit", "belt", "cliff"
)  # fmt: skip
SPREADS: dict[Pen, PenSpread] = {
    **dict.fromkeys(WAYS, PenSpread(1.4, 1.4, 2)),
    **dict.fromkeys(FILLING, PenSpread(0, 6, 4)),
    "dotted": PenSpread(0.8, 0.8, 1),
    "fence": PenSpread(2, 2, 2),
    "avenue": PenSpread(3, 3, 2),
    "canal": PenSpread(3, 3, 2),
    "cliff": PenSpread(7, 7, 2),
    "belt": PenSpread(5, 8, 3),
    "pen": PenSpread(0.8, 0.8, 1),
    # Ripples are too pale to count. Keeping off them would put an island's name far out to sea.
    "coast": PenSpread(1.4, 1.4, 2),
    "river": PenSpread(4, 4, 2),
    "border": PenSpread(1.8, 1.8, 2),
    "wall": PenSpread(2, 2, 2),
    "ridge": PenSpread(13, 13, 4),
    "forest": PenSpread(0, 10, 4),
    "wash": PenSpread(0, 0, 0.8),
    "stamp": PenSpread(0.5, 0.5, 1),
}
# In widths: how far these pens' lines spread on a world or among the stars, in a village, and in a city.
_LINE_SPREAD_BY_KIND: dict[Pen, tuple[float, float, float]] = {
    "ridge": (21, 21, 21),
    "cliff": (7.5, 11, 7.5),
    "river": (4, 6.5, 10),
    "canal": (3, 4, 5.8),
    "wall": (4.5, 8, 2.5),
    "fence": (2, 3, 2),
    "road": (2.8, 4.4, 3.8),
    "path": (2.2, 4, 2.2),
    "street": (2, 2, 2),
}
_AREAS: tuple[Pen, ...] = ("wash", *FILLING)
# Ink that spreads further than this is marked as round, since a square's corners reach far past a slanting line.
_BROAD = 40.0
# Ways that lead to a place, and may be drawn in one Mark with it.
_ROUTES: tuple[Pen, ...] = ("road", "path", "avenue", "street", "rail", "lane", "journey")
# In map units: a way that ends this near a stamp leads to it.
_ARRIVAL = 60.0
# Pens that redraw the hand's line some way from it. In a Mark of few strokes, a name follows the line.
_REDRAWN: tuple[Pen, ...] = ("lane", "orbit")
MOST_FOLLOWED = 8
# In widths: ends this close make a loop.
_LOOP_GAP = 12
# In widths: how far scenery stands from an open line.
_BANDS: dict[Pen, float] = {**dict.fromkeys(FILLING, 13), "nebula": 6}
# A stamp wider than this is a backdrop, and other names may lie on it.
LARGEST_SOLID_STAMP = 600.0
LARGEST_SITE = 140.0
LEAST_REGION = 170.0**2
LEAST_LINE = 220.0
MOST_WOODS = 12
# A zigzag that has lost its lower tips is this many times longer than its drift, or more.
_FLATTENED = 1.1


def subject_of(strokes: tuple[Stroke, ...], style: MapStyle, *, is_way: bool = False) -> Subject:
    """Reduces a Mark's strokes to a subject. If it `is_way`, none of its stamps takes the name."""
    is_town = any(stroke.stamp in TOWNS for stroke in strokes)
    if box := _site(strokes):
        reach = max(SPREADS[stroke.pen].faint * stroke.width for stroke in strokes)
        patch = np.array(box.grown(reach + 1))[:, None]
        if max(box.width, box.height) > LARGEST_SOLID_STAMP:
            return Subject(patch, patch, NO_BOXES, NO_BOXES)
        return Subject(patch, patch, patch, NO_BOXES, "site", is_town=is_town)
    by_pen: dict[Pen, list[Stroke]] = {}
    for stroke in strokes:
        followed = len(strokes) <= MOST_FOLLOWED
        by_pen.setdefault(stroke.pen, []).append(_as_drawn(stroke, style) if followed else stroke)
    traces = traces_of(by_pen)
    subject = _ink(traces, style)
    if woods := [stroke for pen in FILLING for stroke in by_pen.get(pen, ())][:MOST_WOODS]:
        subject = _with_woods(subject, woods)
    if "stamp" in by_pen:
        subject = replace(subject, stamps=stamp_boxes(by_pen["stamp"]), is_town=is_town)
        if not is_way and (site := _named_stamp(subject, by_pen)) is not None:
            route = subject.lines[:, ~touching(boxes_at(centres(subject.lines), 0, 0), box_around(site))]
            return replace(subject, ink_boxes=site, lines=site, kind="site", route=route)
    return _classified(subject, traces)


def _as_drawn(stroke: Stroke, style: MapStyle) -> Stroke:
    """The stroke as its pen draws it: closed if it fills an area, and along a range's bulk or a lane's course."""
    if stroke.rings:
        return stroke
    if stroke.pen in FILLING and not _ends_meet(stroke) and surrounds(path_of(stroke)):
        return structs.replace(stroke, packed=stroke.packed + stroke.packed[:POINT_BYTES])
    if stroke.pen == "ridge" and (bulk := bulk_of(path := path_of(stroke))) is not path:
        return structs.replace(stroke, packed=pack(pairs(bulk)))
    if stroke.pen not in _REDRAWN:
        return stroke
    course = spec_of(stroke.pen).course
    return structs.replace(stroke, packed=pack(pairs(course(stroke, style).at))) if course else stroke


def _ends_meet(stroke: Stroke) -> bool:
    (x, y, *_), (to_x, to_y, *_) = stroke.points[0].tolist(), stroke.points[-1].tolist()
    return bool(hypot(to_x - x, to_y - y) < _LOOP_GAP * stroke.width)


def _named_stamp(subject: Subject, by_pen: dict[Pen, list[Stroke]]) -> Boxes | None:
    """The box of the stamp that takes the name: the sun amid its orbits, or the town with its route or its pond."""
    stamps, others = subject.stamps, by_pen.keys() - {"stamp"}
    if others == {"orbit"}:
        return stamps[:, [np.abs(centres(stamps) - complex(*subject.box.centre)).argmin()]]
    town = box_around(stamps)
    compact = stamps.shape[1] == 1 or max(town.width, town.height) < max(subject.box.width, subject.box.height) / 2
    if not compact or not others or not others <= {*_ROUTES, "coast"}:
        return None
    roads = [path_of(way) for pen in others - {"journey", "coast"} for way in by_pen[pen]]
    arrives = any(touching(boxes_at(road[[0, -1]], _ARRIVAL, _ARRIVAL), town).any() for road in roads)
    # A stamp that a road only passes through, such as a bridge, is a part of that road.
    if not arrives and any(line_of(road).intersects(shapely.box(*town)) for road in roads):
        return None
    return np.array(town)[:, None]


def _spread(trace: Trace, style: MapStyle) -> PenSpread:
    pen = trace.pen
    if pen in _BANDS and not _ends_meet(trace.longest):
        return SPREADS[pen]._replace(faint=_BANDS[pen])
    if pen == "forest":
        # Trees stand up from where they grow.
        return SPREADS[pen]._replace(faint=7, rise=4 if style.kind == "village" else 2)
    if pen not in _LINE_SPREAD_BY_KIND:
        return SPREADS[pen]
    world, village, city = _LINE_SPREAD_BY_KIND[pen]
    line = village if style.kind == "village" else city if style.kind == "city" else world
    # Peaks are wider than they are deep. A cliff hangs from its line, and a wall stands on it unless seen from above.
    rise = -0.6 if pen == "cliff" else 0.55 if pen == "wall" and style.kind != "city" else 0
    return PenSpread(line, line, SPREADS[pen].weight, {"ridge": 1.35, "cliff": 0.8}.get(pen, 1), rise * line)


def _ink(traces: list[Trace], style: MapStyle) -> Subject:
    """A subject with boxes over the traces, each as wide as its pen's ink."""
    spreads = [_spread(trace, style) for trace in traces]
    rows = [
        (one.line * trace.width, one.faint * trace.width, one.wide, one.rise * trace.width, trace.pen not in _AREAS)
        for trace, one in zip(traces, spreads, strict=True)
    ]
    line, faint, wide, rise, solid = np.array(rows).T.repeat([len(trace.points) for trace in traces], axis=1)
    at, slack = np.concatenate([one.points for one in traces]), np.concatenate([one.slack for one in traces])
    # A line strays only half a cell from the middle of its cell. More would keep names far from shores and woods.
    shares = [1 if trace.pen == "stamp" else 0.6 for trace in traces]
    slack = slack * np.repeat(shares, [len(trace.points) for trace in traces])
    at, fringed, broad = at - 1j * rise, faint > line, line > _BROAD
    lines = boxes_at(at, slack.real + wide * line, slack.imag + line)
    ink_boxes = boxes_at(at, slack.real + wide * faint, slack.imag + faint) if fringed.any() else lines
    heavy = lines.compress((solid > 0) & ~broad, axis=1)
    if broad.any():
        at, across, down = at[broad], (wide * line)[broad], line[broad]
        heavy = joined([heavy, boxes_at(at, across, 0.4 * down), boxes_at(at, 0.4 * across, down)])
    return Subject(ink_boxes, lines, heavy, ink_boxes.compress(fringed, axis=1))


def _with_woods(subject: Subject, woods: list[Stroke]) -> Subject:
    """Adds the insides of woods and other filled areas as faint ink."""
    lattices, inside, cells = interiors(woods, LEAST_REGION)
    # A name reads well on a nebula's haze, and a strong halo would look like a hole.
    inside[[wood.pen == "nebula" for wood in woods]] = False
    half = (cells / 2).repeat(inside.sum(axis=1))
    faint = joined([subject.faint, boxes_at(lattices[inside], half.real, half.imag)])
    reach = LATTICE / 2 * cells + [(1 + 1j) * SPREADS["forest"].faint * wood.width for wood in woods]
    around = boxes_at(lattices[:, LATTICE**2 // 2], reach.real, reach.imag)
    return replace(subject, faint=faint, woods=around[:, [wood.pen == "forest" for wood in woods]])


def _site(strokes: tuple[Stroke, ...]) -> Box | None:
    """The strokes' box, if they are one stamp or small enough to count as one solid box."""
    # A few strokes are enough to rule out most large drawings.
    for some in (strokes[:: len(strokes) // 3], strokes) if len(strokes) >= 16 else (strokes,):
        box = _bounds(some)
        if max(box.width, box.height) > LARGEST_SITE and not (len(strokes) == 1 and strokes[0].pen == "stamp"):
            return None
    return box


def _bounds(strokes: tuple[Stroke, ...]) -> Box:
    stamps = [stroke for stroke in strokes if stroke.pen == "stamp"]
    drawn = tuple(stroke for stroke in strokes if stroke.pen != "stamp")
    parts = [stamp_boxes(stamps) if stamps else NO_BOXES, np.array(bounds(drawn))[:, None] if drawn else NO_BOXES]
    return box_around(joined(parts))


def _classified(subject: Subject, traces: list[Trace]) -> Subject:
    """Makes the subject a region or a line, if the pen that drew most of it drew one."""
    main = max(traces, key=lambda trace: trace.length * SPREADS[trace.pen].weight)
    span = max(subject.box.width, subject.box.height)
    if span < LEAST_LINE:
        return subject
    # A ring of cliff is a crater or a mesa, and no way.
    if (main.pen == "cliff" and _ends_meet(main.longest)) or main.pen not in (*WAYS, "ridge"):
        for trace in (main, *(trace for trace in traces if trace.pen == "wash" and trace is not main)):
            if region := _as_region(subject, trace, main):
                return region
    if main.pen in ("wash", "stamp"):
        return subject
    path = path_of(main.longest)
    if main.pen == "ridge" and (zigzag := drift_of(path, _FLATTENED)):
        path = zigzag[1]
    length = np.abs(np.diff(path)).sum()
    # The plain pen draws rivers too, but mostly things: it must be one long, open sweep.
    sweeping = length > 0.6 * main.length and abs(path[-1] - path[0]) > max(2 * LEAST_LINE, 0.5 * length)
    if (main.pen in ("pen", "dotted") and not sweeping) or (found := spine_of(path)) is None:
        return subject
    spine, stride = found
    return replace(subject, kind="line", pen=main.pen, ink=main.longest.ink, spine=spine, stride=stride)


def spine_of(path: Points) -> tuple[Points, float] | None:
    """Evenly spaced points along a path, and the distance between them, unless it is too short to be a line."""
    run = np.concatenate([[0], np.abs(np.diff(path)).cumsum()])
    if run[-1] < LEAST_LINE:
        return None
    count = int(min(run[-1] / 8, 400))
    stride = float(run[-1] / (count - 1))
    return np.interp(np.arange(count) * stride, run, path), stride


def _as_region(subject: Subject, trace: Trace, main: Trace) -> Subject | None:
    """The subject as a region, if the trace's longest stroke encloses enough of the drawing."""
    if trace.pen == "stamp":
        return None
    # A loop full of other lines is a picture of something.
    if main.pen in ("pen", "stamp") and main.length > 2 * np.abs(np.diff(path_of(trace.longest))).sum():
        return None
    [lattice], [inside], [cell] = interiors([trace.longest], LEAST_REGION)
    within = lattice[inside]
    area = len(within) * cell.real * cell.imag
    if area < LEAST_REGION / (4 if trace.pen in FILLING else 1) or LATTICE * max(cell.real, cell.imag) < 0.4 * max(
        subject.box.width, subject.box.height
    ):
        return None
    shore = trace.points[:: 1 + len(trace.points) // 80]
    squares = (within.real[:, None] - shore.real) ** 2 + (within.imag[:, None] - shore.imag) ** 2
    depth = np.sqrt(squares.min(axis=1)) - 0.2 * np.abs(within - within.mean())
    if trace.pen == "park":
        # Its pond lies in the middle.
        depth = -np.abs(within - (within.mean() + 0.34j * LATTICE * cell.imag))
    within = within[np.argsort(-depth, kind="stable")]
    # A nebula's own colour would be lost in it.
    ink = "ink" if trace.pen == "nebula" else trace.longest.ink
    return replace(subject, kind="region", pen=trace.pen, ink=ink, within=within, area=area)
