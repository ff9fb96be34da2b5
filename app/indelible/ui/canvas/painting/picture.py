"""Paints all that stands still in a view: the paper, dried ink, names and wet ink. It runs on the worker.

A frozen request goes in and a picture comes out. Given the picture before, only what differs is painted again.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QPen, QRegion

from indelible.drawing.catalogue import RANKS
from indelible.drawing.geometry.areas import box_of
from indelible.drawing.geometry.lines import around
from indelible.drawing.ground.ground import ground_of
from indelible.drawing.ground.piece import Finish
from indelible.drawing.pens.doodles import doodles_in
from indelible.drawing.style import MapStyle
from indelible.render.brush import brush_on
from indelible.render.index import StrokeIndex
from indelible.render.ink import GLOW_REACH, paint_each, paint_glow, stroke_extent
from indelible.render.names import Lettering, lay_out_names
from indelible.render.painter import MapPainter
from indelible.ui.canvas.painting.colours import GOLD, tinted
from indelible.ui.canvas.painting.tile import Tile, rects, rounded_out
from indelible.ui.canvas.view import as_rect, off_grid, on_grid
from indelible.world.harm import Harms
from indelible.world.marks import Mark
from indelible.world.scene import Link, Scene
from indelible.world.stroke import SYMBOLS, Box, Stroke, bounds

# In points: the season's light along the paper's edge, and the frame round a lit Mark.
EDGE, FRAME = 3, 10
# In map units: how far a terrain pen shows beyond its line, as a rule.
TERRAIN_MARGIN = 30
# Changed areas are rounded out to this many pixels, which keeps their outline simple.
_GRAIN = 16
# Each rectangle goes through every large shape again, so more than this many are painted as one.
_MOST_RECTS = 4


class Surround(NamedTuple):
    """The colour around the sheet, and the light of the Age or season along its edge."""

    colour: str
    light: str | None


class Request(NamedTuple):
    scene: Scene
    wet: tuple[Stroke, ...]
    wet_link: Link
    # Wet ink is left out while it is being dragged, though its terrain stays on the ground.
    lifted: bool
    # The Marks that are highlighted, all of one place.
    lit: tuple[Mark, ...]
    names: bool
    least_name_pixels: float
    surround: Surround
    # The part of the grid to paint, the points to a map unit, and the pixels to a point.
    rect: QRect
    scale: float
    ratio: float

    @property
    def density(self) -> float:
        return self.scale * self.ratio

    @property
    def holds_sheet(self) -> bool:
        return self.rect.contains(on_grid(self.scene.sheet, self.density))

    @property
    def glowing(self) -> tuple[Stroke, ...]:
        return () if self.lifted else self.wet

    @property
    def wet_terrain(self) -> tuple[Stroke, ...]:
        """Wet ink that holds terrain is painted with the ground, so that a wet coast already has its sea.

        So is a settlement's next rank, which takes the place of its old stamp.
        """
        rises = self.wet_link.change == "grows" and any(stroke.stamp in RANKS for stroke in self.wet)
        return self.wet if rises or any(stroke.pen not in SYMBOLS for stroke in self.wet) else ()


class ViewPicture(NamedTuple):
    request: Request
    painter: MapPainter
    lettering: Lettering
    # Of the dried ink.
    harms: Harms
    # The paper and its dried ink alone, and then the whole picture.
    ink: Tile
    tile: Tile


def paint_view(request: Request, previous: ViewPicture | None) -> ViewPicture:
    """The picture that was asked for. `previous` is not altered."""
    painter = _painter_for(request, previous)
    changed = None
    if previous:
        changed = [] if painter is previous.painter else painter.changed_areas(previous.painter)
    ink = _paint_ink(request, painter, previous.ink if previous else None, changed)
    lettering = _lettering_for(request, previous)
    if previous and changed is not None and previous.request.surround == request.surround:
        changed += lettering.changed_areas(previous.lettering) + _changed_glows(request, painter, previous)
    else:
        changed = None
    tile, stale = _carried_over(previous.tile if previous else None, request.rect, request.density, changed)
    harms = previous.harms if previous and previous.request.scene is request.scene else ground_of(request.scene).harms
    picture = ViewPicture(request, painter, lettering, harms, ink, tile)
    for rect in stale:
        _compose(picture, rect)
    return picture


def paint_surround(painter: QPainter, rect: QRect, sheet: QRect, surround: Surround, ratio: float) -> None:
    """Fills the part of `rect` that is off the sheet. Both are on the painter's grid."""
    edge = round(EDGE * ratio)
    for part in rects(QRegion(rect).subtracted(QRegion(sheet))):
        painter.fillRect(part, QColor(surround.colour))
        rim = part & sheet.adjusted(-edge, -edge, edge, edge)
        painter.fillRect(rim, tinted(surround.light, 0.8) if surround.light else tinted("#80786a", 0.3))


def _painter_for(request: Request, previous: ViewPicture | None) -> MapPainter:
    scene, terrain = request.scene, request.wet_terrain
    old = previous.request if previous else request
    same_wet = old.wet_terrain == terrain and (not terrain or old.wet_link == request.wet_link)
    if previous and old.scene is scene and same_wet:
        return previous.painter
    return MapPainter(
        scene.with_wet(terrain, request.wet_link) if terrain else scene, previous.painter if previous else None
    )


def _lettering_for(request: Request, previous: ViewPicture | None) -> Lettering:
    def inputs(of: Request) -> tuple[object, ...]:
        return id(of.scene), of.scale, of.names, of.least_name_pixels

    if previous and inputs(previous.request) == inputs(request):
        return previous.lettering
    return lay_out_names(
        request.scene,
        request.scale,
        names=request.names,
        least_pixels=request.least_name_pixels,
        previous=previous.lettering if previous else None,
    )


def _paint_ink(request: Request, painter: MapPainter, old: Tile | None, changed: list[Box] | None) -> Tile:
    scene, density = request.scene, request.density
    tile, stale = _carried_over(old, request.rect & on_grid(scene.sheet, density), density, changed)
    for rect in stale:
        with tile.on_grid() as filler:
            filler.fillRect(rect, QColor(scene.palette.background))
        with tile.on_map(rect) as on_map:
            painter.paint(on_map, off_grid(rect, density))
    return tile


def _carried_over(old: Tile | None, rect: QRect, density: float, changed: list[Box] | None) -> tuple[Tile, list[QRect]]:
    """A tile that has the pixels of `old` which are still right, and the rectangles that are left to paint.

    `changed` is None if everything has.
    """
    stale = QRegion(rect)
    if old is None or old.density != density or changed is None:
        return Tile.opaque(rect, density), _grouped(stale)
    stale -= QRegion(old.rect)
    for box in changed:
        if not (touched := old.touched(box)).isEmpty():
            stale += rounded_out(touched, _GRAIN) & rect
    if old.rect == rect and stale.isEmpty():
        return old, []
    tile = Tile.opaque(rect, density)
    with tile.on_grid() as painter:
        old.draw(painter, density)
    return tile, _grouped(stale)


def _grouped(region: QRegion) -> list[QRect]:
    """A few rectangles that cover a region, each a large part of it with whatever lies close by."""
    groups: list[QRect] = []
    while not region.isEmpty():
        largest, *others = sorted(rects(region), key=_area, reverse=True)
        whole = region.boundingRect()
        if len(groups) == _MOST_RECTS - 1 or 2 * sum(map(_area, (largest, *others))) >= _area(whole):
            return [*groups, whole]
        for part in others:
            if _area(largest | part) <= 1.5 * (_area(largest) + _area(part)):
                largest = largest | part
        groups.append(largest)
        region = region.subtracted(QRegion(largest))
    return groups


def _area(rect: QRect) -> int:
    return rect.width() * rect.height()


def _changed_glows(request: Request, painter: MapPainter, previous: ViewPicture) -> list[Box]:
    """Where the wet ink or the lit place differs from the previous picture's."""
    old, new = previous.request.glowing, request.glowing
    same = next(
        (n for n, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), min(len(old), len(new))
    )
    areas = [stroke_extent(strokes) for strokes in (old[same:], new[same:]) if strokes]
    areas += [stroke_extent(doodle) for doodle in {*doodles_in(old)} ^ {*doodles_in(new)}]
    if request.lit != previous.request.lit or painter is not previous.painter:
        for lit, map_painter in (request.lit, painter), (previous.request.lit, previous.painter):
            areas += [_extent_of(lit, map_painter).grown(GLOW_REACH + (FRAME + 3) / request.scale)] if lit else []
    return areas


def _compose(picture: ViewPicture, rect: QRect) -> None:
    request, tile = picture.request, picture.tile
    sheet, area = request.scene.sheet, off_grid(rect, request.density)
    with tile.on_grid(rect) as painter:
        paint_surround(painter, rect, on_grid(sheet, request.density), request.surround, request.ratio)
        if not picture.ink.rect.isEmpty():
            picture.ink.draw(painter, request.density)
    with tile.on_map(rect) as painter:
        if request.glowing and not request.wet_terrain:
            picture.painter.paint_wet_colouring(painter, area, request.glowing)
        if request.lit:
            _paint_lit(painter, area, request, picture.painter)
        picture.lettering.paint(painter, area)
        if (on_sheet := area.clipped(sheet)).width > 0 and on_sheet.height > 0:
            _paint_glowing(painter, on_sheet, request.glowing, picture.painter.ground.style)


def _extent_of(lit: tuple[Mark, ...], map_painter: MapPainter) -> Box:
    """A box round all that a place can paint on, and round its frame."""
    return around(np.array([map_painter.index.extent_of_all(lit), _frame_of(lit, map_painter)]))


def _frame_of(lit: tuple[Mark, ...], map_painter: MapPainter) -> Box:
    """A box round a place's lines, and round any land that it holds as a realm."""
    ground = map_painter.ground
    lands = [box_of(land) for mark in lit if ground.ink_of(mark.id) and (land := ground.area_of(mark.id))]
    # A terrain pen's extent allows for its furthest reach, which is far more than shows.
    lines = [
        bounds(mark.strokes).grown(TERRAIN_MARGIN)
        if any(stroke.pen not in SYMBOLS for stroke in mark.strokes)
        else map_painter.index.extent(mark)
        for mark in lit
    ]
    return around(np.array([*lines, *lands]))


def _paint_lit(painter: QPainter, area: Box, request: Request, map_painter: MapPainter) -> None:
    place, point = request.scene.places.of(request.lit[0].id), 1 / request.scale
    # A glow paints the drawing whole again, so a ruined, drowned or unfinished place or a ghost gets only the frame.
    ground, unfinished = map_painter.ground, request.scene.unfinished
    if place.state == "standing" and not any(ground.harmed(mark.id) or mark.id in unfinished for mark in request.lit):
        strokes = [one for mark in request.lit for one in mark.strokes if one not in ground.outgrown.get(mark.id, ())]
        _paint_glowing(painter, area, strokes, ground.style)
    painter.setPen(QPen(QColor(GOLD), 2.5 * point))
    frame = as_rect(_frame_of(request.lit, map_painter).grown(FRAME * point))
    painter.drawRoundedRect(frame, FRAME * point, FRAME * point)


def _paint_glowing(painter: QPainter, area: Box, strokes: Sequence[Stroke], style: MapStyle) -> None:
    """Terrain gets only its glow here, since it is painted with the ground."""
    with brush_on(painter, area) as brush:
        near = StrokeIndex(tuple(strokes)).within(brush.area.grown(GLOW_REACH))
        paint_glow(brush, near, style)
        paint_each(brush, ((stroke, Finish()) for stroke in near if stroke.pen in SYMBOLS), style)
