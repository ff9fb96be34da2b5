"""What stands round the map on a poster: its cartouche above, its frame, and its legend below."""

from dataclasses import dataclass
from math import ceil

from PySide6.QtGui import QPainter

from indelible.book.wording import byline, printable
from indelible.export.layout.cartouche import Cartouche
from indelible.export.layout.frame import paint_frame
from indelible.export.layout.legend import Legend
from indelible.export.options import Options
from indelible.games.core.cast import cast_of
from indelible.games.core.table import AnyTable
from indelible.worker import checkpoint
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
    cartouche: Cartouche | None
    # Where the cartouche starts.
    top: float
    legend: Legend | None

    @classmethod
    def planned(
        cls, table: AnyTable, scene: Scene, area: Box, options: Options, width: int, height: int | None
    ) -> "Margins":
        """Without a `height`, the picture is as high as it needs to be."""
        unit = width / 100
        edge, gap, frame = EDGE * unit, GAP * unit, FRAME * unit * options.frame
        measure = width - 2 * edge
        cartouche = None
        if options.title:
            cartouche = Cartouche.of(
                printable(table.title), printable(byline(table, options.view.turn)), scene.kind, unit
            )
        # It covers the head of the frame, and none of the map.
        above = cartouche.height + (-0.7 * frame if frame else gap) if cartouche else 0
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
        return cls(scene, area, unit, height, place, frame, cartouche, top, legend)

    def paint(self, painter: QPainter, top: float, bottom: float) -> None:
        """What lies between two heights."""
        if self.frame:
            checkpoint()
            paint_frame(painter, self.place, self.area, self.scene, self.frame, self.scene.palette)
            checkpoint()
        if self.cartouche and top < self.place.top:
            self.cartouche.paint(painter, 50 * self.unit, self.top, self.scene)
        if self.legend:
            corner = complex(EDGE * self.unit, self.place.bottom + self.frame + GAP * self.unit)
            self.legend.paint(painter, corner, top, bottom)
