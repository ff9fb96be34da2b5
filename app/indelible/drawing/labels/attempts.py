"""The ways in which a name may be set, in the order that they are tried."""

from collections.abc import Iterator
from math import ceil, log
from typing import Literal, NamedTuple

from indelible.drawing.labels.interior import Interior
from indelible.drawing.labels.label import MEASURE, MeasuredName, Measurer
from indelible.drawing.labels.style import GREAT_REGION, LabelRequest
from indelible.drawing.labels.subject import Subject
from indelible.world.stroke import Pen

Placement = Literal["along", "over", "inside", "slanted", "across", "beside", "apart", "pinned"]
# Each size of a name that must fit its ground is about this share of the last.
_SHRINK = 0.8
# A land's or a water's name is spread toward this share of its width, by up to so many ems a letter.
_SPAN, _MOST_SPACING = 0.5, 0.4
# The share of each sort of scenery that its name may cover. With more, the name goes beside it.
_MOST_HIDDEN: dict[Pen, float] = {"forest": 0.35, "marsh": 0.35, "hills": 0.3, "desert": 0.3, "field": 0.7, "wall": 0.7}


class Attempt(NamedTuple):
    """One wrapping, size and placement of a name, and what it costs before any position is looked at."""

    penalty: float
    measured: MeasuredName
    size: float
    placement: Placement


def attempts(request: LabelRequest, measure: Measurer) -> Iterator[Attempt]:
    """Each way to try a name, the most wanted first."""
    style, subject, start = request.style, request.subject, 0.0
    sizes = (style.size, style.least) if style.least < style.size else (style.size,)
    if subject.interior:
        yield from _on_own_ground(request, subject.interior, measure)
        # Beside a realm is on its neighbour's land.
        if subject.is_realm:
            return
        # Beside an islet or a pond, a name is no larger than a town's.
        start, sizes = 40 if _is_great(subject) else 14, (style.least,)
    elif subject.kind == "line":
        whole = measure(request.mark.name, style.face, 2 * MEASURE)
        if len(whole.lines) == 1:
            for n, size in enumerate(sizes):
                yield Attempt(1.5 * n, whole, size, "along")
            if may_lie_on_drawing(request):
                yield Attempt(3.5, whole, style.least, "over")
        start = 5
    elif subject.kind == "region" and not _would_hide(request, measure):
        for n, size in enumerate(sizes):
            for m, measured in enumerate(wrappings(request, measure)):
                yield Attempt(1.4 * n + 0.7 * m, measured, size, "inside")
        if subject.pen not in ("pen", "coast", "fence", "wall", "forest", "wash"):
            for m, measured in enumerate(wrappings(request, measure)):
                yield Attempt(4.5 - 0.7 * m, measured, style.least, "across")
        start = 8
    for n, size in enumerate(sizes):
        for m, measured in enumerate(wrappings(request, measure)):
            yield Attempt(start + 1.5 * n + 0.9 * m, measured, size, "beside")
    if subject.kind == "region" and subject.pen == "field" and not start:
        # Hemmed in, it is better to hide some of a field than to seem to name its neighbour.
        for m, measured in enumerate(wrappings(request, measure)):
            yield Attempt(3 - 0.7 * m, measured, style.least, "across")


def _on_own_ground(request: LabelRequest, interior: Interior, measure: Measurer) -> Iterator[Attempt]:
    """A realm's, an island's or a water's name breaks, shrinks and turns sooner than leave its ground."""
    shapes = list(wrappings(request, measure))
    for n, size in enumerate(sizes_of(request)):
        # Its size tells a continent or a sea from what lies on it, so it would rather cross some ink than shrink.
        shrunk = 2.6 * n**1.5 if _is_great(request.subject) else 1.4 * n
        spreads = [] if n or request.subject.is_realm else _spread(shapes[0], interior, size)
        for m, measured in enumerate(spreads + shapes):
            yield Attempt(shrunk + 0.7 * m, measured, size, "inside")
        if (n or size == request.smallest) and interior.slant is not None:
            for m, measured in enumerate(shapes[:2]):
                yield Attempt(2 + shrunk + 0.7 * m, measured, size, "slanted")
    if request.subject.is_realm:
        for measured in shapes:
            yield Attempt(20, measured, request.smallest, "across")


def _is_great(subject: Subject) -> bool:
    return subject.area > GREAT_REGION and not subject.is_realm


def _spread(measured: MeasuredName, interior: Interior, size: float) -> list[MeasuredName]:
    """The name spread across its ground, or nothing if there is no room to spread it."""
    left, _, right, _ = interior.part.bounds
    gaps = max(max(len(line.text) for line in measured.lines) - 1, 1)
    spacing = min((_SPAN * (right - left) / size - measured.width) / gaps, _MOST_SPACING)
    return [measured.spread(round(spacing, 1))] if spacing >= 0.1 and measured.supple else []


def sizes_of(request: LabelRequest) -> list[float]:
    """The sizes of a name that must fit its ground, from the largest down."""
    style, smallest = request.style, request.smallest
    steps = ceil(log(smallest / style.size) / log(_SHRINK) - 0.2)
    return [style.size * (smallest / style.size) ** (n / max(steps, 1)) for n in range(steps)] + [smallest]


def wrappings(request: LabelRequest, measure: Measurer) -> Iterator[MeasuredName]:
    """The name at the usual measure, and then on more lines if it is long enough to break."""
    last = wide = measure(request.mark.name, request.style.face, MEASURE)
    yield wide
    if wide.width > 4.5:
        for share in (0.7, 0.4) if request.subject.interior else (0.7,):
            narrow = measure(request.mark.name, request.style.face, share * wide.width)
            if len(narrow.lines) > len(last.lines):
                yield (last := narrow)


def may_lie_on_drawing(request: LabelRequest) -> bool:
    """Whether a name may lie on its own drawing. Only peaks are tall enough to show on both sides."""
    return request.subject.pen == "ridge"


def _would_hide(request: LabelRequest, measure: Measurer) -> bool:
    """Whether a name in a wood, a field or a ring of wall would cover much of it."""
    measured, subject = measure(request.mark.name, request.style.face, MEASURE), request.subject
    covered = measured.width * measured.height * request.style.size**2
    return subject.pen in _MOST_HIDDEN and covered > _MOST_HIDDEN[subject.pen] * subject.area
