"""The names and the dice on the map: one layout and one painter for the screen, the projector and every export."""

from collections.abc import Hashable
from math import isclose

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPen, QTransform

from indelible.drawing.ground.ground import ground_of
from indelible.drawing.labels import layout
from indelible.drawing.labels.key import NameKey
from indelible.drawing.labels.label import Label, curve, touching
from indelible.drawing.labels.layout import LabelLayout
from indelible.drawing.style import MapStyle
from indelible.render.brush import rect, saved
from indelible.render.dice import paint_die
from indelible.render.fills import solid_colour, translucent_colour
from indelible.render.locator import paint_locator
from indelible.render.names_ink import HAZE, Halo, Sprite, paint_halo, paint_letters, sprite
from indelible.render.names_type import set_name
from indelible.worker import checkpoint
from indelible.world.scene import Scene
from indelible.world.stroke import Box, Ink

# A name with more than this share of it over ink lies on dense scenery.
_DENSE_INK = 0.3
# How far a ghost's name fades toward its halo.
_GHOST_FADE = 0.32
MOST_SPRITES = 500
# In map units: how far the locator's frame reaches beyond its box.
_LOCATOR_EDGE = 9
# Larger letters than this, in pixels, are drawn as outlines.
LARGEST_SPRITE = 200
LARGEST_KEPT_SPRITE = 64
# An SVG's key of more letters than this is written as text: in outlines it would run to many megabytes.
MOST_OUTLINED = 3_000


class Lettering:
    """A scene's names and dice, ready to paint. `labels` has each name that shows, on the map or in the key."""

    def __init__(self, plan: LabelLayout, previous: "Lettering | None" = None) -> None:
        self._plan = plan
        self.labels: list[Label] = plan.labels
        self.dice: dict[int, Box] = plan.dice
        self.key: NameKey | None = plan.key
        self.locator: Box | None = plan.locator
        self._on_map = [label for label in self.labels if label.number is None]
        self._extents = np.array([_extent(label) for label in self._on_map]).reshape(-1, 4).T
        self._style = MapStyle.of(plan.scene)
        self._among_roofs = _among_roofs(self._on_map, plan.scene)
        paper = QColor(plan.scene.palette.background)
        self._water_halo = self._blended(paper, "water_halo")
        # Keyed by all that decides how a name looks. Those of `previous` move here as they are used.
        self._sprites: dict[Hashable, Sprite] = {}
        self._earlier_sprites: dict[Hashable, Sprite] = previous._sprites if previous else {}

    def name_at(self, x: float, y: float) -> int | None:
        """The Mark whose name is at a point."""
        for label in self.labels + (self.key.markers if self.key else []):
            box = label.box
            inside = box.left <= x <= box.right and box.top <= y <= box.bottom
            if inside and shapely.intersects_xy(label.outline, x, y):
                return label.mark
        return None

    def paint_halos(self, painter: QPainter) -> None:
        """Paints the halos alone, on a picture over which `paint` will set the names without them."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for label in self._on_map:
            painter.setOpacity(label.style.opacity)
            paint_halo(painter, label, self._halo(label))
            checkpoint()

    def paint(self, painter: QPainter, area: Box, *, halos: bool = True) -> None:
        """Paints what touches `area`, with a painter that is set to map units."""
        with saved(painter):
            self._paint(painter, area, halos)

    def changed_areas(self, previous: "Lettering") -> list[Box]:
        """Where this looks different from `previous`, which was laid out for the same paper and scale."""
        was, now = ({label.mark: label for label in lettering.labels} for lettering in (previous, self))
        moved = [label for label in previous.labels + self.labels if was.get(label.mark) != now.get(label.mark)]
        areas = [label.box_with_leader.grown(label.size) for label in moved]
        built_over = dict(self._among_roofs.items() ^ previous._among_roofs.items())
        areas += [_extent(label) for label in self._on_map if label.mark in built_over]
        if (previous.dice, previous._plan.scene.dice) != (self.dice, self._plan.scene.dice):
            areas += [box.grown(box.width / 3) for box in (*previous.dice.values(), *self.dice.values())]
        if previous.locator != self.locator:
            areas += [box.grown(_LOCATOR_EDGE) for box in (previous.locator, self.locator) if box]
        return areas

    def _paint(self, painter: QPainter, area: Box, halos: bool) -> None:
        labels = [self._on_map[n] for n in np.flatnonzero(touching(self._extents, area)).tolist()]
        view = painter.deviceTransform()
        upright = view.type().value <= QTransform.TransformationType.TxScale.value and view.m11() > 0
        raster = (
            painter.paintEngine().type() == QPaintEngine.Type.Raster
            and upright
            and isclose(view.m11(), view.m22(), rel_tol=0.01)
        )
        opacity = painter.opacity()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        locator = self._plan.scene.locator
        if locator and self.locator and touching(np.array(self.locator.grown(_LOCATOR_EDGE)), area):
            paint_locator(painter, self.locator, locator, self._style)
        for label in labels + (self.key.markers if self.key else []):
            if label.leader:
                painter.setOpacity(opacity * label.style.opacity)
                self._paint_leader(painter, label, *label.leader)
        if raster and halos:
            labels = self._paint_sprites(painter, labels, opacity)
        for label in labels:
            painter.setOpacity(opacity * label.style.opacity)
            if halos:
                paint_halo(painter, label, self._halo(label))
            paint_letters(painter, label, self._ink(label))
            checkpoint()
        painter.setOpacity(opacity)
        if self.key:
            self._paint_key(painter, self.key, area)
        for die in self._plan.scene.dice:
            if (box := self.dice.get(die.project)) and touching(np.array(box), area):
                paint_die(painter, rect(box), die.value)

    def _paint_sprites(self, painter: QPainter, labels: list[Label], opacity: float) -> list[Label]:
        """Paints names from pictures that are aligned to whole pixels. Returns those too large for that."""
        view = painter.deviceTransform()
        scale, too_large = view.m11(), []
        with saved(painter):
            painter.setWorldTransform(view.inverted()[0], combine=True)
            for label in labels:
                if label.size * scale > LARGEST_SPRITE:
                    too_large.append(label)
                    continue
                picture = self._sprite(label, label.size * scale)
                x, y = label.pose.at.real * scale + view.dx(), label.pose.at.imag * scale + view.dy()
                painter.setOpacity(opacity * label.style.opacity)
                painter.drawImage(QPointF(round(x), round(y)) + picture.corner, picture.image)
                checkpoint()
        return too_large

    def _sprite(self, label: Label, pixels: float) -> Sprite:
        """A name's picture at `pixels` to the em. Only those of a screen's size are cached."""
        ink, halo, (_, turn, bend) = self._ink(label), self._halo(label), label.pose
        shape = label.setting, round(pixels, 2), turn, bend * label.size
        key = shape, ink.rgb(), halo.colour.rgba(), halo.haze, halo.unbroken
        picture = self._sprites.get(key) or self._earlier_sprites.get(key) or sprite(label, pixels, ink, halo)
        if pixels <= LARGEST_KEPT_SPRITE and len(self._sprites) < MOST_SPRITES:
            self._sprites[key] = picture
        return picture

    def _paint_leader(self, painter: QPainter, label: Label, start: complex, end: complex) -> None:
        line = QLineF(start.real, start.imag, end.real, end.imag)
        halo = self._style.paint("leader_halo")
        for colour, width in (
            (translucent_colour(halo, self._style.palette), 2 * halo.weight),
            (self._ink(label), 0.055),
        ):
            painter.setPen(QPen(colour, width * label.size, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(line)
        painter.setBrush(self._ink(label))
        painter.drawEllipse(line.p2(), 0.09 * label.size, 0.09 * label.size)

    def _paint_key(self, painter: QPainter, key: NameKey, area: Box) -> None:
        panel, ink = (solid_colour(self._style.paint(role), self._style.palette) for role in ("panel", "panel_ink"))
        opacity = painter.opacity()
        painter.setBrush(panel)
        for marker in key.markers:
            if touching(np.array(_extent(marker)), area):
                size = marker.size
                spare = max(0.2 * size, (1.2 * size - marker.box.width) / 2)
                painter.setPen(QPen(ink, 0.04 * size))
                roundel = rect(marker.box).adjusted(-spare, -0.14 * size, spare, 0.04 * size)
                painter.drawRoundedRect(roundel, 0.6 * size, 0.6 * size)
                paint_letters(painter, marker, ink)
                checkpoint()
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
            checkpoint()
        painter.setOpacity(opacity)

    def _halo(self, label: Label) -> Halo:
        busy = int(label.sheltered) if label.afloat else self._among_roofs.get(label.mark, int(label.sheltered))
        paint = self._style.paint("halo_on_busy_ground" if busy else "halo")
        halo = QColor(self._water_halo if label.afloat else solid_colour(paint, self._style.palette))
        halo.setAlphaF(paint.opacity)
        haze = self._style.paint("haze").layers[busy].opacity
        dense = busy == 2 or label.inked > _DENSE_INK
        # Over open colour an unbroken haze would be a plate, but bare paper cannot show one.
        unbroken = bool(busy) and (haze == 1 or (dense and not label.afloat))
        return Halo(halo, haze, unbroken)

    def _ink(self, label: Label) -> QColor:
        """The colour of a name's letters."""
        # Among the stars, a name may lie on a nebula of its own colour.
        busy = label.sheltered or label.afloat or label.mark in self._among_roofs or self._style.kind == "stars"
        plain = QColor(self._style.palette.ink("ink"))
        coloured = label.style.of_realm and label.style.ink != "ink"
        role = "realm_name" if coloured else "name_on_busy_ground" if busy else "name"
        ink = self._blended(plain, role, label.style.ink)
        return _mixed(ink, self._halo(label).colour, _GHOST_FADE) if label.style.receded else ink

    def _blended(self, base: QColor, role: str, ink: Ink = "ink") -> QColor:
        """The solid colour that a role makes over `base`, at the role's opacity."""
        paint = self._style.paint(role, ink)
        return _mixed(solid_colour(paint, self._style.palette), base, 1 - paint.opacity)


def lay_out_names(
    scene: Scene,
    scale: float,
    *,
    names: bool = True,
    every: bool = False,
    area: Box | None = None,
    least_pixels: float = 15,
    previous: Lettering | None = None,
) -> Lettering:
    """Places the dice, and the names unless `names` is false, for a view of `scale` pixels to the map unit.

    On screen no name is under `least_pixels`, and the lesser ones give way. With `every`, all the names of Marks
    in `area` (the sheet by default) appear inside it, sized to it whatever the scale. Given the `previous`
    Lettering, names stay where they were if they can, and much of the work is saved.
    """
    scale = max(scale, 1e-6)
    before = previous._plan if previous else None
    if every:
        plan = layout.for_picture(scene, set_name, area or scene.sheet, names=names, previous=before)
    else:
        plan = layout.for_screen(scene, set_name, scale, least_pixels, names=names, previous=before)
    return Lettering(plan, previous)


def _among_roofs(labels: list[Label], scene: Scene) -> dict[int, int]:
    """By Mark, 2 if most of its name lies among a city's houses, and 1 if some of it does."""
    if scene.kind != "city" or not labels:
        return {}
    along = [curve(*label.pose, label.setting.width * label.size * np.linspace(-0.45, 0.45, 7))[0] for label in labels]
    built = ground_of(scene).is_built_up(np.array(along)).sum(axis=1).tolist()
    return {label.mark: 2 if count > 3 else 1 for label, count in zip(labels, built, strict=True) if count}


def _extent(label: Label) -> Box:
    """The box that holds a name with its halo and its leader."""
    return label.box_with_leader.grown(1.5 * HAZE * label.size)


def _mixed(colour: QColor, other: QColor, share: float) -> QColor:
    """The colour a `share` of the way from `colour` to `other`."""
    return QColor(
        round(colour.red() + (other.red() - colour.red()) * share),
        round(colour.green() + (other.green() - colour.green()) * share),
        round(colour.blue() + (other.blue() - colour.blue()) * share),
    )
