"""How each name is lettered, following an atlas's conventions, and which names matter most."""

from math import log2, sqrt
from typing import Literal, NamedTuple

from indelible.drawing.labels.label import LabelFace, LabelStyle
from indelible.drawing.labels.subject import Subject
from indelible.drawing.style import MapStyle
from indelible.world.marks import FIRST_SHEET, Mark
from indelible.world.places import State
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Ink

RECEDED_SIZE = 0.8
MOST_CAPITALS = 28
GREAT_REGION = 520.0**2
# A laptop that shows the whole sheet letters it this much larger than a picture does.
LAPTOP = 1.26
# The side of a drawing that is tried first. "low" also shuns the top.
Preference = Literal["below", "low", "above", "aside"]
_SANS: dict[LabelFace, LabelFace] = {"roman": "sans", "italic": "sans italic", "capitals": "sans capitals"}


class Sizes(NamedTuple):
    """The sizes of a map's names, each as an em in map units."""

    usual: float
    least: float
    # Sizes are whole multiples of this, a pixel on screen, so that one zoom's lettering can serve the next.
    step: float
    # What a name may shrink to sooner than leave its realm, its island or its water.
    smallest: float


class LabelRequest(NamedTuple):
    """A name to be placed."""

    mark: Mark
    subject: Subject
    style: LabelStyle
    # As in `Sizes`.
    smallest: float
    side: Preference

    @property
    def precedence(self) -> int:
        """Which names give up their room to which: a realm's is 2, a land's or a water's 1, and any other 0."""
        return 0 if self.style.receded else (self.subject.interior is not None) + self.subject.is_realm

    @property
    def rank(self) -> tuple[bool, float]:
        """The sort key for placing: large drawings before small, and later before earlier."""
        box = self.subject.box
        weight = log2(max(box.width, box.height, 150)) + log2(self.mark.id + 1) / 2 + 4 * self.style.opacity
        return self.style.receded, -weight


def count_names(scene: Scene) -> int:
    return sum(bool(place.name) for place in scene.places)


def on_screen(count: int, scale: float, least_pixels: float) -> Sizes:
    pixels = min(max(_em(count) * scale, 1.12 * least_pixels), max(1.6 * least_pixels, 29))
    return Sizes(pixels / scale, least_pixels / scale, 1 / scale, least_pixels / scale)


def in_picture(count: int, area: Box) -> Sizes:
    em = _em(count) * sqrt(area.width * area.height / (FIRST_SHEET.width * FIRST_SHEET.height))
    return Sizes(em, 0.72 * em, em / 50, 0.58 * em)


def for_history(count: int, sheet: Box) -> Sizes:
    """The sizes at which positions are chosen. They are the largest, so a position has room in a picture too."""
    picture = in_picture(count, sheet)
    em = LAPTOP * picture.usual
    return Sizes(em, 0.9 * em, em / 50, picture.smallest)


def _em(count: int) -> float:
    """The usual em for this many names. It shrinks in few steps, because each one moves every name."""
    return 50 if count <= 100 else 42 if count <= 200 else 34


def request(mark: Mark, subject: Subject, sizes: Sizes, style: MapStyle, state: State, opacity: float) -> LabelRequest:
    face, ink, emphasis = _lettering(subject, style)
    if state == "ruined" or (face == "capitals" and len(mark.name) > MOST_CAPITALS):
        face = "italic"
    if state == "ghost":
        face, emphasis = "italic", RECEDED_SIZE
    if style.sans_serif:
        # Its letters are wider and taller than Garamond's.
        face, emphasis = _SANS[face], 0.9 * emphasis
    size = max(round(sizes.usual * emphasis / sizes.step) * sizes.step, sizes.least)
    lettered = LabelStyle(face, ink, size, max(sizes.least, 0.8 * size), opacity, receded=state == "ghost")
    # A ruin has lost its top, so a name above it would float.
    side: Preference = (
        "above" if state == "ghost" else "low" if state == "ruined" and subject.kind == "site" else "below"
    )
    return LabelRequest(mark, subject, lettered, sizes.smallest if subject.interior else lettered.least, side)


def _lettering(subject: Subject, style: MapStyle) -> tuple[LabelFace, Ink, float]:
    great = subject.area > GREAT_REGION
    match subject.kind, subject.pen:
        case "spot", _:
            return "italic", "ink", 1.05
        case "line", "ridge" | "hills" | "belt":
            return "capitals", subject.ink, 0.95
        case "line", "border" | "wall" | "avenue" | "cliff":
            return "capitals", subject.ink, 0.75
        case "line", "road" | "path" | "street" | "rail" | "fence" | "lane" | "orbit" | "journey":
            return "italic", subject.ink, 0.92
        case "line", _:
            return "italic", subject.ink, 1.05
        case "region", "ruin":
            return "italic", subject.ink, 0.95
        case "region", "coast" if subject.ink == "sea":
            return "italic", "sea", 1.45 if great else 1.05
        case "region", "coast" if subject.interior and subject.interior.region.has_realms:
            # In capitals it would be read as one more realm.
            return "italic", "ink", 1.35 if great else 1.1
        case "region", "slum" | "oldtown" | "towers":
            return "capitals", "ink", 1.05 if great else 0.85
        case "region", "wash" | "forest" | "marsh" | "desert" | "field" | "park" | "nebula" if style.kind != "stars":
            return "italic", subject.ink, 1.35 if great else 1.15
        case "region", _ if great or subject.pen not in ("pen", "fence", "wall"):
            return "capitals", subject.ink, 1.05 if great else 0.8
    large = max(subject.box.width, subject.box.height) > 260
    # A village is lettered like a notebook, in a running hand.
    return (
        ("italic", "ink", 1.15 if large else 1.08)
        if style.kind == "village"
        else ("roman", "ink", 1.1 if large else 1.0)
    )
