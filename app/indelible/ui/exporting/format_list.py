"""The formats that the dialog offers, and the list that they are chosen from."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from indelible.export.dispatch import WIKI
from indelible.render.fonts import SANS, font
from indelible.ui.widgets.controls import TARGET, Focusable, paint_panel
from indelible.ui.widgets.layouts import column
from indelible.ui.widgets.theme import colours, paint_icon
from indelible.ui.widgets.typeset import TextBlock

# On a short screen the buttons give some of this up.
HEIGHT = 60


class ExportFormat(NamedTuple):
    suffix: str
    name: str
    about: str
    icon: str
    # For a format that its preview cannot do justice to.
    detail: str = ""


KINDS = (
    ExportFormat(".png", "Poster · PNG", "The map, for a screen or a wall", "image-outline"),
    ExportFormat(
        ".html",
        "Web page · HTML",
        "One file for the group chat",
        "cellphone",
        "It works offline and on a phone. Pan and zoom, tap a place for its story, search, and watch the map grow.",
    ),
    ExportFormat(
        ".pdf",
        "Atlas · PDF",
        "Maps, story and gazetteer, to print",
        "book-open-page-variant-outline",
        "The world as it stands, with its people, loose ends and places. Then its history, chapter by chapter.",
    ),
    ExportFormat(".gif", "Film · GIF", "The map drawing itself", "filmstrip"),
    ExportFormat(
        WIKI,
        "Campaign wiki",
        "Linked notes that open in Obsidian",
        "graph-outline",
        "A folder with a note for each place and person, linked wherever the story names them. "
        "Export into it again later: your own notes there are never touched.",
    ),
    ExportFormat(
        ".md",
        "Chronicle · Markdown",
        "The story, with the map beside it",
        "script-text-outline",
        "The whole story and an index of names, as plain text to edit or post. The map is saved beside it as a PNG.",
    ),
    ExportFormat(".svg", "Vectors · SVG", "Layers to work on in Inkscape", "vector-curve"),
)


class FormatButton(Focusable):
    def __init__(self, kind: ExportFormat) -> None:
        super().__init__(kind.name)
        self.kind = kind
        self.setAccessibleDescription(kind.about)
        self.setCheckable(True)
        self.setFixedWidth(292)
        self.setMinimumHeight(TARGET)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return QSize(self.width(), HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, chosen, middle = colours(), self.isChecked(), self.height() / 2
        fill = c.hover if self.underMouse() and self.isEnabled() else c.raised if chosen else ""
        with QPainter(self) as painter:
            paint_panel(painter, QRectF(self.rect()), fill, c.accent if chosen else "")
            paint_icon(painter, QRectF(12, middle - 14, 28, 28), self.kind.icon, c.accent if chosen else c.muted)
            TextBlock(self.kind.name, font(SANS, 17, bold=True), 400).paint(painter, 52, middle - 20, c.text)
            TextBlock(self.kind.about, font(SANS, 14), 400).paint(painter, 52, middle, c.muted)
            self.paint_focus(painter)


class FormatList(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._buttons = [FormatButton(kind) for kind in KINDS]
        self.setLayout(column(*self._buttons, None, spacing=2))
        for button in self._buttons:
            button.setAutoExclusive(True)
            button.toggled.connect(self._toggled)
        self._buttons[0].setChecked(True)

    def _toggled(self, on: bool) -> None:
        if on:
            self.changed.emit()

    @property
    def chosen(self) -> ExportFormat:
        return next(button.kind for button in self._buttons if button.isChecked())
