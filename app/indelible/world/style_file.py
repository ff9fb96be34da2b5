"""Reads the style file, which holds every colour of the map. Its first lines explain the keys of a role."""

from typing import Annotated, get_args

import msgspec
from msgspec import Meta, Struct

from indelible.bundled import resource
from indelible.world.marks import Kind, Paper, Share
from indelible.world.season import STAGES, SeasonName
from indelible.world.stroke import Ink

_HEX = "#[0-9a-f]{6}"
Hex = Annotated[str, Meta(pattern=f"^{_HEX}$")]
Colour = Annotated[str, Meta(pattern=f"^({_HEX}|paper|{'|'.join(get_args(Ink))})$")]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of the file, in which a misspelt key is an error."""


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
    parchment: "Role | None" = None
    plain: "Role | None" = None
    night: "Role | None" = None
    by_ink: "dict[Ink, Role] | None" = None
    ruined: "Role | None" = None


class PaperStyle(_Table, frozen=True):
    name: str
    colour: Hex
    # A key of `StyleFile.inks`.
    inks: str
    sans_kinds: frozenset[Kind]


class DieColours(_Table, frozen=True):
    face: Hex
    shade: Hex
    marks: Hex
    last_week: Hex


class StyleFile(_Table, frozen=True):
    ruin_strength: Share
    glow: Hex
    die: DieColours
    papers: dict[Paper, PaperStyle]
    # Sets of inks, by name. Each ink has its full colour and its tint.
    inks: dict[str, dict[Ink, tuple[Hex, Hex]]]
    roles: dict[str, Role]


class Tint(_Table, frozen=True):
    """What a season does to a role, at its height."""

    # It is mixed with this colour, by this share.
    toward: Hex | None = None
    share: Share = 1.0
    opacity: Share | None = None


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


def read_style(text: str) -> StyleFile:
    return msgspec.toml.decode(text, type=StyleFile)


STYLE = read_style(resource("styles", "painted.toml").read_text(encoding="utf-8"))
SEASONS = msgspec.toml.decode(resource("styles", "seasons.toml").read_bytes(), type=SeasonFile)
