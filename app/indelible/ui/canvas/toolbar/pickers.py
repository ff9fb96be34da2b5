"""The rail's small fly-outs: the line's width and ink, and the tools that are seldom used."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, get_args

from PySide6.QtWidgets import QWidget

from indelible.ui.canvas.toolbar.flyout import Flyout
from indelible.ui.canvas.toolbar.specimens import Specimen, line_specimen
from indelible.ui.canvas.toolbar.swatch_cache import SwatchCache
from indelible.ui.canvas.toolbar.swatches import ChoiceButton, InkButton, InkSample
from indelible.ui.canvas.tools import WIDTHS, Tools
from indelible.ui.widgets.controls import Button, Switch, caption
from indelible.ui.widgets.layouts import column, row
from indelible.world.stroke import Ink, Pen


class Extra(NamedTuple):
    """An entry of the rail's last fly-out."""

    icon: str
    name: str
    on_press: Callable[[], object]


class Picker(Flyout):
    def show_tools(self) -> None:
        """Marks the present width and ink."""

    def first(self) -> QWidget:
        choices = [choice for choice in self.findChildren(ChoiceButton) if choice.isVisible()]
        return next((choice for choice in choices if choice.isChecked()), choices[0])


class MorePicker(Picker):
    def __init__(self, button: QWidget, extras: Sequence[Extra]) -> None:
        self._entries = [
            Button(each.name, partial(self._choose, each), "quiet", icon=each.icon, wrap=True) for each in extras
        ]
        super().__init__(button, "More tools", column(*self._entries, margin=8, spacing=2), 220)

    def first(self) -> QWidget:
        return self._entries[0]

    def _choose(self, extra: Extra) -> None:
        self.dismiss()
        extra.on_press()


class LinePicker(Picker):
    def __init__(self, button: QWidget, tools: Tools, swatches: SwatchCache) -> None:
        self._tools = tools
        self._inks = [InkButton(ink, partial(tools.choose_ink, ink), swatches) for ink in get_args(Ink)]
        self._widths = {
            width: InkSample(name, partial(tools.choose_width, width), partial(self._line, width), swatches)
            for name, width in WIDTHS.items()
        }
        styles: dict[Pen, str] = {"pen": "Solid", "dotted": "Dotted"}
        self._styles = {
            pen: InkSample(name, partial(tools.choose_pen, pen), partial(self._line, WIDTHS["Medium"], pen), swatches)
            for pen, name in styles.items()
        }
        for swatch in (*self._widths.values(), *self._styles.values()):
            swatch.setFixedSize(100, 64)
        self._clicks = Switch("Click to start a line, click again to end it", False, tools.set_click_to_draw)
        layout = column(
            caption("Width, or a stamp’s size"),
            row(*self._widths.values(), spacing=4),
            caption("The plain pen’s line"),
            row(*self._styles.values(), None, spacing=4),
            caption("Ink"),
            row(*self._inks, spacing=0),
            caption("On a trackpad"),
            self._clicks,
            margin=12,
            spacing=6,
        )
        super().__init__(button, "Width and ink", layout, 7 * 44 + 24)

    def _line(self, width: float, pen: Pen = "pen") -> Specimen:
        return line_specimen(140, self._tools.ink, width, pen)

    def show_tools(self) -> None:
        for button in self._inks:
            button.setChecked(button.ink == self._tools.ink)
        for width, swatch in self._widths.items():
            swatch.setChecked(width == self._tools.width)
        for pen, swatch in self._styles.items():
            swatch.setChecked(pen == self._tools.line_pen)
        self._clicks.setChecked(self._tools.click_to_draw)
        self.update()
