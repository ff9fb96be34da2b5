"""Looks up how to paint a role of the style file: on one paper, in a stroke's ink, standing or ruined."""

from functools import cache
from typing import Any, NamedTuple, get_args

import numpy as np
from msgspec.structs import asdict

from indelible.world.marks import Kind, Paper
from indelible.world.palette import PAPERS, ink_colour, tint_colour
from indelible.world.stroke import Ink
from indelible.world.style_file import STYLE, Role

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
    """The kind of map and its paper. Whatever is cached with a paint in it needs this in its key."""

    kind: Kind = "world"
    paper: Paper = "parchment"

    def paint(self, role: str, ink: Ink = "ink", *, ruined: bool = False) -> Paint:
        """How to paint `role` for a stroke in `ink`. An unknown role raises `KeyError`."""
        return look_up(role, self.paper, ink, ruined)

    @property
    def sans_serif(self) -> bool:
        """Whether names are set without serifs."""
        return self.kind in STYLE.papers[self.paper].sans_kinds


@cache
def look_up(role: str, paper: Paper, ink: Ink, ruined: bool) -> Paint:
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
