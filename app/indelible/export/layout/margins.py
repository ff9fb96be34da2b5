"""What stands round the map on a poster: its title above, its frame, and its legend below."""

from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from indelible.export.layout.frame import STYLES, paint_flourish, paint_frame
from indelible.export.layout.legend import Legend
from indelible.export.layout.paragraph import Paragraph
from indelible.export.layout.wording import byline, printable
from indelible.export.options import Options
from indelible.games.core.cast import cast_of
from indelible.games.core.table import AnyTable
from indelible.worker import checkpoint
from indelible.world.palette import ink_colour
from indelible.world.scene import Scene
from indelible.world.stroke import Box

# In hundredths of the picture's width.
EDGE, FRAME, GAP = 2.6, 1.7, 1.5
# The most of a sheet of paper's height that a legend may take.
LEGEND_SHARE = 0.3


@dataclass
class Margins:
    scene: Scene
    area: Box
    unit: float
    height: int
    # Where the map goes.
    place: Box
    frame: float
    # The title and the line beneath it, and where they start.
    heading: tuple[Paragraph, ...]
    heading_top: float
    legend: Legend | None

    @classmethod
    def planned(
        cls, table: AnyTable, scene: Scene, area: Box, options: Options, width: int, height: int | None
    ) -> "Margins":
        """Without a `height`, the picture is as high as it needs to be."""
        unit = width / 100
        edge, gap, frame = EDGE * unit, GAP * unit, FRAME * unit * options.frame
        measure = width - 2 * edge
        heading: tuple[Paragraph, ...] = ()
        if options.title:
            style, by = STYLES[scene.kind], printable(byline(table, options.view.turn))
            heading = (
                style.title(printable(table.title), 4.2 * unit, measure),
                Paragraph.fitted(
                    by, 1.3 * unit, measure, italic=style.face == "serif", align="centre", face=style.face
                ),
            )
        above = sum(line.height for line in heading) + gap * options.title
        room = LEGEND_SHARE * height if height else 0.6 * measure
        legend = None
        if options.legend:
            # People have no turn, so a map of an earlier one would name them too soon.
            now = options.view.turn is None or options.view.turn >= table.turn
            people = cast_of(table, afterword=options.viewpoint(table).turn is None)
            cast = [figure for figure in people if now and not figure.veiled]
            legend = Legend.laid_out(scene, cast, area, measure, room, options.frame)
        below = legend.height + gap if legend else 0
        around = above + below + 2 * frame
        scale = (measure - 2 * frame) / area.width
        if height:
            scale = min(scale, (height - 2 * edge - around) / area.height)
        height = height or ceil(area.height * scale + around + 2 * edge)
        top = (height - area.height * scale - around) / 2
        left, map_top = round((width - area.width * scale) / 2), round(top + above + frame)
        place = Box(left, map_top, left + area.width * scale, map_top + area.height * scale)
        return cls(scene, area, unit, height, place, frame, heading, top - 0.5 * unit, legend)

    def paint(self, painter: QPainter, top: float, bottom: float) -> None:
        """What lies between two heights."""
        ink, soft = (QColor(ink_colour(name, self.scene.paper)) for name in ("ink", STYLES[self.scene.kind].accent))
        unit = self.unit
        if self.heading and top < self.place.top:
            title, line = self.heading
            title.paint(painter, EDGE * unit, self.heading_top, ink)
            checkpoint()
            y = self.heading_top + title.height
            line.paint(painter, EDGE * unit, y, soft)
            if (reach := min(12 * unit, (line.measure - line.width) / 4 - unit)) > 3 * unit:
                for side in (-1, 1):
                    x = 50 * unit + side * (line.width / 2 + reach + 1.5 * unit)
                    paint_flourish(
                        painter, QPointF(x, y + 0.55 * line.height), reach, 0.26 * unit, soft, self.scene.kind
                    )
        if self.frame:
            checkpoint()
            paint_frame(painter, self.place, self.area, self.scene, self.frame, self.scene.paper)
            checkpoint()
        if self.legend:
            corner = complex(EDGE * unit, self.place.bottom + self.frame + GAP * unit)
            self.legend.paint(painter, corner, top, bottom)
