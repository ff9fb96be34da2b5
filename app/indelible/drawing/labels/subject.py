"""What a name needs to know of its drawing: where the ink lies, and whether it is a place, a line or a region."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from indelible.drawing.geometry.lines import pairs
from indelible.drawing.labels.label import Boxes, Points, box_around, boxes_at, centres, holds, touching
from indelible.drawing.labels.trace import Trace, path_of, rings_of, stamp_boxes, traced
from indelible.world.marks import Kind
from indelible.world.stroke import Box, Ink, Pen, Stroke, bounds

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

# A site is a drawing so small that it counts as one solid box, and a spot is bare paper.
Shape = Literal["spot", "site", "place", "line", "region"]


class PenSpread(NamedTuple):
    """How far a pen's lines and its fainter ink spread, in widths, and how much its length says about a Mark."""

    line: float
    faint: float
    weight: float


# Pens that fill a loop with scenery, which a name may lie over.
FILLING: tuple[Pen, ...] = (
    "forest",
    "hills",
    "marsh",
    "desert",
    "field",
    "slum",
    "oldtown",
    "towers",
    "park",
    "nebula",
)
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
    "ridge": PenSpread(22, 22, 4),
    "forest": PenSpread(0, 10, 4),
    "wash": PenSpread(0, 0, 0.8),
    "stamp": PenSpread(0.5, 0.5, 1),
}
_WIDE_RIVERS: dict[Kind, PenSpread] = {"village": PenSpread(6.5, 6.5, 2), "city": PenSpread(10, 10, 2)}
LARGEST_SITE = 140.0
LEAST_REGION = 170.0**2
LEAST_LINE = 220.0
LATTICE = 15
MOST_WOODS = 12
NO_BOXES: Boxes = np.empty((4, 0))
NOWHERE: Points = np.empty(0, dtype=np.complex128)
# Below, above, right, left, then the corners.
SIDES = np.array([1j, -1j, 1, -1, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j])


@dataclass(frozen=True, eq=False)
class Subject:
    # All of the drawing, and the part of it that a name may not cover even from within.
    blots: Boxes
    lines: Boxes
    # What other names had better keep off, and what they mind less: trees.
    heavy: Boxes
    faint: Boxes
    kind: Shape = "place"
    pen: Pen = "pen"
    ink: Ink = "ink"
    # A line's course, in even steps.
    spine: Points = field(default_factory=lambda: NOWHERE)
    stride: float = 1.0
    # Places in a region, the deepest first, and its area.
    within: Points = field(default_factory=lambda: NOWHERE)
    area: float = 0.0
    # What a name within it must not leave, where the ground says.
    limits: "BaseGeometry | None" = None
    # A box round each of its woods.
    woods: Boxes = field(default_factory=lambda: NO_BOXES)

    @cached_property
    def box(self) -> Box:
        return box_around(self.blots)

    @cached_property
    def places(self) -> Points:
        return centres(self.blots)

    @cached_property
    def edges(self) -> Points:
        """For each of SIDES, a place from which a name can extend that way and miss the drawing."""
        if self.kind == "site":
            # Few drawings fill their corners, so those spots are drawn in along the sides.
            box, down = self.box, SIDES.imag * np.where(SIDES.real, 0.45, 1)
            return np.asarray(complex(*box.centre) + SIDES.real * (box.width / 2) + down * (0.5j * box.height))
        left, top, right, bottom = self.blots
        x, y = self.places.real, self.places.imag
        box, band = self.box, 90
        low, high = x[bottom > box.bottom - band], x[top < box.top + band]
        east, west = y[right > box.right - band], y[left < box.left + band]
        corners = [
            complex(across[n], down[n])
            for across, down, n in (
                (right, bottom, (right + bottom).argmax()),
                (left, bottom, (bottom - left).argmax()),
                (right, top, (right - top).argmax()),
                (left, top, (left + top).argmin()),
            )
        ]
        return np.array(
            [
                complex((low.min() + low.max()) / 2, box.bottom),
                complex((high.min() + high.max()) / 2, box.top),
                complex(box.right, (east.min() + east.max()) / 2),
                complex(box.left, (west.min() + west.max()) / 2),
                *corners,
            ]
        )

    def cropped(self, frame: Box) -> "Subject | None":
        """The part that shows in `frame`, if any does."""
        if holds(frame, self.box):
            return self
        within = self.within[touching(boxes_at(self.within, 0, 0), frame)]
        blots = self.blots[:, touching(self.blots, frame)]
        if not blots.size:
            blots = boxes_at(within, 1, 1)
        if not blots.size:
            return None
        blots[0::2] = blots[0::2].clip(frame.left, frame.right)
        blots[1::2] = blots[1::2].clip(frame.top, frame.bottom)
        spine = self.spine[touching(boxes_at(self.spine, 0, 0), frame)]
        return replace(self, blots=blots, within=within, spine=spine)


def fog(box: Box) -> Subject:
    patch = np.array(box, dtype=np.float64)[:, None]
    return Subject(patch, patch, NO_BOXES, patch, "site")


def at_spot(spot: tuple[float, float]) -> Subject:
    patch = np.array(Box(*spot, *spot).grown(1), dtype=np.float64)[:, None]
    return Subject(patch, NO_BOXES, NO_BOXES, NO_BOXES, "spot")


def survey(strokes: tuple[Stroke, ...], kind: Kind) -> Subject:
    if box := _site(strokes):
        reach = max(SPREADS[stroke.pen].faint * stroke.width for stroke in strokes)
        patch = np.array(box.grown(reach + 1))[:, None]
        return Subject(patch, patch, patch, NO_BOXES, "site")
    by_pen: dict[Pen, list[Stroke]] = {}
    for stroke in strokes:
        by_pen.setdefault(stroke.pen, []).append(stroke)
    traces = [traced(pen, group) for pen, group in by_pen.items()]
    blots, lines, heavy, faint = [], [], [NO_BOXES], [NO_BOXES]
    for trace in traces:
        spread = (_WIDE_RIVERS.get(kind) if trace.pen == "river" else None) or SPREADS[trace.pen]
        lines.append(trace.boxes(spread.line))
        if trace.pen not in ("wash", *FILLING):
            heavy.append(lines[-1])
        if spread.faint > spread.line:
            faint.append(trace.boxes(spread.faint))
        blots.append(faint[-1] if spread.faint > spread.line else lines[-1])
    woods = [NO_BOXES]
    for wood in [stroke for pen in FILLING for stroke in by_pen.get(pen, ())][:MOST_WOODS]:
        if wood.pen == "forest":
            woods.append(np.array(bounds((wood,)).grown(SPREADS["forest"].faint * wood.width))[:, None])
        # A name reads well on a nebula's haze, and a band of paper behind it would look like a hole.
        if wood.pen != "nebula":
            trees, cell = _interior(wood)
            faint.append(boxes_at(trees, cell.real / 2, cell.imag / 2))
    subject = Subject(_joined(blots), _joined(lines), _joined(heavy), _joined(faint), woods=_joined(woods))
    if by_pen.keys() == {"orbit", "stamp"}:
        # A system's name belongs by its sun, which is the stamp nearest to its middle.
        bodies = stamp_boxes(by_pen["stamp"])
        sun = bodies[:, [np.abs(centres(bodies) - complex(*subject.box.centre)).argmin()]]
        return replace(subject, blots=sun, lines=sun, kind="site")
    return _classed(subject, traces)


def _site(strokes: tuple[Stroke, ...]) -> Box | None:
    # A few strokes are enough to rule out most large drawings.
    for some in (strokes[:: len(strokes) // 8], strokes) if len(strokes) >= 16 else (strokes,):
        box = _bounds(some)
        if max(box.width, box.height) > LARGEST_SITE and not (len(strokes) == 1 and strokes[0].pen == "stamp"):
            return None
    return box


def _bounds(strokes: tuple[Stroke, ...]) -> Box:
    stamps = [stroke for stroke in strokes if stroke.pen == "stamp"]
    drawn = tuple(stroke for stroke in strokes if stroke.pen != "stamp")
    parts = [stamp_boxes(stamps) if stamps else NO_BOXES, np.array(bounds(drawn))[:, None] if drawn else NO_BOXES]
    return box_around(_joined(parts))


def _joined(parts: list[Boxes]) -> Boxes:
    filled = [part for part in parts if part.size]
    return filled[0] if len(filled) == 1 else np.concatenate(parts, axis=1)


def _classed(subject: Subject, traces: list[Trace]) -> Subject:
    lead = max(traces, key=lambda trace: trace.length * SPREADS[trace.pen].weight)
    span = max(subject.box.width, subject.box.height)
    if span < LEAST_LINE:
        return subject
    if lead.pen not in (*WAYS, "ridge"):
        for trace in (lead, *(trace for trace in traces if trace.pen == "wash" and trace is not lead)):
            if region := _as_region(subject, trace, lead):
                return region
    if lead.pen in ("wash", "stamp"):
        return subject
    path = path_of(lead.longest)
    run = np.concatenate([[0], np.abs(np.diff(path)).cumsum()])
    # The plain pen draws rivers too, but mostly things: it must be one long, open sweep.
    sweeping = run[-1] > 0.6 * lead.length and abs(path[-1] - path[0]) > max(2 * LEAST_LINE, 0.5 * run[-1])
    if run[-1] < LEAST_LINE or (lead.pen in ("pen", "dotted") and not sweeping):
        return subject
    far, stride = np.linspace(0, run[-1], int(min(run[-1] / 8, 400)), retstep=True)
    spine = np.interp(far, run, path)
    return replace(subject, kind="line", pen=lead.pen, ink=lead.longest.ink, spine=spine, stride=float(stride))


def _as_region(subject: Subject, trace: Trace, lead: Trace) -> Subject | None:
    if trace.pen == "stamp":
        return None
    # A loop full of other lines is a picture of something.
    if lead.pen in ("pen", "stamp") and lead.length > 2 * np.abs(np.diff(path_of(trace.longest))).sum():
        return None
    within, cell = _interior(trace.longest)
    area = len(within) * cell.real * cell.imag
    if area < LEAST_REGION / (4 if trace.pen in FILLING else 1) or LATTICE * max(cell.real, cell.imag) < 0.4 * max(
        subject.box.width, subject.box.height
    ):
        return None
    shore = trace.places[:: 1 + len(trace.places) // 80]
    depth = np.abs(within[:, None] - shore).min(axis=1) - 0.2 * np.abs(within - within.mean())
    if trace.pen == "park":
        # Its pond lies in the middle.
        depth = -np.abs(within - (within.mean() + 0.34j * LATTICE * cell.imag))
    within = within[np.argsort(-depth, kind="stable")]
    # A nebula's own colour would be lost in it.
    ink = "ink" if trace.pen == "nebula" else trace.longest.ink
    return replace(subject, kind="region", pen=trace.pen, ink=ink, within=within, area=area)


def _interior(stroke: Stroke) -> tuple[Points, complex]:
    """A lattice of places inside a wash or a loop that nearly closes, and the size of its cells."""
    rings = rings_of(stroke)
    edge = np.concatenate(rings)
    box = box_around(boxes_at(edge, 0, 0))
    closed = stroke.pen == "wash" or abs(edge[-1] - edge[0]) < 0.3 * max(box.width, box.height)
    if len(edge) < 4 or not closed or box.width * box.height < LEAST_REGION:
        return NOWHERE, 0j
    # Imported here because a map of plain lines needs no shapely.
    import shapely

    steps = (np.arange(LATTICE) + 0.5) / LATTICE
    lattice = (box.left + steps * box.width + 1j * (box.top + steps * box.height)[:, None]).ravel()
    # Ring by ring and point by point, so that a loop which crosses itself needs no repair.
    inside = np.zeros(len(lattice), dtype=np.bool_)
    for ring in rings:
        polygon = shapely.polygons(pairs(ring))
        inside ^= shapely.contains_xy(polygon, lattice.real, lattice.imag)
    return lattice[inside], complex(box.width, box.height) / LATTICE
