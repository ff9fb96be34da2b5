"""A poster's numbered list of names, and the same numbers on its map."""

from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.drawing.labels.label import Boxes, Label, boxes_at, clashes, touching
from indelible.export.layout.footprint import Footprint
from indelible.export.layout.grid import Grid
from indelible.export.layout.paragraph import Paragraph
from indelible.export.progress import Work
from indelible.render.names import Lettering
from indelible.world.marks import Mark
from indelible.world.palette import PAPERS, ink_colour
from indelible.world.scene import Scene
from indelible.world.stroke import Box

# In ems: a column, the room for a number before a name and for a grid reference after it, and between entries.
COLUMN, NUMBER, REFERENCE, LEADING = 16.0, 2.1, 3.0, 0.12
FEWEST_COLUMNS = 6
# Places to try for a number, nearest first, in widths of its roundel.
_SPIRAL = 0.45 * np.sqrt(np.arange(400)) * np.exp(2.4j * np.arange(400))


class LegendEntry(NamedTuple):
    mark: Mark
    heart: complex
    # Where its number goes when no name shows: beneath a small drawing, and on a large one.
    foot: complex
    name: Paragraph
    corner: complex


class Legend:
    def __init__(self, scene: Scene, entries: list[LegendEntry], grid: Grid | None, things: list[Box]) -> None:
        """`things` are the drawings small enough for a number to spoil."""
        self._scene, self._entries, self._grid, self._things = scene, entries, grid, things
        self.height = max(entry.corner.imag + entry.name.height for entry in entries)
        # Where each number stands on the picture, and what it points to if that is some way off.
        self.pins: list[tuple[complex, complex | None]] = []
        self._roundel = 0j

    @classmethod
    def drawn_up(cls, scene: Scene, area: Box, measure: float, room: float, references: bool) -> Work["Legend | None"]:
        """The names in `area`, oldest first, in as many columns as it takes to fit the room."""
        named, things = [], []
        for number, mark in enumerate(sorted(scene.marks, key=lambda mark: mark.id)):
            if mark.name and mark.drawn and (heart := (footprint := Footprint.of(mark)).heart(area)) is not None:
                foot = complex(heart.real, min(footprint.box.bottom, area.bottom)) if footprint.small else heart
                named.append((mark, heart, foot))
                stamps = [Box(at.real, at.imag, at.real, at.imag).grown(radius) for at, radius in footprint.discs]
                things += [footprint.box] if footprint.small else stamps
            yield 0.5 * number / len(scene.marks)
        if not named:
            return None
        ems = []
        for mark, _, _ in named:
            ems.append(Paragraph(mark.name, 1, COLUMN - NUMBER - REFERENCE).height + LEADING)
            yield 0.6
        columns = FEWEST_COLUMNS
        while (sum(ems) / columns + max(ems)) * measure / columns / COLUMN > room:
            columns += 1
        size, length = measure / columns / COLUMN, ceil(sum(ems) / columns / min(ems) - 1e-6) * min(ems)
        entries, x, y = [], 0.0, 0.0
        for (mark, heart, foot), height in zip(named, ems, strict=True):
            if y >= length - 1e-6:
                x, y = x + COLUMN, 0
            name = Paragraph(mark.name, size, (COLUMN - NUMBER - REFERENCE) * size, italic=mark.id in scene.changed)
            entries.append(LegendEntry(mark, heart, foot, name, complex(x, y) * size))
            y += height
            yield 0.9
        indent = (measure - (x + COLUMN - 1) * size) / 2
        entries = [entry._replace(corner=entry.corner + indent) for entry in entries]
        return cls(scene, entries, Grid.over(scene.sheet) if references else None, things)

    def pin(self, lettering: Lettering, area: Box, place: Box) -> Work[None]:
        """Stands each number by its name, or on its drawing when no name shows, and clear of the rest."""
        scale, count = place.width / area.width, len(self._entries)
        side = min(max(place.width, place.height) / 80, sqrt(place.width * place.height / count / 8))
        half = complex(max(1, 0.2 + 0.36 * len(str(count))), 1) * side / 2
        self._roundel = half

        def on_picture(x: float, y: float) -> complex:
            return complex(place.left + (x - area.left) * scale, place.top + (y - area.top) * scale)

        def boxes_on_picture(boxes: list[Box]) -> Boxes:
            ends = [(on_picture(*box[:2]), on_picture(*box[2:])) for box in boxes]
            return np.array([(a.real, a.imag, b.real, b.imag) for a, b in ends]).reshape(-1, 4).T

        labels = {label.mark: label for label in lettering.labels}
        level = [label.box for label in labels.values() if not label.pose.turn] + list(lettering.dice.values())
        taken, things = boxes_on_picture(level), boxes_on_picture(self._things)
        for number, entry in enumerate(self._entries):
            wanted = on_picture(entry.foot.real, entry.foot.imag) + 0.6j * half.imag
            if label := labels.get(entry.mark.id):
                middle = on_picture(label.pose.at.real, label.pose.at.imag)
                wanted = _by_its_name(middle, label, scale, half, place, things)
            tries = wanted + _SPIRAL * side
            x = tries.real.clip(place.left + half.real, place.right - half.real)
            tries = x + 1j * tries.imag.clip(place.top + half.imag, place.bottom - half.imag)
            boxes = boxes_at(tries, half.real, half.imag)
            best = int(clashes(boxes, taken).argmin())
            taken = np.concatenate([taken, boxes[:, best : best + 1]], axis=1)
            self.pins.append((complex(tries[best]), wanted if abs(tries[best] - wanted) > 1.5 * side else None))
            yield number / count

    def paint(self, painter: QPainter, corner: complex, top: float, bottom: float) -> Iterator[None]:
        paper = self._scene.paper
        ink, red, soft = (QColor(ink_colour(name, paper)) for name in ("ink", "rust", "earth"))
        half = self._roundel
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(red, half.imag / 9))
        painter.setBrush(red)
        for at, target in self.pins:
            if target is not None:
                painter.drawLine(QPointF(at.real, at.imag), QPointF(target.real, target.imag))
        for number, (entry, (at, _)) in enumerate(zip(self._entries, self.pins, strict=True), 1):
            if top - 2 * half.imag < at.imag < bottom + 2 * half.imag:
                roundel = QRectF(at.real - half.real, at.imag - half.imag, 2 * half.real, 2 * half.imag)
                painter.drawRoundedRect(roundel, half.imag, half.imag)
                figures = Paragraph(str(number), 1.35 * half.imag, 4 * half.real, align="centre")
                figures.paint(painter, at.real - 2 * half.real, at.imag - 0.52 * figures.height, QColor(PAPERS[paper]))
            x, y, size = (corner + entry.corner).real, (corner + entry.corner).imag, entry.name.size
            if top - entry.name.height - size < y < bottom + size:
                Paragraph(str(number), size, (NUMBER + 0.5) * size, align="right").paint(painter, x - size, y, red)
                entry.name.paint(painter, x + NUMBER * size, y, ink)
                if self._grid:
                    reference = Paragraph(self._grid.reference(entry.heart), 0.8 * size)
                    reference.paint(painter, x + (NUMBER + 0.5) * size + entry.name.width, y + 0.19 * size, soft)
            yield


def _by_its_name(middle: complex, label: Label, scale: float, half: complex, place: Box, things: Boxes) -> complex:
    """Before the name, or else after it or above it: the first that is on the map and on no small drawing."""
    way, size = np.array([-1, 1]), label.size * scale
    along = way * np.exp(1j * (label.pose.turn + way * label.pose.bend * label.setting.width * label.size / 4))
    above = -1j * np.exp(1j * label.pose.turn) * (label.setting.height * size / 2 + 1.15 * half.imag)
    at = middle + np.append(along * (label.setting.width * size / 2 + 1.15 * half.real), above)
    on_the_map = touching(boxes_at(at, 0, 0), place.grown(-half.real))
    return complex(at[(clashes(boxes_at(at, half.real / 2, half.imag / 2), things) | ~on_the_map).argmin()])
