"""Looks up how to paint a role of a style: on one paper, in a season, in a stroke's ink, standing or ruined."""

from functools import lru_cache
from typing import Any, NamedTuple, cast, get_args

import numpy as np
from msgspec.structs import asdict, replace

from indelible.world.marks import Kind, Paper, Style, World
from indelible.world.palette import Palette
from indelible.world.scene import Scene
from indelible.world.season import Season
from indelible.world.stroke import Ink
from indelible.world.style_file import Hatch, Role, Tint, season_file, style_file

_INKS = frozenset(get_args(Ink))


class Paint(NamedTuple):
    """The style file's answer for one role."""

    # An `Ink`, "paper" or "#rrggbb".
    colour: str
    opacity: float = 1.0
    # Half the width of a line, in its pen's own unit.
    weight: float = 1.0
    layer_opacities: tuple[float, ...] = ()
    # What an area is ruled with, in place of a flat fill.
    hatch: Hatch | None = None

    @property
    def shows(self) -> bool:
        """False for a thing that is absent on this paper."""
        return self.opacity > 0

    @property
    def layers(self) -> list["Paint"]:
        """A paint for each layer of a thing that is painted in several."""
        return [self.scaled(opacity) for opacity in self.layer_opacities]

    def scaled(self, factor: float) -> "Paint":
        """The same paint, with its opacity multiplied by `factor`. Hatching is thinned only if it is graded."""
        if (hatch := self.hatch) and hatch.graded and factor:
            return self._replace(hatch=replace(hatch, gap=hatch.gap / factor**0.5, every=hatch.every / factor**0.5))
        return self if self.hatch and factor else self._replace(opacity=min(self.opacity * factor, 1.0))


class MapStyle(NamedTuple):
    """The kind of map, its paper, style and light. Whatever is cached with a paint in it needs this in its key."""

    kind: Kind = "world"
    paper: Paper = "parchment"
    season: Season | None = None
    name: Style = "painted"
    tone: str | None = None

    @classmethod
    def of(cls, scene: Scene) -> "MapStyle":
        return cls(scene.kind, scene.paper, scene.season, scene.style, scene.tone)

    @classmethod
    def of_world(cls, world: World) -> "MapStyle":
        """For a picture of a pen or a drawing by itself, which has no season."""
        return cls(world.kind, world.paper, None, world.style)

    @property
    def palette(self) -> Palette:
        return Palette(self.paper, self.name)

    def paint(self, role: str, ink: Ink = "ink", *, ruined: bool = False) -> Paint:
        """How to paint `role` for a stroke in `ink`. An unknown role raises `KeyError`."""
        return look_up(role, self.palette, ink, ruined, self.season, self.tone)

    @property
    def has_landscape(self) -> bool:
        return self.kind != "stars" and style_file(self.name).landscape

    @property
    def sans_serif(self) -> bool:
        """Whether names are set without serifs."""
        return self.kind in style_file(self.name).papers[self.paper].sans_kinds


@lru_cache(maxsize=4096)
def look_up(role: str, palette: Palette, ink: Ink, ruined: bool, season: Season | None, tone: str | None) -> Paint:
    usual = _usual_paint(role, palette, ink, ruined)
    if tone:
        usual = _tinted(usual, season_file(palette.style).tones.get(tone, {}).get(role), palette)
    keys = _keys_of(role, palette)
    # A colour that the table chose is kept all year.
    chosen = keys.get("follow") and ink not in ("ink", keys["colour"]) and keys["colour"] != "ink"
    if season is None or chosen:
        return usual
    year = season_file(palette.style)
    now = year.seasons[season.name]
    if ruined and not (role in now.roles and now.roles[role].in_ruins):
        return usual
    before = _tinted(usual, year.seasons[now.after].roles.get(role), palette) if now.after else usual
    paint = _between(before, _tinted(usual, now.roles.get(role), palette), year.stages[season.stage], palette)
    return _tinted(paint, year.frost.get(role), palette) if season.frost else paint


def _tinted(paint: Paint, tint: Tint | None, palette: Palette) -> Paint:
    if tint is None:
        return paint
    if tint.toward:
        toward = _blend(tint.toward, palette.background, season_file(palette.style).dimmed.get(palette.paper, 0))
        paint = paint._replace(colour=_blend(_hex_of(paint, palette), toward, tint.share))
    if tint.hatch is not None:
        paint = paint._replace(hatch=_hatch(tint.hatch, palette))
    return paint if tint.opacity is None else paint._replace(opacity=tint.opacity)


def _between(start: Paint, end: Paint, share: float, palette: Palette) -> Paint:
    if start == end or share == 1:
        return end
    colour = _blend(_hex_of(start, palette), _hex_of(end, palette), share)
    return end._replace(colour=colour, opacity=round(start.opacity + (end.opacity - start.opacity) * share, 4))


def _hex_of(paint: Paint, palette: Palette) -> str:
    if paint.colour in _INKS:
        return (palette.ink if paint.opacity == 1 else palette.tint)(cast(Ink, paint.colour))
    return palette.background if paint.colour == "paper" else paint.colour


def _blend(start: str, end: str, share: float) -> str:
    pairs = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(first + (last - first) * share) for first, last in pairs).hex()


def _usual_paint(role: str, palette: Palette, ink: Ink, ruined: bool) -> Paint:
    keys = _keys_of(role, palette)
    if keys["colour"] in _INKS:
        if ruined and keys.get("greys", True):
            keys |= _greyed(keys, palette)
        else:
            keys |= _followed(keys, ink, palette)
    if ruined:
        keys |= _keys_on(keys.get("ruined"), palette)
    colour, hatch = keys["colour"], _hatch(keys.get("hatch", ""), palette)
    if colour in _INKS and "strength" in keys:
        colour = _mixed(colour, palette, keys["strength"])
    return Paint(colour, keys.get("opacity", 1.0), keys.get("weight", 1.0), keys.get("layers", ()), hatch)


def _hatch(name: str, palette: Palette) -> Hatch | None:
    return style_file(palette.style).hatches[name] if name else None


def _keys_of(role: str, palette: Palette) -> dict[str, Any]:
    """A role's keys, with any weight and layers that its style borrows."""
    file = style_file(palette.style)
    lent = _keys_of(role, palette._replace(style=file.shapes_from)) if file.shapes_from else {}
    return {key: lent[key] for key in ("weight", "layers") if key in lent} | _keys_on(file.roles[role], palette)


def _keys_on(role: Role | None, palette: Palette) -> dict[str, Any]:
    """A role's keys on one paper: those that it inherits, then its own, then those for that paper."""
    if role is None:
        return {}
    inherited = _keys_on(style_file(palette.style).roles[role.like], palette) if role.like else {}
    own = {key: value for key, value in asdict(role).items() if value is not None}
    return inherited | own | _keys_on(getattr(role, palette.paper), palette)


def _greyed(keys: dict[str, Any], palette: Palette) -> dict[str, Any]:
    """The keys that a ruin changes. The plain ink is darker than any other, so it is weakened."""
    weakened = {"strength": keys["strength"] * style_file(palette.style).ruin_strength} if "strength" in keys else {}
    return {"colour": "ink", **weakened}


def _followed(keys: dict[str, Any], ink: Ink, palette: Palette) -> dict[str, Any]:
    """The keys that the stroke's ink changes."""
    colour = ink if keys.get("follow") and ink != "ink" else keys["colour"]
    return {"colour": colour} | _keys_on(keys.get("by_ink", {}).get(colour), palette)


def _mixed(ink: Ink, palette: Palette, strength: float) -> str:
    """An opaque colour: the paper at 0, the ink's tint at 1, and the plain ink at 2."""
    stops = [bytes.fromhex(colour[1:]) for colour in (palette.background, palette.tint(ink), palette.ink("ink"))]
    return "#" + bytes(round(np.interp(strength, (0, 1, 2), channel)) for channel in zip(*stops, strict=True)).hex()
