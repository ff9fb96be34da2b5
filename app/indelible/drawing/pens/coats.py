"""The coat: lines or polygons in one colour. A pen returns its coats in painting order."""

from typing import Literal, NamedTuple

from indelible.drawing.geometry.hatching import hatched
from indelible.drawing.geometry.lines import Lines
from indelible.drawing.style import Paint

# "lines" are drawn with the nib, "patches" are each filled, and the rings of a "region" are filled together, even-odd.
CoatForm = Literal["lines", "patches", "region"]
# The colour of the paper, to back something that stands in front of other things. A ghost has no such coats.
PAPER = "paper"


class Coat(NamedTuple):
    lines: Lines
    # An `Ink`, which is a brighter pigment when it is not opaque; `PAPER`; or "#rrggbb".
    ink: str
    opacity: float = 1.0
    form: CoatForm = "lines"
    # Its edge is too faint to need antialiasing, without which a large area fills three times as quickly.
    faint: bool = False


def coat(lines: Lines, paint: Paint, form: CoatForm = "lines", *, faint: bool = False) -> Coat:
    """A coat in a role's colour and opacity, and with its hatching."""
    if paint.hatch and paint.shows and form != "lines":
        return Coat(hatched(lines, paint.hatch, together=form == "region"), paint.colour, paint.opacity, "patches")
    return Coat(lines, paint.colour, paint.opacity, form, faint)
