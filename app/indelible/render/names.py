"""The names and the dice on the map: one layout and one painter for the screen, the projector and every export."""

from collections.abc import Generator, Hashable, Iterator
from math import isclose
from time import perf_counter
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPaintEngine, QPainter, QPen, QTransform

from indelible.drawing.ground.ground import ground_of
from indelible.drawing.labels import layout
from indelible.drawing.labels.key import NameKey
from indelible.drawing.labels.label import Label, centres, touching
from indelible.drawing.labels.layout import LabelLayout
from indelible.render.brush import rect
from indelible.render.dice import paint_die
from indelible.render.names_ink import FULL_HALO, Sprite, paint_halo, paint_letters, sprite
from indelible.render.names_type import set_name
from indelible.world.palette import PAPERS, ink_colour
from indelible.world.scene import Scene
from indelible.world.stroke import Box

T = TypeVar("T")

SLICE = 0.001
DEEPENED, DEEPER, PALED = 0.25, 0.55, 0.32
MOST_SPRITES = 500
# Larger letters than this, in pixels, are drawn as outlines.
LARGEST_SPRITE = 200
# An SVG's key of more letters than this is written as text: in outlines it would run to many megabytes.
MOST_OUTLINED = 3_000


class Lettering:
    """`labels` holds one Label for each name that shows, whether on the map or in the `key`."""

    def __init__(self, plan: LabelLayout, scale: float, *, every: bool) -> None:
        self._plan, self._scale, self._every = plan, scale, every
        self.labels: list[Label] = plan.labels
        self.dice: dict[int, Box] = plan.dice
        self.key: NameKey | None = plan.key
        self.locator: Box | None = plan.locator
        self._on_map = [label for label in self.labels if label.number is None]
        self._extents = np.array([_extent(label) for label in self._on_map]).reshape(-1, 4).T
        self._paper = QColor(PAPERS[plan.scene.paper])
        self._water = _mixed(QColor(ground_of(plan.scene).water_colour), self._paper, 0.25)
        self._sprites: dict[int, Sprite] = {}
        # The middle of what was last painted, and the screen's pixel ratio then.
        self._last: tuple[complex, float] | None = None

    def name_at(self, x: float, y: float) -> int | None:
        # Imported here because a map can open without it.
        import shapely

        for label in self.labels + (self.key.markers if self.key else []):
            box = label.box
            inside = box.left <= x <= box.right and box.top <= y <= box.bottom
            if inside and shapely.intersects_xy(label.outline, x, y):
                return label.mark
        return None

    def paint(self, painter: QPainter, area: Box) -> None:
        """Paints what touches `area`, with a painter that is set to map units."""
        painter.save()
        for _ in self.steps(painter, area):
            pass
        painter.restore()

    def within(self, area: Box) -> "Lettering":
        """Only the names and dice that lie wholly inside `area`, and no key."""

        def inside(box: Box) -> bool:
            return box.clipped(area) == box

        placed = {n: one for n, one in self._plan.placed.items() if inside(one.label.box_with_leader)}
        dice = {n: box for n, box in self.dice.items() if inside(box)}
        return Lettering(
            LabelLayout(self._plan.scene, self._plan.history, placed, dice), self._scale, every=self._every
        )

    def halo_steps(self, painter: QPainter) -> Iterator[None]:
        """For a picture over which `steps` will set the names without `halos`."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for label in self._on_map:
            painter.setOpacity(label.style.opacity)
            paint_halo(painter, label, self._halo(label))
            yield

    def steps(self, painter: QPainter, area: Box, *, halos: bool = True) -> Iterator[None]:
        """The same as `paint`, a name at a time. The caller saves and restores the painter."""
        labels = [self._on_map[n] for n in np.flatnonzero(touching(self._extents, area)).tolist()]
        view = painter.deviceTransform()
        level = view.type().value <= QTransform.TransformationType.TxScale.value and view.m11() > 0
        raster = (
            painter.paintEngine().type() == QPaintEngine.Type.Raster
            and level
            and isclose(view.m11(), view.m22(), rel_tol=0.01)
        )
        opacity = painter.opacity()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if self.locator and (locator := self._plan.scene.locator) and touching(np.array(self.locator.grown(9)), area):
            # Imported here because few maps have one.
            from indelible.render.locator import paint_locator

            paint_locator(painter, self.locator, locator, self._plan.scene.paper)
        for label in labels + (self.key.markers if self.key else []):
            if label.leader:
                painter.setOpacity(opacity * label.style.opacity)
                self._paint_leader(painter, label, *label.leader)
        if raster and halos:
            labels = yield from self._paint_sprites(painter, labels, area, opacity)
        for label in labels:
            painter.setOpacity(opacity * label.style.opacity)
            if halos:
                paint_halo(painter, label, self._halo(label))
            paint_letters(painter, label, self._ink(label))
            yield
        painter.setOpacity(opacity)
        if self.key:
            yield from self._paint_key(painter, self.key, area)
        for die in self._plan.scene.dice:
            if (box := self.dice.get(die.project)) and touching(np.array(box), area):
                paint_die(painter, rect(box), die.value)

    def _paint_sprites(
        self, painter: QPainter, labels: list[Label], area: Box, opacity: float
    ) -> Generator[None, None, list[Label]]:
        """Copies names on to whole pixels, and returns those too large for that."""
        view = painter.deviceTransform()
        scale, dx, dy = view.m11(), view.dx(), view.dy()
        # In the midst of a zoom, the sprites at hand are stretched: a new layout is on its way.
        ratios = {1.0, painter.device().devicePixelRatioF(), *(s.devicePixelRatio() for s in QGuiApplication.screens())}
        settled = self._every or any(isclose(scale, self._scale * ratio, rel_tol=1e-3) for ratio in ratios)
        if settled:
            self._last = complex(*area.centre), scale / self._scale
        if len(self._sprites) > MOST_SPRITES + len(labels):
            self._sprites = {label.mark: self._sprites[label.mark] for label in labels if label.mark in self._sprites}
        too_large = []
        on_map = painter.worldTransform()
        painter.setWorldTransform(view.inverted()[0], combine=True)
        for label in labels:
            pixels = label.size * scale
            if pixels > LARGEST_SPRITE:
                too_large.append(label)
                continue
            made = self._sprites.get(label.mark)
            stretch = pixels / made.pixels_per_em if made else 1
            if not made or (settled and abs(stretch - 1) > 1e-3):
                made, stretch = sprite(label, pixels, self._ink(label), self._halo(label)), 1
                if not self._every:
                    self._sprites[label.mark] = made
                yield
            x, y = label.pose.at.real * scale + dx, label.pose.at.imag * scale + dy
            painter.setOpacity(opacity * label.style.opacity)
            if abs(stretch - 1) <= 1e-3:
                painter.drawImage(QPointF(round(x), round(y)) + made.corner, made.image)
            else:
                corner = QPointF(x, y) + made.corner * stretch
                painter.drawImage(QRectF(corner, made.image.size().toSizeF() * stretch), made.image)
        painter.setWorldTransform(on_map)
        return too_large

    def _paint_leader(self, painter: QPainter, label: Label, start: complex, end: complex) -> None:
        line = QLineF(start.real, start.imag, end.real, end.imag)
        halo = QColor(self._paper)
        halo.setAlphaF(0.6)
        for colour, width in ((halo, 0.14), (self._ink(label), 0.055)):
            painter.setPen(QPen(colour, width * label.size, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(line)
        painter.setBrush(self._ink(label))
        painter.drawEllipse(line.p2(), 0.09 * label.size, 0.09 * label.size)

    def _paint_key(self, painter: QPainter, key: NameKey, area: Box) -> Iterator[None]:
        ink, opacity = QColor(ink_colour("ink", self._plan.scene.paper)), painter.opacity()
        painter.setBrush(self._paper)
        for marker in key.markers:
            if touching(np.array(_extent(marker)), area):
                size = marker.size
                spare = max(0.2 * size, (1.2 * size - marker.box.width) / 2)
                painter.setPen(QPen(ink, 0.04 * size))
                roundel = rect(marker.box).adjusted(-spare, -0.14 * size, spare, 0.04 * size)
                painter.drawRoundedRect(roundel, 0.6 * size, 0.6 * size)
                paint_letters(painter, marker, ink)
                yield
        if not touching(np.array(key.box), area):
            return
        size = key.entries[0].size
        for inset, width in ((0.05, 0.08), (0.28, 0.03)):
            painter.setPen(QPen(ink, width * size, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(rect(key.box.grown(-inset * size)))
        svg = painter.paintEngine().type() == QPaintEngine.Type.SVG
        as_text = svg and sum(len(entry.text) for entry in key.entries) > MOST_OUTLINED
        for label in key.numerals + key.entries:
            painter.setOpacity(opacity * label.style.opacity)
            paint_letters(painter, label, self._ink(label), as_text=as_text)
            yield
        painter.setOpacity(opacity)

    def _halo(self, label: Label) -> QColor:
        return self._water if label.afloat else self._paper

    def _ink(self, label: Label) -> QColor:
        paper = self._plan.scene.paper
        # Fine strokes look paler than the drawing's own, so a colour is deepened toward the plain ink.
        # Among the stars it may lie on a nebula of its own colour.
        depth = DEEPER if label.sheltered or label.afloat or self._plan.scene.kind == "stars" else DEEPENED
        ink = _mixed(QColor(ink_colour(label.style.ink, paper)), QColor(ink_colour("ink", paper)), depth)
        return _mixed(ink, self._halo(label), PALED) if label.style.receded else ink

    def _look(self, label: Label, pixels: float) -> Hashable:
        _, turn, bend = label.pose
        return (
            label.setting,
            self._ink(label).rgb(),
            self._halo(label).rgb(),
            label.sheltered,
            label.backed,
            round(pixels, 2),
            turn,
            bend * label.size,
        )

    def _prepare_sprites(self, previous: "Lettering") -> Generator[None, None, None]:
        """Readies the names around where the table was looking, so that the first frame has only to copy them."""
        if not previous._last:
            return
        middle, ratio = self._last = previous._last
        at_hand = {
            previous._look(label, made.pixels_per_em): made
            for label in previous._on_map
            if (made := previous._sprites.get(label.mark))
        }
        distances = np.abs(centres(self._extents) - middle)
        for n in np.argsort(distances)[:MOST_SPRITES].tolist():
            label = self._on_map[n]
            pixels = label.size * self._scale * ratio
            if made := at_hand.get(self._look(label, pixels)):
                self._sprites[label.mark] = made
            elif distances[n] * self._scale < 1500 and pixels <= LARGEST_SPRITE:
                self._sprites[label.mark] = sprite(label, pixels, self._ink(label), self._halo(label))
                yield


def lay_out_steps(
    scene: Scene,
    scale: float,
    *,
    names: bool = True,
    every: bool = False,
    area: Box | None = None,
    least_pixels: float = 15,
    previous: Lettering | None = None,
) -> Generator[None, None, Lettering]:
    """Places the dice, and the names unless `names` is false, for a view of `scale` pixels to the map unit.

    On screen no name is under `least_pixels`, and the lesser ones give way. With `every`, all the names of Marks
    in `area` (the sheet by default) appear inside it, sized to it whatever the scale. Given the `previous`
    Lettering, names stay where they were if they can, and much of the work is saved. It pauses about every millisecond.
    """
    scale = max(scale, 1e-6)
    before = previous._plan if previous else None
    if every:
        plan = yield from _paced(layout.for_picture(scene, set_name, area or scene.sheet, names=names, previous=before))
    else:
        plan = yield from _paced(layout.for_screen(scene, set_name, scale, least_pixels, names=names, previous=before))
    lettering = Lettering(plan, scale, every=every)
    if previous and not every:
        yield from _paced(lettering._prepare_sprites(previous))
    return lettering


def _paced(work: Generator[None, None, T]) -> Generator[None, None, T]:
    due = perf_counter() + SLICE
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        if perf_counter() > due:
            yield
            due = perf_counter() + SLICE


def _extent(label: Label) -> Box:
    return label.box_with_leader.grown(2 * FULL_HALO * label.size)


def _mixed(colour: QColor, other: QColor, share: float) -> QColor:
    return QColor(
        round(colour.red() + (other.red() - colour.red()) * share),
        round(colour.green() + (other.green() - colour.green()) * share),
        round(colour.blue() + (other.blue() - colour.blue()) * share),
    )
