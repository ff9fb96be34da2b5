"""The one sentence that leads, and the few controls that are always in reach."""

from functools import partial

from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from indelible.render.fonts import SANS, font
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import Button, Text, set_tip
from indelible.ui.widgets.key_names import key_name, pause_keys, projector_keys
from indelible.ui.widgets.layouts import row
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import fitted

ROOM_FOR_WORDS = 1250


class Headline(Text):
    """Set as large as fits, on one line or two."""

    def __init__(self) -> None:
        super().__init__("", 28, bold=True, wrap=False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paintEvent(self, event: QPaintEvent) -> None:
        words = fitted(self.text(), self.face, self.width(), self.height(), 11)
        with QPainter(self) as painter:
            words.paint(painter, 0, (self.height() - words.height) / 2, colours().text)


class HeaderBar(QWidget):
    def __init__(self, controller: GameController) -> None:
        super().__init__()
        self._controller = controller
        self.line = Headline()

        def button(label: str, action: str, icon: str, tip: str) -> Button:
            return Button(label, partial(controller.asked.emit, action), icon=icon, tip=tip, size=15)

        self._take_back = button("Take back", "take-back", "undo-variant", "")
        self._spare = (
            button("Agreement", "agreement", "handshake-outline", "Our agreement (F3)"),
            button(
                "Projector",
                "projector",
                "projector",
                f"Projector, or large type on one screen ({key_name(projector_keys())})",
            ),
        )
        pause = button(
            "Pause", "pause", "pause", f"Cover the screens. Nobody has to say why ({key_name(pause_keys())})"
        )
        layout = row(self.line, self._take_back, *self._spare, pause, spacing=6)
        layout.setStretch(0, 1)
        layout.setContentsMargins(16, 2, 0, 2)
        self.setLayout(layout)
        self.set_type_size(28)

    def set_type_size(self, pixels: int) -> None:
        self.line.face = font(SANS, pixels, bold=True)
        self.setFixedHeight(round(pixels * 2.1))
        self.line.update()

    def refresh(self, line: str) -> None:
        self.line.setText(line)
        steps = self._controller.table.steps
        self._take_back.setEnabled(steps is not None)
        set_tip(self._take_back, f"Take back {steps.top.step}. Ink stays." if steps else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in self._spare:
            button.shows_label = self.width() >= ROOM_FOR_WORDS
            button.updateGeometry()
