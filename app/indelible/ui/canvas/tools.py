"""What the hand is holding. The rail chooses it and the canvas uses it."""

from typing import Literal

from PySide6.QtCore import QObject, Signal

from indelible.world.stroke import Ink, Pen

Tool = Literal["pen", "terrain", "wash", "stamp", "hand", "pointer"]

TOOLS: tuple[Tool, ...] = ("pen", "terrain", "wash", "stamp", "hand", "pointer")
INKED: tuple[Tool, ...] = ("pen", "terrain", "wash", "stamp")
WIDTHS = {"Fine": 3.5, "Medium": 6.0, "Bold": 11.0}
NATURAL_INKS: dict[Pen, Ink] = {
    "ridge": "ink",
    "forest": "moss",
    "coast": "ink",
    "river": "sea",
    "road": "earth",
    "border": "rust",
    "wall": "ink",
}


class Tools(QObject):
    """Read the attributes freely; change them through the methods, which emit `changed`."""

    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.tool: Tool = "pen"
        # The terrain tool's pen.
        self.pen: Pen = "ridge"
        self.width = WIDTHS["Medium"]
        self.stamp = "hut"
        self.click_to_draw = False
        # Each tool keeps its own ink, so that drawing a river does not turn the next hut blue.
        self._inks: dict[Tool, Ink] = {"pen": "ink", "terrain": NATURAL_INKS[self.pen], "wash": "sea", "stamp": "ink"}

    @property
    def ink(self) -> Ink:
        return self._inks.get(self.tool, self._inks["pen"])

    @property
    def draws(self) -> bool:
        return self.tool in INKED

    def choose(self, tool: Tool) -> None:
        self.tool = tool
        self.changed.emit()

    def choose_pen(self, pen: Pen) -> None:
        self.pen, self._inks["terrain"] = pen, NATURAL_INKS[pen]
        self.choose("terrain")

    def choose_stamp(self, stamp: str) -> None:
        self.stamp = stamp
        self.choose("stamp")

    def choose_ink(self, ink: Ink) -> None:
        """Reaching for an ink with the hand or the pointer means wanting to draw."""
        tool = self.tool if self.draws else "pen"
        self._inks[tool] = ink
        self.choose(tool)

    def choose_width(self, width: float) -> None:
        self.width = width
        self.changed.emit()

    def set_click_to_draw(self, on: bool) -> None:
        self.click_to_draw = on
        self.changed.emit()
