"""A poster's numbered list of places, and the same numbers on its map."""

from itertools import zip_longest
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.book.wording import printable
from indelible.drawing.footprint import Footprint
from indelible.drawing.grid import Grid
from indelible.drawing.ground.ground import ground_of
from indelible.drawing.labels.label import Boxes, Label, boxes_at, clashes, touching
from indelible.export.layout.frame import STYLES
from indelible.export.layout.paragraph import Paragraph, Typeface
from indelible.games.core.table import Figure
from indelible.render.names import Lettering
from indelible.worker import checkpoint
from indelible.world.scene import Scene
from indelible.world.stroke import Box
from indelible.world.words import listed

# In ems: a column, the room for a number before a name and for a grid reference after it, and between entries.
COLUMN, NUMBER, REFERENCE, GAP = 16.0, 2.1, 3.0, 0.12
FEWEST_COLUMNS = 6
# Places to try for a number, nearest first, in widths of its roundel.
_SPIRAL = 0.45 * np.sqrt(np.arange(400)) * np.exp(2.4j * np.arange(400))


class LegendPlace(NamedTuple):
    id: int
    heart: complex
    # Where its number goes when no name shows: beneath a small drawing, and on a large one.
    foot: complex


class LegendLine(NamedTuple):
    name: str
    # In paler ink: former names, what became of it, or what kind of figure it is.
    after: str = ""
    italic: bool = False

    def set(self, size: float, face: Typeface) -> Paragraph:
        measure = (COLUMN - NUMBER - REFERENCE) * size
        return Paragraph(printable(self.name + self.after), size, measure, italic=self.italic, face=face)


class LegendEntry(NamedTuple):
    name: Paragraph
    corner: complex


class Legend:
    def __init__(
        self, scene: Scene, places: list[LegendPlace], entries: list[LegendEntry], grid: Grid | None, things: list[Box]
    ) -> None:
        """The first `entries` are the `places`. `things` are the drawings small enough for a number to spoil."""
        self._scene, self._places, self._entries, self._grid, self._things = scene, places, entries, grid, things
        self.height = max(entry.corner.imag + entry.name.height for entry in entries)
        # Where each number stands on the picture, and what it points to if that is some way off.
        self.pins: list[tuple[complex, complex | None]] = []
        self._roundel = 0j

    @classmethod
    def laid_out(
        cls, scene: Scene, cast: list[Figure], area: Box, measure: float, room: float, references: bool
    ) -> "Legend | None":
        """The places in `area`, oldest first, and then the cast, in as many columns as it takes to fit the room."""
        places, lines, things, ground = [], [], [], ground_of(scene)
        for place in scene.places:
            shows = scene.ghosts or place.state != "ghost"
            footprint = Footprint.of(*place.present) if place.name and place.present and shows else None
            if footprint and (heart := footprint.heart(area)) is not None:
                foot = complex(heart.real, min(footprint.box.bottom, area.bottom)) if footprint.small else heart
                places.append(LegendPlace(place.id, heart, foot))
                state = ground.harms.condition_of(place)
                after = f", {state}" * (state != "standing")
                after += f" (once {listed(list(place.former_names))})" * bool(place.former_names)
                lines.append(LegendLine(place.name, after))
                stamps = [Box(at.real, at.imag, at.real, at.imag).grown(radius) for at, radius in footprint.discs]
                things += [footprint.box] if footprint.small else stamps
            checkpoint()
        lines += [LegendLine(figure.name, f", {figure.kind}", italic=True) for figure in cast]
        if not lines:
            return None
        ems, face = [], STYLES[scene.kind].face
        for line in lines:
            ems.append(line.set(1, face).height + GAP)
            checkpoint()
        columns = FEWEST_COLUMNS
        while (sum(ems) / columns + max(ems)) * measure / columns / COLUMN > room:
            columns += 1
        size, length = measure / columns / COLUMN, ceil(sum(ems) / columns / min(ems) - 1e-6) * min(ems)
        entries, x, y, ink = [], 0.0, 0.0, QColor(scene.palette.ink("ink"))
        for line, height in zip(lines, ems, strict=True):
            if y >= length - 1e-6:
                x, y = x + COLUMN, 0
            entries.append(LegendEntry(line.set(size, face).lead_with(line.name, ink), complex(x, y) * size))
            y += height
            checkpoint()
        indent = (measure - (x + COLUMN - 1) * size) / 2
        entries = [entry._replace(corner=entry.corner + indent) for entry in entries]
        return cls(scene, places, entries, Grid.over(scene.sheet) if references else None, things)

    def pin(self, lettering: Lettering, area: Box, place: Box) -> None:
        """Stands each number by its name, or on its drawing when no name shows, and clear of the rest."""
        scale, count = place.width / area.width, max(len(self._places), 1)
        side = min(max(place.width, place.height) / 80, sqrt(place.width * place.height / count / 8))
        half = complex(max(1, 0.2 + 0.36 * len(str(count))), 1) * side / 2
        self._roundel = half

        def on_picture(x: float, y: float) -> complex:
            return complex(place.left + (x - area.left) * scale, place.top + (y - area.top) * scale)

        def boxes_on_picture(boxes: list[Box]) -> Boxes:
            ends = [(on_picture(*box[:2]), on_picture(*box[2:])) for box in boxes]
            return np.array([(a.real, a.imag, b.real, b.imag) for a, b in ends]).reshape(-1, 4).T

        labels = {self._scene.places.of(label.mark).id: label for label in lettering.labels}
        level = [label.box for label in labels.values() if not label.pose.turn] + list(lettering.dice.values())
        taken, things = boxes_on_picture(level), boxes_on_picture(self._things)
        for entry in self._places:
            wanted = on_picture(entry.foot.real, entry.foot.imag) + 0.6j * half.imag
            if label := labels.get(entry.id):
                middle = on_picture(label.pose.at.real, label.pose.at.imag)
                wanted = _by_its_name(middle, label, scale, half, place, things)
            tries = wanted + _SPIRAL * side
            x = tries.real.clip(place.left + half.real, place.right - half.real)
            tries = x + 1j * tries.imag.clip(place.top + half.imag, place.bottom - half.imag)
            boxes = boxes_at(tries, half.real, half.imag)
            best = int(clashes(boxes, taken).argmin())
            taken = np.concatenate([taken, boxes[:, best : best + 1]], axis=1)
            self.pins.append((complex(tries[best]), wanted if abs(tries[best] - wanted) > 1.5 * side else None))
            checkpoint()

    def paint(self, painter: QPainter, corner: complex, top: float, bottom: float) -> None:
        palette = self._scene.palette
        red, soft = (QColor(palette.ink(name)) for name in ("rust", "earth"))
        half = self._roundel
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(red, half.imag / 9))
        painter.setBrush(red)
        for at, target in self.pins:
            if target is not None:
                painter.drawLine(QPointF(at.real, at.imag), QPointF(target.real, target.imag))
        face = STYLES[self._scene.kind].face
        for number, (at, _) in enumerate(self.pins, 1):
            if top - 2 * half.imag < at.imag < bottom + 2 * half.imag:
                roundel = QRectF(at.real - half.real, at.imag - half.imag, 2 * half.real, 2 * half.imag)
                painter.drawRoundedRect(roundel, half.imag, half.imag)
                figures = Paragraph(str(number), 1.35 * half.imag, 4 * half.real, align="centre", face=face)
                figures.paint(
                    painter, at.real - 2 * half.real, at.imag - 0.52 * figures.height, QColor(palette.background)
                )
            checkpoint()
        for number, (entry, place) in enumerate(zip_longest(self._entries, self._places), 1):
            x, y, size = (corner + entry.corner).real, (corner + entry.corner).imag, entry.name.size
            if top - entry.name.height - size < y < bottom + size:
                numeral = Paragraph(
                    str(number) if place else "·", size, (NUMBER + 0.5) * size, align="right", face=face
                )
                numeral.paint(painter, x - size, y, red)
                entry.name.paint(painter, x + NUMBER * size, y, soft)
                if self._grid and place:
                    reference = Paragraph(self._grid.reference(place.heart), 0.8 * size, face=face)
                    last = y + entry.name.height - entry.name.leading
                    reference.paint(
                        painter, x + (NUMBER + 0.5) * size + entry.name.last_width, last + 0.19 * size, soft
                    )
            checkpoint()


def _by_its_name(middle: complex, label: Label, scale: float, half: complex, place: Box, things: Boxes) -> complex:
    """Before the name, or else after it or above it: the first that is on the map and on no small drawing."""
    way, size = np.array([-1, 1]), label.size * scale
    along = way * np.exp(1j * (label.pose.turn + way * label.pose.bend * label.setting.width * label.size / 4))
    above = -1j * np.exp(1j * label.pose.turn) * (label.setting.height * size / 2 + 1.15 * half.imag)
    at = middle + np.append(along * (label.setting.width * size / 2 + 1.15 * half.real), above)
    on_the_map = touching(boxes_at(at, 0, 0), place.grown(-half.real))
    return complex(at[(clashes(boxes_at(at, half.real / 2, half.imag / 2), things) | ~on_the_map).argmin()])
