"""The pens of a star chart: jump lanes, orbits and belts."""

import numpy as np

from indelible.drawing.geometry.lines import Floats, Ints, Points, cut, joined, rows, travelled
from indelible.drawing.pens.coats import Coat, coat
from indelible.drawing.pens.course import Course
from indelible.drawing.pens.scenery.context import PenContext, fill, stroked
from indelible.drawing.pens.scenery.debris import rubble, surviving
from indelible.drawing.pens.scenery.outline import corners, is_click, smoothed, traced
from indelible.drawing.pens.scenery.roads import even_distances
from indelible.drawing.pens.scenery.shapes import (
    bars,
    circle,
    closed,
    copies,
    discs,
    ribbons,
    shifted,
    weighted,
)
from indelible.drawing.style import MapStyle
from indelible.world.stroke import Stroke

# How far a true ellipse may stray outside the hand's loop, in widths of the stroke.
ORBIT_SLACK = 12.0
# Half the width of each layer of a lane's glow, in widths of the stroke.
_LANE_GLOW = (3.0, 1.9, 1.0)


def _wrecked(ctx: PenContext, path: Course, radius: float) -> list[Coat]:
    """Draws a line in pieces that have drifted apart, with debris between them."""
    w = ctx.w
    distance = np.linspace(0, path.length, min(int(path.length / w), 2_000) + 2)
    intact = surviving(ctx, distance, 3) + 0.35
    pieces = cut(rows(path.point(distance), radius), intact)
    slip = 1.3 * w * ctx.jitter(1, np.arange(len(pieces.counts)))
    pieces = shifted(pieces, slip.repeat(pieces.counts))
    keys = ((intact < -0.1) & (ctx.random(2, np.arange(len(distance))) < 0.4)).nonzero()[0]
    debris = rubble(ctx, path.point(distance[keys]) + 1.6 * w * ctx.jitter(3, keys), keys, 0.8 * w)
    return [fill(ribbons(pieces), ctx.paint("outline")), *debris]


def lane_course(stroke: Stroke, style: MapStyle) -> Course:
    """Straight runs between the corners of a stroke, where its beacons stand."""
    at = corners(traced(stroke, 0.3), 8 * stroke.width)
    # Of two beacons that would crowd each other, one is enough.
    crowded = np.minimum(np.abs(at[1:-1] - at[:-2]), np.abs(at[1:-1] - at[-1])) < 14 * stroke.width
    at = np.delete(at, 1 + crowded.nonzero()[0])
    return Course(at, travelled(at) + 1e-3 * np.arange(len(at)), loop=False)


def lane(ctx: PenContext) -> list[Coat]:
    """Draws a glowing line from beacon to beacon."""
    w, path = ctx.w, lane_course(ctx.stroke, ctx.surroundings.style)
    rings = weighted(copies(closed(circle(20)), path.at, 1.9 * w), 0.26 * w)
    if ctx.ruined:
        rings = cut(rings, ctx.random(2, np.arange(len(rings.at)) // 4) - 0.35)
        return [*_wrecked(ctx, path, 0.42 * w), fill(ribbons(rings), ctx.paint("outline"))]
    layers = zip(_LANE_GLOW, ctx.paint("lane_glow").layers, strict=True)
    glow = [coat(rows(path.at, half * w), paint) for half, paint in layers]
    core = ctx.paint("lane")
    return [
        *glow,
        fill(bars(path.at[:-1], path.at[1:], core.weight * w), core),
        fill(discs(path.at, 1.9 * w, 20), ctx.paint("beacon")),
        fill(joined([ribbons(rings), discs(path.at, 0.75 * w, 12)]), core),
    ]


def orbit_course(stroke: Stroke, style: MapStyle) -> Course:
    """The ellipse that best fits a loop. An open line is only made smooth."""
    w, path = stroke.width, traced(stroke, 1.6)
    if is_click(stroke):
        at = path.at[0] + 0.8 * ORBIT_SLACK * w * closed(circle(48))
    elif path.loop:
        at = _ellipse(path.at[:-1], ORBIT_SLACK * w)
    else:
        return smoothed(smoothed(path, 30 * w), 30 * w)
    return Course(at, travelled(at), loop=True)


def _ellipse(at: Points, slack: float) -> Points:
    """The ellipse that best fits some points, shrunk to stay within `slack` of their box."""
    middle = at.mean()
    around = at - middle
    tilt = np.exp(0.5j * np.angle((around**2).sum()))
    if abs(tilt.imag) < 0.1:
        tilt = 1
    x, y = (around / tilt).real, (around / tilt).imag
    fit = np.linalg.lstsq(np.column_stack([x * x, y * y]), np.ones(len(x)))[0]
    long, short = np.minimum(np.maximum(fit, 1e-12) ** -0.5, 1.2 * np.array([np.abs(x).max(), np.abs(y).max()]))
    if short > 0.88 * long:
        long = short = (long + short) / 2
    ring = closed(circle(120))
    ring = tilt * (long * ring.real + 1j * short * ring.imag)
    room = [
        (min(axis.max(), -axis.min()) + slack) / (own.max() + 1e-6)
        for axis, own in ((around.real, ring.real), (around.imag, ring.imag))
    ]
    fitted: Points = middle + ring * min(1, *room)
    return fitted


def orbit(ctx: PenContext) -> list[Coat]:
    path = orbit_course(ctx.stroke, ctx.surroundings.style)
    if ctx.ruined:
        return _wrecked(ctx, path, 0.34 * ctx.w)
    return [stroked(rows(path.at), ctx.paint(role), ctx.w) for role in ("orbit_glow", "orbit")]


def belt(ctx: PenContext) -> list[Coat]:
    """Draws rocks and dust along a line, or round a ring."""
    w = ctx.w
    path = orbit_course(ctx.stroke, ctx.surroundings.style)

    def scattered(period: float, spread: float, salt: int) -> tuple[Points, Floats, Ints]:
        distance = even_distances(path, period)
        keys = np.arange(len(distance))
        aside = ctx.random(salt, keys) + ctx.random(salt + 1, keys) - 1
        at = (
            path.point(distance)
            + np.interp(distance, path.distance, path.right) * spread * aside
            + w * ctx.jitter(salt + 2, keys)
        )
        kept = (ctx.random(salt + 3, keys) < (0.55 if ctx.ruined else 1)) | (keys == 0)
        return at[kept], np.abs(aside[kept]), keys[kept]

    dust, _, dust_keys = scattered(0.8 * w, 11 * w, 1)
    at, out, keys = scattered(2.5 * w, 9 * w, 5)
    sizes = w * (0.7 + 2.3 * ctx.random(9, keys) ** 3 * (1 - 0.7 * out))[:, None]
    shape = circle(7) * (0.72 + 0.45 * ctx.random(10, keys[:, None] * 7 + np.arange(7)))
    if ctx.ruined:
        shape = shape * np.array([1.3, 0.3, 1, 0.4, 1.2, 0.3, 0.8])
    rocks = at[:, None] + sizes * shape
    swell = (
        1.0 if path.loop else np.minimum(np.minimum(path.distance, path.length - path.distance) / (16 * w), 1) ** 0.5
    )
    haze = [fill(ribbons(rows(path.at, half * w * swell)), ctx.paint("belt_haze")) for half in (8, 5.5, 3)]
    return [
        *([] if ctx.ruined else haze),
        fill(discs(dust, w * (0.14 + 0.22 * ctx.random(11, dust_keys)), 5), ctx.paint("belt_dust")),
        fill(rows(rocks), ctx.paint("asteroid")),
        fill(
            rows(np.column_stack([rocks[:, [6, 0, 1, 2, 3]], at + (0.15 + 0.1j) * sizes[:, 0]])),
            ctx.paint("asteroid_shade"),
        ),
        stroked(rows(closed(rocks)), ctx.paint("asteroid_outline"), w),
    ]
