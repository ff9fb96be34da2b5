"""How each name is lettered, after the habits of an atlas, and which names matter most."""

from math import log2, sqrt
from typing import NamedTuple

from indelible.drawing.labels.label import Face, LabelStyle
from indelible.drawing.labels.subject import Subject
from indelible.world.marks import FIRST_SHEET, Mark
from indelible.world.stroke import Box, Ink

RECEDED_SIZE = 0.8
MOST_CAPITALS = 28
GREAT_REGION = 520.0**2


class Sizes(NamedTuple):
    """Ems, in map units."""

    usual: float
    least: float
    # Sizes are whole multiples of this, a pixel on screen, so that one zoom's lettering can serve the next.
    step: float


class LabelRequest(NamedTuple):
    """A name that wants a place."""

    mark: Mark
    subject: Subject
    style: LabelStyle

    @property
    def rank(self) -> tuple[bool, float]:
        """Lower is placed sooner. Large drawings come before small, and later before earlier."""
        box = self.subject.box
        weight = log2(max(box.width, box.height, 150)) + log2(self.mark.id + 1) / 2 + 4 * self.style.opacity
        return self.style.receded, -weight


def on_screen(count: int, scale: float, least_pixels: float) -> Sizes:
    pixels = min(max(_em(count) * scale, 1.12 * least_pixels), max(1.6 * least_pixels, 29))
    return Sizes(pixels / scale, least_pixels / scale, 1 / scale)


def in_picture(count: int, area: Box) -> Sizes:
    em = _em(count) * sqrt(area.width * area.height / (FIRST_SHEET.width * FIRST_SHEET.height))
    return Sizes(em, 0.72 * em, em / 50)


def _em(count: int) -> float:
    """A fuller map is lettered smaller. It goes by a few steps, because each one moves every name."""
    return 56 if count <= 15 else 48 if count <= 60 else 43 if count <= 120 else 38 if count <= 200 else 34


def request(mark: Mark, subject: Subject, sizes: Sizes, *, receded: bool, opacity: float) -> LabelRequest:
    face, ink, emphasis = _manner(subject)
    if face == "capitals" and len(mark.name) > MOST_CAPITALS:
        face = "italic"
    if receded:
        face, emphasis = "italic", RECEDED_SIZE
    size = max(round(sizes.usual * emphasis / sizes.step) * sizes.step, sizes.least)
    return LabelRequest(mark, subject, LabelStyle(face, ink, size, max(sizes.least, 0.8 * size), opacity, receded))


def _manner(subject: Subject) -> tuple[Face, Ink, float]:
    great = subject.area > GREAT_REGION
    match subject.kind, subject.pen:
        case "line", "ridge":
            return "capitals", subject.ink, 1.0
        case "line", "border" | "wall":
            return "capitals", subject.ink, 0.75
        case "line", "road":
            return "italic", subject.ink, 0.92
        case "line", _:
            return "italic", subject.ink, 1.05
        case "region", "wash" | "forest":
            return "italic", subject.ink, 1.35 if great else 1.15
        case "region", _ if great or subject.pen == "border":
            return "capitals", subject.ink, 1.05 if great else 0.8
    return "roman", "ink", 1.1 if max(subject.box.width, subject.box.height) > 260 else 1.0
