"""Looks up how to paint a role of the style file: on one paper, in a season, in a stroke's ink, standing or ruined."""

from functools import cache
from typing import Any, NamedTuple, cast, get_args

import numpy as np
from msgspec.structs import asdict

from indelible.world.marks import Kind, Paper
from indelible.world.palette import PAPERS, ink_colour, tint_colour
from indelible.world.scene import Scene
from indelible.world.season import Season
from indelible.world.stroke import Ink
from indelible.world.style_file import SEASONS, STYLE, Role, Tint

_INKS = frozenset(get_args(Ink))


class Paint(NamedTuple):
    """The style file's answer for one role."""

    # An `Ink`, "paper" or "#rrggbb".
    colour: str
    opacity: float = 1.0
    # Half the width of a line, in its pen's own unit.
    weight: float = 1.0
    layer_opacities: tuple[float, ...] = ()

    @property
    def shows(self) -> bool:
        """False for a thing that is absent on this paper."""
        return self.opacity > 0

    @property
    def layers(self) -> list["Paint"]:
        """A paint for each layer of a thing that is painted in several."""
        return [self.scaled(opacity) for opacity in self.layer_opacities]

    def scaled(self, factor: float) -> "Paint":
        """The same paint, with its opacity multiplied by `factor`."""
        return self._replace(opacity=min(self.opacity * factor, 1.0))


class MapStyle(NamedTuple):
    """The kind of map, its paper and its season. Whatever is cached with a paint in it needs this in its key."""

    kind: Kind = "world"
    paper: Paper = "parchment"
    season: Season | None = None

    @classmethod
    def of(cls, scene: Scene) -> "MapStyle":
        return cls(scene.kind, scene.paper, scene.season)

    def paint(self, role: str, ink: Ink = "ink", *, ruined: bool = False) -> Paint:
        """How to paint `role` for a stroke in `ink`. An unknown role raises `KeyError`."""
        return look_up(role, self.paper, ink, ruined, self.season)

    @property
    def sans_serif(self) -> bool:
        """Whether names are set without serifs."""
        return self.kind in STYLE.papers[self.paper].sans_kinds


@cache
def look_up(role: str, paper: Paper, ink: Ink, ruined: bool, season: Season | None) -> Paint:
    usual = _usual_paint(role, paper, ink, ruined)
    keys = _keys_on(STYLE.roles[role], paper)
    # A colour that the table chose is kept all year.
    chosen = keys.get("follow") and ink not in ("ink", keys["colour"]) and keys["colour"] != "ink"
    if season is None or ruined or chosen:
        return usual
    style = SEASONS.seasons[season.name]
    before = _tinted(usual, SEASONS.seasons[style.after].roles.get(role), paper) if style.after else usual
    paint = _between(before, _tinted(usual, style.roles.get(role), paper), SEASONS.stages[season.stage], paper)
    return _tinted(paint, SEASONS.frost.get(role), paper) if season.frost else paint


def _tinted(paint: Paint, tint: Tint | None, paper: Paper) -> Paint:
    if tint is None:
        return paint
    if tint.toward:
        toward = _blend(tint.toward, PAPERS[paper], SEASONS.dimmed.get(paper, 0))
        paint = paint._replace(colour=_blend(_hex_of(paint, paper), toward, tint.share))
    return paint if tint.opacity is None else paint._replace(opacity=tint.opacity)


def _between(start: Paint, end: Paint, share: float, paper: Paper) -> Paint:
    if start == end:
        return end
    colour = _blend(_hex_of(start, paper), _hex_of(end, paper), share)
    return end._replace(colour=colour, opacity=round(start.opacity + (end.opacity - start.opacity) * share, 4))


def _hex_of(paint: Paint, paper: Paper) -> str:
    if paint.colour in _INKS:
        return (ink_colour if paint.opacity == 1 else tint_colour)(cast(Ink, paint.colour), paper)
    return PAPERS[paper] if paint.colour == "paper" else paint.colour


def _blend(start: str, end: str, share: float) -> str:
    pairs = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(first + (last - first) * share) for first, last in pairs).hex()


def _usual_paint(role: str, paper: Paper, ink: Ink, ruined: bool) -> Paint:
    keys = _keys_on(STYLE.roles[role], paper)
    if keys["colour"] in _INKS:
        if ruined and keys.get("greys", True):
            keys |= _greyed(keys)
        else:
            keys |= _followed(keys, ink, paper)
    if ruined:
        keys |= _keys_on(keys.get("ruined"), paper)
    colour = keys["colour"]
    if colour in _INKS and "strength" in keys:
        colour = _mixed(colour, paper, keys["strength"])
    return Paint(colour, keys.get("opacity", 1.0), keys.get("weight", 1.0), keys.get("layers", ()))


def _keys_on(role: Role | None, paper: Paper) -> dict[str, Any]:
    """A role's keys on one paper: those that it inherits, then its own, then those for that paper."""
    if role is None:
        return {}
    inherited = _keys_on(STYLE.roles[role.like], paper) if role.like else {}
    own = {key: value for key, value in asdict(role).items() if value is not None}
    return inherited | own | _keys_on(getattr(role, paper), paper)


def _greyed(keys: dict[str, Any]) -> dict[str, Any]:
    """The keys that a ruin changes. The plain ink is darker than any other, so it is weakened."""
    weakened = {"strength": keys["strength"] * STYLE.ruin_strength} if "strength" in keys else {}
    return {"colour": "ink", **weakened}


def _followed(keys: dict[str, Any], ink: Ink, paper: Paper) -> dict[str, Any]:
    """The keys that the stroke's ink changes."""
    colour = ink if keys.get("follow") and ink != "ink" else keys["colour"]
    return {"colour": colour} | _keys_on(keys.get("by_ink", {}).get(colour), paper)


def _mixed(ink: Ink, paper: Paper, strength: float) -> str:
    """An opaque colour: the paper at 0, the ink's tint at 1, and the plain ink at 2."""
    stops = [bytes.fromhex(colour[1:]) for colour in (PAPERS[paper], tint_colour(ink, paper), ink_colour("ink", paper))]
    return "#" + bytes(round(np.interp(strength, (0, 1, 2), channel)) for channel in zip(*stops, strict=True)).hex()
