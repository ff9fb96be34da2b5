"""What can be asked of an export. Each format uses the options that mean something to it."""

from msgspec import Struct
from msgspec.structs import replace

from indelible.games.core.table import AnyTable
from indelible.games.viewpoint import Viewpoint
from indelible.world.stroke import Box

DPI = 300
MIN_WIDTH, USUAL_WIDTH, MAX_SIDE = 16, 3_840, 16_384
# The tallest sheet, at the greatest width, with room for a legend.
MAX_HEIGHT = 80_000
# The short and the long side, in millimetres.
PAPER_SIZES = {
    "A4": (210.0, 297.0),
    "A3": (297.0, 420.0),
    "A2": (420.0, 594.0),
    "A1": (594.0, 841.0),
    "A0": (841.0, 1189.0),
    "Letter": (215.9, 279.4),
    "Tabloid": (279.4, 431.8),
}


class Options(Struct, frozen=True):
    # Of the whole picture, in pixels. None is the format's own choice.
    width: int | None = None
    names: bool = True
    view: Viewpoint = Viewpoint()
    # The part of the map to show. None is all of it.
    area: Box | None = None
    # One of PAPER_SIZES, in place of a width.
    paper_size: str | None = None
    transparent: bool = False
    title: bool = False
    frame: bool = False
    legend: bool = False
    # False leaves out what was drawn and written after the game ended.
    afterword: bool = True

    def viewpoint(self, table: AnyTable) -> Viewpoint:
        return replace(self.view, turn=table.turn) if self.view.turn is None and not self.afterword else self.view

    def book_view(self, table: AnyTable) -> Viewpoint:
        """The viewpoint of a document's words and maps. Only the afterword, the style and the ghosts count."""
        return self.for_whole_map().viewpoint(table)

    def for_whole_map(self) -> "Options":
        """Those that apply to the map of a document, which shows every layer and has a frame."""
        view = Viewpoint(full_ink=self.view.full_ink, style=self.view.style, ghosts=self.view.ghosts)
        return Options(self.width, self.names, view, frame=True, afterword=self.afterword)
