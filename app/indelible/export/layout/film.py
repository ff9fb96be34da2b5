"""The frames of the map drawing itself, turn by turn, over a caption."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from indelible.book.moods import MOODS
from indelible.book.wording import drawn_by, printable
from indelible.drawing.geometry.lines import around
from indelible.drawing.ground.ground import ground_of
from indelible.export.layout.map_layout import MapLayout, area_of
from indelible.export.layout.paragraph import Paragraph
from indelible.export.options import Options
from indelible.games.catalogue import game_of
from indelible.games.chronicle import project_sites, stories, what_changed
from indelible.games.core.table import AFTERWORD, BEGINNING, AnyTable
from indelible.games.viewpoint import scene_of, season_of
from indelible.render.names import Lettering, lay_out_names
from indelible.render.painter import MapPainter
from indelible.worker import report_progress
from indelible.world.marks import Mark
from indelible.world.palette import Palette
from indelible.world.scene import Die, Scene
from indelible.world.season import Season
from indelible.world.stroke import Box, Ink
from indelible.world.words import listed

BAND, WORDS, FAINT = "#23201d", "#f1e9da", "#bdb2a0"
# In milliseconds: a frame of ink going down, a finished turn, a turn that drew nothing, and the finished map.
DRAWING, READING, PASSING, ENDING = 60, 620, 200, 4_000
MOST_FRAMES, MOST_PARTS, OPENING_BEATS = 400, 5, 8
_MOST_PATCHES = 40


class FilmStep(NamedTuple):
    when: str
    what: str
    ink: Ink
    marks: tuple[Mark, ...]
    dice: tuple[Die, ...] = ()
    # The turn of the present game, or None for what is before or after its turns.
    turn: int | None = None
    unfinished: frozenset[int] = frozenset()


class FilmFrame(NamedTuple):
    image: QImage
    milliseconds: int


class Film:
    def __init__(self, table: AnyTable, options: Options, width: int) -> None:
        scene = scene_of(table, options.viewpoint(table))
        self._table, self._names, self._view = table, options.names, options.view
        self.map_layout = MapLayout.bare(scene, width, area_of(scene, options))
        self._band = max(round(0.045 * width), 2)
        self._steps = _film_steps(table, scene, options)

    def last(self) -> QImage:
        """The finished map, exactly as a PNG would show it."""
        self.map_layout.letter(self._names)
        image = self.map_layout.image()
        ending = FilmStep(printable(self._table.title), printable(drawn_by(self._table)), "gold", ())
        return self._captioned(image, ending, len(self._steps))

    def colours(self) -> list[QImage]:
        """Small pictures of the colours that come and go: each season's, with every drawing as it was at first."""
        scene = self.map_layout.scene
        turns = (step.turn for step in self._steps if step.turn)
        seasons = {season.name: season for turn in turns if (season := season_of(self._table, self._view, turn))}
        if len(seasons) < 2 and all(scene.places.state(mark.id) == "standing" for mark in scene.marks):
            return []
        unchanged = replace(scene, marks=tuple(replace(mark, change=None) for mark in scene.marks), hidden=())
        width, area = max(self.map_layout.width // 2, 1), self.map_layout.area
        return [
            MapLayout.bare(replace(unchanged, season=season), width, area).image()
            for season in seasons.values() or [scene.season]
        ]

    def frames(self) -> Iterator[FilmFrame]:
        """Every frame but the last."""
        map_layout, scene = self.map_layout, self.map_layout.scene
        blank = replace(scene, marks=(), dice=(), unfinished=frozenset(), season=season_of(self._table, self._view, 0))
        picture = MapLayout.bare(blank, map_layout.width, map_layout.area).image()
        painted = MapPainter(blank)
        lettering: Lettering | None = None
        most = min(max(MOST_FRAMES // max(len(self._steps), 1), 1), MOST_PARTS)
        for number, step in enumerate(self._steps):
            report_progress(number / len(self._steps))
            season = season_of(self._table, self._view, step.turn) if step.turn else painted.scene.season
            if (season, step.unfinished) != (painted.scene.season, painted.scene.unfinished):
                painted = self._draw((), painted, picture, season, step)
            for count, part in enumerate(_in_parts(step.marks, most)):
                if count:
                    yield FilmFrame(self._captioned(self._joined(picture, lettering), step, number), DRAWING)
                painted = self._draw(part, painted, picture, season, step)
            sites = {mark.id for mark in painted.scene.marks}
            now = replace(painted.scene, dice=tuple(die for die in step.dice if die.mark in sites))
            least = max(0.011 * map_layout.width, 4)
            lettering = lay_out_names(now, map_layout.scale, names=self._names, least_pixels=least, previous=lettering)
            image = self._captioned(self._joined(picture, lettering), step, number + 1)
            yield FilmFrame(image, READING if step.marks else PASSING)

    def _draw(
        self, marks: Sequence[Mark], before: MapPainter, picture: QImage, season: Season | None, step: FilmStep
    ) -> MapPainter:
        """Adds Marks, or more of their strokes, and repaints what that changes."""
        shown = {mark.id: mark for mark in before.scene.marks}
        for mark in marks:
            shown[mark.id] = replace(mark, strokes=shown[mark.id].strokes + mark.strokes) if mark.id in shown else mark
        in_order = sorted(shown.values(), key=lambda mark: (mark.layer, mark.id))
        scene = replace(before.scene, marks=tuple(in_order), season=season, unfinished=step.unfinished)
        after = MapPainter(scene, before)
        area = self.map_layout.area
        with QPainter(picture) as painter, self.map_layout.on_map(painter):
            if added := after.added_on_top(before):
                after.paint_ink(painter, area, added)
            elif (changed := after.changed_areas(before)) != []:
                for patch in self._patches(changed) if changed else [area]:
                    after.paint(painter, patch)
        return after

    def _patches(self, changed: list[Box]) -> list[Box]:
        """What to repaint: each change if they are scattered, or else one box round them all."""
        boxes, whole = [self._in_pixels(box) for box in changed], self._in_pixels(around(np.array(changed)))
        covered = sum(box.width * box.height for box in boxes)
        return boxes if len(boxes) <= _MOST_PATCHES and covered < whole.width * whole.height / 4 else [whole]

    def _in_pixels(self, box: Box) -> Box:
        """A little larger, and to the edges of pixels, so that it leaves no seam."""
        area, scale = self.map_layout.area, self.map_layout.scale
        corner = np.array([area.left, area.top] * 2)
        pixels = np.round((np.array(box.grown(8)) - corner) * scale)
        return Box(*(pixels / scale + corner).tolist()).clipped(area)

    def _joined(self, picture: QImage, lettering: Lettering | None) -> QImage:
        image = picture.copy()
        with QPainter(image) as painter:
            if lettering:
                with self.map_layout.on_map(painter):
                    lettering.paint(painter, self.map_layout.area)
        return image

    def _captioned(self, picture: QImage, step: FilmStep, steps_done: int) -> QImage:
        width, top, band = picture.width(), picture.height(), self._band
        image = QImage(width, top + band, QImage.Format.Format_RGB32)
        image.fill(QColor(BAND))
        with QPainter(image) as painter:
            painter.drawImage(0, 0, picture)
            step_width = width / max(len(self._steps), 1)
            for number, past in enumerate(self._steps[:steps_done]):
                colour = QColor(Palette("night").ink(past.ink))
                painter.fillRect(QRectF(number * step_width, top, step_width + 1, ceil(band / 14)), colour)
            edge, middle = 0.4 * band, top + 0.52 * band
            when = Paragraph.fitted(step.when, 0.46 * band, 0.45 * width)
            when.paint(painter, edge, middle - when.height / 2, QColor(WORDS))
            room = width - when.width - 3 * edge
            what = Paragraph.fitted(step.what, 0.4 * band, room, italic=True, align="right")
            what.paint(painter, width - edge - room, middle - what.height / 2, QColor(FAINT))
        return image


def _film_steps(table: AnyTable, scene: Scene, options: Options) -> list[FilmStep]:
    visible, told = {mark.id: mark for mark in scene.marks}, stories(table)
    sites, harms = project_sites(told), ground_of(scene).harms

    def step_of(when: str, who: str, ink: Ink, numbers: tuple[int, ...]) -> FilmStep:
        marks = tuple(visible[number] for number in numbers if number in visible)
        changes = [what_changed(scene.places.of(m.id), m, sites, harms) for m in marks if m.change and not m.fog]
        what = changes[0] if changes else listed([mark.name for mark in marks if mark.name][:3])
        return FilmStep(printable(when), printable(": ".join(filter(None, (who, what * options.names)))), ink, marks)

    steps = []
    for era, story in enumerate(told):
        opening = story.opening_marks
        each = max(ceil(len(opening) / OPENING_BEATS), 1)
        begins = story.title if table.era else BEGINNING
        steps += [step_of(begins, "", "earth", opening[n : n + each]) for n in range(0, len(opening), each)]
        entries = story.entries[: options.view.turn] if era == table.era else story.entries
        for entry in entries:
            when, ink = f"{story.chapter_title(entry.chapter)} · {entry.when}", MOODS.get(entry.mood, "earth")
            step = step_of(when, entry.player, ink, entry.marks)
            if era == table.era:
                unfinished = game_of(table).unfinished_sites(table, entry.number)
                step = step._replace(dice=entry.dice, turn=entry.number, unfinished=unfinished)
            steps.append(step)
        later = [number for number in story.afterword_marks if number in visible]
        afterword = (step_of(AFTERWORD, "", "earth", (number,)) for number in later)
        steps += [
            step._replace(dice=scene.dice, unfinished=scene.unfinished) if era == table.era else step
            for step in afterword
        ]
    # A long history goes by several turns at a time.
    each = max(ceil(len(steps) / MOST_FRAMES), 1)
    runs = [steps[n : n + each] for n in range(0, len(steps), each)]
    return [run[-1]._replace(marks=tuple(mark for one in run for mark in one.marks)) for run in runs]


def _in_parts(marks: tuple[Mark, ...], most: int) -> list[list[Mark]]:
    """The same ink as up to `most` groups of strokes."""
    pieces = [piece for mark in marks for piece in [replace(mark, strokes=(s,)) for s in mark.strokes] or [mark]]
    each = max(ceil(len(pieces) / most), 1)
    parts = []
    for first in range(0, len(pieces), each):
        groups = [list(group) for _, group in groupby(pieces[first : first + each], lambda piece: piece.id)]
        parts.append([replace(g[0], strokes=tuple(s for piece in g for s in piece.strokes)) for g in groups])
    return parts
