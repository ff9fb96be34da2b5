"""The current tool, pen and ink. The rail chooses them and the canvas uses them."""

from typing import Literal

from PySide6.QtCore import QObject, Signal

from indelible.drawing.catalogue import KINDS, pen_info
from indelible.world.marks import Kind, Mark
from indelible.world.stroke import Ink, Pen

Tool = Literal["pen", "terrain", "wash", "stamp", "hand", "pointer"]

TOOLS: tuple[Tool, ...] = ("pen", "terrain", "wash", "stamp", "hand", "pointer")
INKED: tuple[Tool, ...] = ("pen", "terrain", "wash", "stamp")
WIDTHS = {"Fine": 3.5, "Medium": 6.0, "Bold": 11.0}


class Tools(QObject):
    """The present choices. Change them through the methods, which emit `changed`."""

    changed = Signal()
    # A pen, stamp or drawing was chosen, and not just its tool. It follows `changed`.
    picked = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.tool: Tool = "pen"
        self.kind: Kind = "world"
        # The terrain tool's pen.
        self.pen: Pen = KINDS[self.kind].pens[0]
        self.dotted = False
        self.width = WIDTHS["Medium"]
        self.stamp = "hut"
        # The Marks whose drawing the stamp tool repeats, in place of `stamp`.
        self.drawing: tuple[Mark, ...] = ()
        # A stamp has been chosen or asked for, and not yet placed.
        self.stamp_due = False
        self.click_to_draw = False
        # The type and id of each pen, stamp and drawing that has been chosen, latest first.
        self.recent: list[tuple[str, str]] = []
        # Each tool keeps its own ink, so that drawing a river does not turn the next hut blue.
        self._inks: dict[Tool, Ink] = {"pen": "ink", "wash": "sea", "stamp": "ink"}
        self._take_pen(self.pen)

    @property
    def ink(self) -> Ink:
        return self.ink_of(self.tool)

    def ink_of(self, tool: Tool) -> Ink:
        return self._inks.get(tool, self._inks["pen"])

    @property
    def draws(self) -> bool:
        return self.tool in INKED

    @property
    def line_pen(self) -> Pen:
        """The pen that a drag would draw with."""
        if self.tool == "terrain":
            return self.pen
        return "wash" if self.tool == "wash" else "dotted" if self.dotted else "pen"

    def choose(self, tool: Tool) -> None:
        self.tool, self.stamp_due = tool, tool == "stamp"
        self.changed.emit()

    def choose_pen(self, pen: Pen) -> None:
        self._remember("pen", pen)
        if pen in ("pen", "dotted"):
            self.dotted = pen == "dotted"
            self.choose("pen")
        elif pen == "wash":
            self.choose("wash")
        else:
            self._take_pen(pen)
            self.choose("terrain")
        self.picked.emit()

    def choose_stamp(self, stamp: str) -> None:
        self._remember("stamp", stamp)
        self.stamp, self.drawing = stamp, ()
        self.choose("stamp")
        self.picked.emit()

    def choose_drawing(self, marks: tuple[Mark, ...]) -> None:
        self._remember("drawing", str(marks[0].id))
        self.drawing = marks
        self.choose("stamp")
        self.picked.emit()

    def drop_drawing(self) -> None:
        self.drawing = ()
        self.choose("pen" if self.tool == "stamp" else self.tool)

    def choose_ink(self, ink: Ink) -> None:
        """Chooses an ink, and changes from the hand or the pointer to a tool that draws."""
        tool = self.tool if self.draws else "pen"
        self._inks[tool] = ink
        self.choose(tool)

    def choose_width(self, width: float) -> None:
        self.width = width
        self.changed.emit()

    def set_click_to_draw(self, on: bool) -> None:
        self.click_to_draw = on
        self.changed.emit()

    def set_kind(self, kind: Kind) -> None:
        if kind != self.kind:
            self.kind = kind
            if self.pen not in KINDS[kind].pens:
                self._take_pen(KINDS[kind].pens[0])
            self.changed.emit()

    def _take_pen(self, pen: Pen) -> None:
        self.pen, self._inks["terrain"] = pen, pen_info(pen, self.kind).ink

    def _remember(self, type: str, id: str) -> None:
        latest = type, id
        self.recent = [latest, *(earlier for earlier in self.recent if earlier != latest)]
