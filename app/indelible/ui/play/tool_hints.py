"""A hint about the tool that has just been chosen."""

from PySide6.QtCore import QObject

from indelible.drawing.catalogue import pen_info
from indelible.ui.canvas.tools import Tools
from indelible.ui.controller import GameController


class ToolHints(QObject):
    def __init__(self, controller: GameController, tools: Tools) -> None:
        super().__init__(tools)
        self._controller, self._tools = controller, tools
        self._said = ""
        tools.changed.connect(self._changed)
        tools.picked.connect(self._say)

    def _changed(self) -> None:
        # These two open a fly-out, so they wait until something has been chosen from it.
        if self._tools.tool not in ("terrain", "stamp"):
            self._say()

    def _say(self) -> None:
        words = self._words()
        if words and words != self._said and self._controller.settings.hints:
            self._controller.hinted.emit(words)
        self._said = words

    def _words(self) -> str:
        tools = self._tools
        if tools.tool == "terrain":
            info = pen_info(tools.pen, tools.kind)
            return f"{info.name}: draw a rough {'loop, or a line' if info.gesture == 'loop' else 'line'}."
        if tools.tool == "stamp":
            return "Click the map to place it, or drag to size it."
        if tools.tool == "wash":
            return "Click inside an outline to fill it. Or draw a loop, or a band of colour."
        return "Click a place to change it. Drag a name, a die or the map." if tools.tool == "hand" else ""
