"""The options of an export. Only those that mean something to the chosen format are shown."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QSlider, QWidget

from indelible.book.wording import moment
from indelible.export.options import DPI, PAPER_SIZES, USUAL_WIDTH, Options
from indelible.games.chronicle import layer_name
from indelible.games.core.table import UNTITLED, AnyTable
from indelible.games.viewpoint import Viewpoint
from indelible.ui.exporting.format_list import ExportFormat
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import TARGET, Button, Text, caption, set_tip
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import Slot, column, flowing, holding, row
from indelible.ui.widgets.theme import colours
from indelible.world.palette import STYLE_NAMES
from indelible.world.season import SeasonName
from indelible.world.stroke import Box

_PICTURES = (".png", ".svg")
_MAPS = (*_PICTURES, ".gif")
_SLIDER = """
QSlider::groove {{ height: 6px; border-radius: 3px; background: {c.hover}; }}
QSlider::sub-page {{ border-radius: 3px; background: {c.gold}; }}
QSlider::handle {{ width: 22px; margin: -8px 0; border-radius: 11px; background: {c.text}; }}
QSlider::handle:focus {{ background: {c.accent}; }}
"""


def _added_since_ending(table: AnyTable) -> bool:
    return table.has_afterword or (table.play.over and bool(table.afterword_figures or table.note(table.afterword_key)))


def _tick(text: str, on: bool) -> Button:
    button = Button(text)
    button.repeats = True
    button.setCheckable(True)
    button.toggled.connect(lambda on: setattr(button, "glyph", "checkbox-marked" if on else "checkbox-blank-outline"))
    button.glyph = "checkbox-blank-outline"
    button.setChecked(on)
    return button


class OptionsForm(QWidget):
    changed = Signal()

    def __init__(self, table: AnyTable, view: Viewpoint, area: Box, names: bool) -> None:
        super().__init__()
        self._table, self._view, self._area, self._kind = table, view, area, ".png"
        self._unit = OneOf({False: "Pixels", True: f"Paper, {DPI} dpi"}, False)
        self._width = TextField("Width in pixels", str(USUAL_WIDTH), 6)
        self._width.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]*"), self))
        self._pixels = holding(row(self._width, Text("pixels wide", colour="muted", wrap=False)))
        self._paper = OneOf({size: size for size in PAPER_SIZES}, "A3")
        self._pages = OneOf({"A4": "A4", "Letter": "Letter"}, "A4")
        self._film = OneOf[int | None]({None: "Under 10 MB", 640: "Small", 1920: "Full HD"}, None)
        self._part = OneOf({False: "Whole map", True: "Present view"}, False)
        seasons = {season: f"In {season}" for season in get_args(SeasonName)}
        self._season = OneOf[SeasonName | None]({None: "As it was", **seasons}, None)
        self._names = _tick("Names", names)
        self._style = OneOf(STYLE_NAMES, table.world.style)
        self._ghosts = OneOf({ghosts: ghosts for ghosts in ("Pale", "Full ink", "Left out")}, "Pale")
        self._ghosts.set_value("Full ink" if view.full_ink else "Pale")
        set_tip(self._ghosts, "Ghosts are the pale ink of what once stood. Trails show where a place moved")
        self._afterword = _tick("With afterword", view.turn != table.turn)
        set_tip(self._afterword, "What was added after the last card. Without it, the map is as the game ended")
        extras = {"title": table.title != UNTITLED, "frame": True, "legend": False, "transparent": False}
        self._extras = {name: _tick(name.title(), on) for name, on in extras.items()}
        self._turn = QSlider(Qt.Orientation.Horizontal)
        self._turn.setAccessibleName("As of turn")
        self._turn.setMinimumHeight(TARGET)
        self._turn.setStyleSheet(_SLIDER.format(c=colours()))
        self._turn.setRange(0, table.turn)
        self._turn.setValue(table.turn if view.turn is None else view.turn)
        self._when = Text(wrap=False)
        self._when.setFixedWidth(140)
        self._layers = Slot()
        self._layer_names: list[str] = []
        self._list_layers()
        # Each group, and the formats that it is for.
        self._groups = [
            (_group("Size", self._unit, self._pixels, self._paper), _PICTURES),
            (_group("Pages", self._pages), (".pdf",)),
            (_group("Size", self._film), (".gif",)),
            (flowing([self._names, self._afterword, *self._extras.values()]), None),
            (_group("Style", self._style), None),
            (_group("Season", self._season), _PICTURES),
            (_group("Ghosts and trails", self._ghosts), None),
            (_group("Show", self._part), _MAPS),
            (_group("Layers", self._layers), _MAPS),
        ]
        self._detail = Text(size=19, serif=True)
        self.setLayout(column(self._detail, *(group for group, _ in self._groups), None, spacing=10))
        # This one goes beneath the preview, so the dialog places it.
        self.timeline = holding(row(caption("As of"), self._when, self._turn))
        for signal in (
            *(choice.changed for choice in (self._unit, self._paper, self._pages, self._film, self._part)),
            *(choice.changed for choice in (self._season, self._style, self._ghosts)),
            *(tick.clicked for tick in (self._names, self._afterword, *self._extras.values())),
            self._width.textEdited,
            self._turn.valueChanged,
        ):
            signal.connect(self._changed)

    @property
    def options(self) -> Options:
        view = self._styled(Viewpoint())
        afterword = self._afterword.isChecked() or not _added_since_ending(self._table)
        options = Options(names=self._names.isChecked(), view=view, afterword=afterword)
        if self._kind == ".pdf":
            return replace(options, paper_size=self._pages.value)
        if self._kind not in _MAPS:
            return options
        options = replace(options, view=self._viewpoint(), area=self._area if self._part.value else None)
        if self._kind == ".gif":
            return replace(options, width=self._film.value)
        options = replace(options, view=replace(options.view, season=self._season.value))
        size = {"paper_size": self._paper.value} if self._unit.value else {"width": int(self._width.text() or 0)}
        return replace(options, **size, **{name: tick.isChecked() for name, tick in self._extras.items()})

    def set_kind(self, kind: ExportFormat) -> None:
        self._kind = kind.suffix
        self._detail.setText(kind.detail)
        self._detail.setVisible(bool(kind.detail))
        self._refresh()

    def set_table(self, table: AnyTable) -> None:
        self._table, now = table, self._turn.value() == self._turn.maximum()
        self._turn.setMaximum(table.turn)
        if now:
            self._turn.setValue(table.turn)
        self._list_layers()
        self._refresh()

    def _viewpoint(self) -> Viewpoint:
        turn = None if self._turn.value() == self._turn.maximum() else self._turn.value()
        return self._styled(replace(self._view, turn=turn))

    def _styled(self, view: Viewpoint) -> Viewpoint:
        ghosts = self._ghosts.value
        return replace(view, style=self._style.value, full_ink=ghosts == "Full ink", ghosts=ghosts != "Left out")

    def _list_layers(self) -> None:
        names = [layer_name(self._table, layer) for layer in self._table.world.layers]
        if names == self._layer_names:
            return
        self._layer_names = names
        ticks = [_tick(name, self._view.shows(number)) for number, name in enumerate(names)]
        for number, tick in enumerate(ticks):
            tick.clicked.connect(lambda _=False, number=number: self._toggle_layer(number))
        self._layers.hold(flowing(ticks))

    def _toggle_layer(self, number: int) -> None:
        hidden = frozenset(layer.id for layer in self._table.world.layers if not self._view.shows(layer.id))
        self._view = replace(self._view, solo=None, hidden=hidden ^ {number})
        self._changed()

    def _changed(self) -> None:
        self._refresh()
        self.changed.emit()

    def _refresh(self) -> None:
        for group, kinds in self._groups:
            group.setVisible(kinds is None or self._kind in kinds)
        for tick in self._extras.values():
            tick.setVisible(self._kind in _PICTURES)
        self.timeline.setVisible(self._kind in _MAPS)
        self._pixels.setVisible(not self._unit.value)
        self._paper.setVisible(self._unit.value)
        turn = self._viewpoint().turn
        self._afterword.setVisible(_added_since_ending(self._table) and (turn is None or self._kind not in _MAPS))
        latest = "Now" if self.options.afterword else "The ending"
        self._when.setText(latest if turn is None else moment(self._table, turn))


def _group(name: str, *parts: QWidget) -> QWidget:
    return holding(column(caption(name), *parts, spacing=6))
