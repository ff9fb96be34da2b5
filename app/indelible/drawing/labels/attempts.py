"""The ways in which a name may be set, in the order that they are tried."""

from collections.abc import Iterator
from math import ceil, log
from typing import Literal, NamedTuple

from indelible.drawing.labels.interior import Interior
from indelible.drawing.labels.label import MEASURE, MeasuredName, Measurer
from indelible.drawing.labels.style import LabelRequest

Placement = Literal["along", "over", "inside", "slanted", "across", "beside", "apart", "pinned"]
# Each size of a name that must fit its ground is about this share of the last.
_SHRINK = 0.8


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
        start = 14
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


def _on_own_ground(request: LabelRequest, interior: Interior, measure: Measurer) -> Iterator[Attempt]:
    """A realm's, an island's or a water's name breaks, shrinks and turns sooner than leave its ground."""
    shapes = list(wrappings(request, measure))
    for n, size in enumerate(sizes_of(request)):
        for m, measured in enumerate(shapes):
            yield Attempt(1.4 * n + 0.7 * m, measured, size, "inside")
        if (n or size == request.smallest) and interior.slant is not None:
            for m, measured in enumerate(shapes[:2]):
                yield Attempt(2 + 1.4 * n + 0.7 * m, measured, size, "slanted")
    if request.subject.is_realm:
        for measured in shapes:
            yield Attempt(20, measured, request.smallest, "across")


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
    """Whether a name in a wood or a marsh would cover much of it."""
    measured, subject = measure(request.mark.name, request.style.face, MEASURE), request.subject
    covered = measured.width * measured.height * request.style.size**2
    return subject.pen in ("forest", "marsh", "hills", "desert") and covered > 0.3 * subject.area
