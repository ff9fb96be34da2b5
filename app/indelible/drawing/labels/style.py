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

# The three sizes, as shares of the usual em: single things; realms, ranges, woods and towns; and lands and seas.
SMALL, MIDDLING, LARGE = 0.9, 1.2, 1.9
# Capitals look larger than they are, and italics smaller.
_LOOKS: dict[LabelFace, float] = {"capitals": 0.87, "roman": 1.0, "italic": 1.05}
RECEDED_SIZE = 0.8
MOST_CAPITALS = 28
GREAT_REGION = 520.0**2
# A land or a water of this area or more is lettered at the full large size.
CONTINENT = 1150.0**2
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
    emphasis *= _LOOKS[face]
    if state == "ruined" or (face == "capitals" and len(mark.name) > MOST_CAPITALS):
        face = "italic"
    if state == "ghost":
        face, emphasis = "italic", RECEDED_SIZE
    if style.sans_serif:
        # Its letters are wider and taller than Garamond's.
        face, emphasis = _SANS[face], 0.9 * emphasis
    size = max(round(sizes.usual * emphasis / sizes.step) * sizes.step, sizes.least)
    least = max(sizes.least, 0.8 * min(size, MIDDLING * sizes.usual))
    lettered = LabelStyle(face, ink, size, least, opacity, receded=state == "ghost", of_realm=subject.is_realm)
    # A ruin has lost its top, so a name above it would float.
    side: Preference = (
        "above" if state == "ghost" else "low" if state == "ruined" and subject.kind == "site" else "below"
    )
    return LabelRequest(mark, subject, lettered, sizes.smallest if subject.interior else lettered.least, side)


def _lettering(subject: Subject, style: MapStyle) -> tuple[LabelFace, Ink, float]:
    """A name's face, its ink, and its size as a share of the usual em."""
    great = subject.area > GREAT_REGION
    match subject.kind, subject.pen:
        case "spot", _:
            return "italic", "ink", 1.0
        case "line", "ridge" | "hills" | "belt":
            return "capitals", subject.ink, MIDDLING
        case "line", "border" | "wall" | "avenue" | "cliff":
            return "capitals", subject.ink, SMALL
        case "line", "road" | "path" | "street" | "rail" | "fence" | "lane" | "orbit" | "journey":
            return "italic", subject.ink, SMALL
        case "line", _:
            return "italic", subject.ink, 1.0
        case "region", "ruin":
            return "italic", subject.ink, SMALL
        case "region", "coast":
            size = max(LARGE * min(subject.area / CONTINENT, 1) ** 0.35, 1.0)
            return ("italic", "sea", size) if subject.ink == "sea" else ("capitals", subject.ink, size)
        case "region", "slum" | "oldtown" | "towers":
            return "capitals", "ink", MIDDLING if great else 1.05
        case "region", "wash" | "forest" | "marsh" | "desert" | "field" | "park" | "nebula" if style.kind != "stars":
            return "italic", subject.ink, MIDDLING if great else 1.1
        case "region", _ if great or subject.pen not in ("pen", "fence", "wall", "cliff"):
            return "capitals", subject.ink, MIDDLING if great else 1.0
    size = MIDDLING if subject.is_town else 1.0 if max(subject.box.width, subject.box.height) > 400 else SMALL
    # A village is lettered like a notebook, in a running hand.
    return "italic" if style.kind == "village" else "roman", "ink", size
