"""The panel that opens beside a place when it is clicked, or on a bare spot."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from indelible.ui.canvas.input.crosshair import ARROWS, next_toward
from indelible.ui.widgets.change_labels import CHANGES, CONDITIONS, change_label, open_changes, place_title
from indelible.ui.widgets.controls import ENTER, Button, Text, magnify
from indelible.ui.widgets.layouts import Floating, Part, Slot, column, row
from indelible.world.harm import Condition
from indelible.world.marks import Change
from indelible.world.places import Place

WIDTH, LEAST_WIDTH, SPOT_WIDTH, GAP = 330, 240, 190, 18
# In points, from the click to the panel's middle.
FAR = 400


def _area(rect: QRect) -> int:
    return rect.width() * rect.height()


def _drawbacks(whole: QRect, grip: QRect, spot: QRect) -> tuple[int, int, int]:
    """The worst first. Of spots that hide about as much of a place, the one by the click is best."""
    quarters_hidden = ceil(4 * _area(spot & whole) / max(_area(whole), 1))
    away = (spot.center() - grip.center()).manhattanLength()
    return _area(spot & grip), quarters_hidden, away if quarters_hidden else away > FAR


class PlaceMenu(Floating):
    def __init__(self, canvas: QWidget) -> None:
        self._slot = Slot()
        super().__init__(canvas, column(self._slot, margin=8))
        self._canvas = canvas
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("What becomes of this place")

    def show_place(
        self,
        place: Place,
        condition: Condition,
        whole: QRect,
        grip: QRect,
        choose: Callable[[Change], object],
        first: Sequence[Button],
        more: Sequence[Button],
    ) -> None:
        """It keeps off the `whole` place if there is room, and otherwise off the `grip` that moves it."""
        room = max(whole.left(), self._canvas.width() - whole.right() - 1) - GAP
        roomy = magnify(WIDTH)
        width = min(max(room, magnify(LEAST_WIDTH)), roomy)
        grid = QGridLayout()
        grid.setSpacing(4)
        for button in more[1:] if width < roomy else ():
            button.shows_label = False
        changes = open_changes(condition)
        for number, change in enumerate(changes):
            info = CHANGES[change]
            label, icon = change_label(change, place, condition), info.icon * (width == roomy)
            button = Button(label, partial(choose, change), icon=icon, tip=info.tip, size=15, wrap=True)
            alone = number == len(changes) - 1 and not number % 2
            grid.addWidget(button, *divmod(number, 2), 1, 1 + alone)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        title = Text(f"{place_title(place)}…", 23, serif=True, wrap=False)
        how = Text(
            ". ".join(filter(None, (CONDITIONS[condition], "It and its name can be dragged."))),
            13,
            "muted",
            wrap=False,
        )
        self._show([row(6, column(title, how, spacing=0)), *first, grid, row(*more, spacing=0)], width, whole, grip)

    def show_spot(self, name_it: Button, beside: QRect) -> None:
        self._show([name_it], magnify(SPOT_WIDTH), beside, beside)

    def _show(self, parts: list[Part], width: int, whole: QRect, grip: QRect) -> None:
        self._slot.hold(column(*parts, spacing=4))
        for button in self._slot.findChildren(Button):
            button.installEventFilter(self)
        self.fit(width)
        spots = [*self._spots_around(whole, grip.center()), *self._spots_around(grip, grip.center())]
        self.move(min(spots, key=partial(_drawbacks, whole, grip)).topLeft())
        self.show()
        self.raise_()
        self.setFocus()

    def _spots_around(self, rect: QRect, level: QPoint) -> Iterator[QRect]:
        """To its right and left, under it and over it, each pushed onto the map."""
        width, height, canvas = self.width(), self.height(), self._canvas
        x, y = level.x() - width // 2, level.y() - height // 2
        sides = (rect.right() + GAP, y), (rect.left() - GAP - width, y)
        for left, top in (*sides, (x, rect.bottom() + GAP), (x, rect.top() - GAP - height)):
            left, top = min(left, canvas.width() - width), min(top, canvas.height() - height)
            yield QRect(max(left, 0), max(top, 0), width, height)

    def _buttons(self) -> list[Button]:
        return [button for button in self.findChildren(Button) if button.isVisible() and button.isEnabled()]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows lead among its buttons. Enter chooses nothing until one of them has the keyboard."""
        buttons = self._buttons()
        if event.key() not in (*ARROWS, *ENTER) or not buttons:
            event.ignore()
        elif self.hasFocus():
            buttons[0].setFocus(Qt.FocusReason.TabFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A button would take the arrows for itself, and follow the Tab order with them."""
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in ARROWS):
            return False
        buttons = self._buttons()
        centres = {button: button.geometry().center() for button in buttons}
        others = [(n, (centres[b].x(), centres[b].y())) for n, b in enumerate(buttons) if b is not watched]
        start = next((centre.x(), centre.y()) for button, centre in centres.items() if button is watched)
        if (found := next_toward(start, ARROWS[Qt.Key(event.key())], others, 0)) is not None:
            buttons[found].setFocus(Qt.FocusReason.TabFocusReason)
        return True
