"""Reads the style files, which hold every colour of the map. The first lines of `painted.toml` explain their keys."""

from functools import cache
from typing import Annotated, get_args

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from indelible.bundled import resource
from indelible.world.marks import Kind, Paper, Share, Style
from indelible.world.season import STAGES, SeasonName
from indelible.world.stroke import Ink

_HEX = "#[0-9a-f]{6}"
Hex = Annotated[str, Meta(pattern=f"^{_HEX}$")]
Colour = Annotated[str, Meta(pattern=f"^({_HEX}|paper|{'|'.join(get_args(Ink))})$")]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of the file, in which a misspelt key is an error."""


class Hatch(_Table, frozen=True):
    """Strokes in place of a flat fill. Lengths are in map units."""

    # Degrees, clockwise from level.
    angle: float
    gap: Annotated[float, Meta(gt=0)]
    # Half the width of a stroke.
    weight: Annotated[float, Meta(gt=0)]
    # If these are given, a ruling is broken into dashes or dots of this length, one in every so far.
    length: float = 0.0
    every: float = 0.0
    # How untidy it is.
    ragged: Annotated[float, Meta(ge=0, le=0.5)] = 0.12
    # Whether its dots build up where layers overlap, and thin out where a paint is weakened.
    graded: bool = False


class Role(_Table, frozen=True):
    """How one sort of thing is painted, or what changes about that in one case. None is a key that is left out."""

    like: str | None = None
    colour: Colour | None = None
    strength: Annotated[float, Meta(ge=0, le=2)] | None = None
    follow: bool | None = None
    greys: bool | None = None
    opacity: Share | None = None
    layers: tuple[Share, ...] | None = None
    weight: Annotated[float, Meta(gt=0)] | None = None
    # A key of `StyleFile.hatches`, or empty for a flat fill.
    hatch: str | None = None
    parchment: "Role | None" = None
    plain: "Role | None" = None
    night: "Role | None" = None
    by_ink: "dict[Ink, Role] | None" = None
    ruined: "Role | None" = None


class PaperStyle(_Table, frozen=True):
    colour: Hex
    # A key of `StyleFile.inks`.
    inks: str
    sans_kinds: frozenset[Kind]


class StyleFile(_Table, frozen=True):
    # Whether a picture of the ground lies under the ink.
    landscape: bool
    ruin_strength: Share
    papers: dict[Paper, PaperStyle]
    # Sets of inks, by name. Each ink has its full colour and its tint. One that is left out is the plain ink.
    inks: dict[str, dict[Ink, tuple[Hex, Hex]]]
    roles: dict[str, Role]
    hatches: dict[str, Hatch] = {}
    # The style that gives the weights and layers which this one leaves out.
    shapes_from: Style | None = None


class Tint(_Table, frozen=True):
    """What a season or a Tone does to a role, at its height."""

    # It is mixed with this colour, by this share.
    toward: Hex | None = None
    share: Share = 1.0
    opacity: Share | None = None
    hatch: str | None = None
    in_ruins: bool = False


class SeasonStyle(_Table, frozen=True):
    roles: dict[str, Tint]
    # The season whose look it grows out of, if not the map's usual one.
    after: SeasonName | None = None


class SeasonFile(_Table, frozen=True):
    # For each stage, how far a season has come.
    stages: Annotated[tuple[Share, ...], Meta(min_length=STAGES, max_length=STAGES)]
    # On each paper, how far a season's colours are mixed with the paper's.
    dimmed: dict[Paper, Share]
    seasons: dict[SeasonName, SeasonStyle]
    # On top of winter, once the Frost Shepherds have come.
    frost: dict[str, Tint]
    # The light after an Age that ended in each Tone.
    tones: dict[str, dict[str, Tint]] = {}


class DieColours(_Table, frozen=True):
    face: Hex
    shade: Hex
    marks: Hex
    last_week: Hex


class TableColours(_Table, frozen=True):
    glow: Hex
    die: DieColours


TABLE = msgspec.toml.decode(resource("styles", "table.toml").read_bytes(), type=TableColours)


def read_style(text: str) -> StyleFile:
    """One key may name several roles, with spaces between them."""
    file = msgspec.toml.decode(text, type=StyleFile)
    return replace(file, roles={name: role for names, role in file.roles.items() for name in names.split()})


@cache
def style_file(style: Style) -> StyleFile:
    return read_style(resource("styles", f"{style}.toml").read_text(encoding="utf-8"))


@cache
def season_file(style: Style) -> SeasonFile:
    return msgspec.toml.decode(resource("styles", f"{style}-seasons.toml").read_bytes(), type=SeasonFile)
