"""The header bar: who does what next, and the few controls that are always shown."""

from functools import partial

from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from indelible.games.undo import undo_label
from indelible.render.fonts import SANS, font
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import Button, Text, set_tip
from indelible.ui.widgets.key_names import key_name, pause_keys, projector_keys
from indelible.ui.widgets.layouts import row
from indelible.ui.widgets.theme import colours
from indelible.ui.widgets.typeset import fitted

HEADLINE, BUTTONS = 25, 15
SAVE_WORDS = {"saved": "Saved", "saving": "Saving…", "trouble": "Not saved"}
# The width from which each button shows its label.
LABELLED_FROM = {"undo": 1100, "chronicle": 1300, "rules": 1500, "agreement": 1700, "projector": 1700}


class Headline(Text):
    """Set as large as fits, on one line or two."""

    def __init__(self) -> None:
        super().__init__("", HEADLINE, bold=True, wrap=False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paintEvent(self, event: QPaintEvent) -> None:
        height = self.contentsRect().height()
        words = fitted(self.text(), self.face, self.width(), height, 11)
        with QPainter(self) as painter:
            words.paint(painter, 0, (height - words.height) / 2, colours().text)


class HeaderBar(QWidget):
    def __init__(self, controller: GameController) -> None:
        super().__init__()
        self._controller, self._zoom = controller, 1.0
        self.line = Headline()
        self._saved = Text("", 13, "muted", wrap=False, centred=True)

        def button(label: str, action: str, icon: str, tip: str, keys: tuple[str, ...] = ()) -> tuple[str, Button]:
            tip += f" ({key_name(keys)})" if keys else ""
            return action, Button(label, partial(controller.asked.emit, action), "quiet", icon=icon, tip=tip)

        self._buttons = dict(
            (
                button("Undo", "undo", "undo-variant", ""),
                button("Chronicle", "chronicle", "book-open-page-variant-outline", "The chronicle"),
                button("Rules", "rules", "help-circle-outline", "The rules"),
                button("Agreement", "agreement", "handshake-outline", "Our agreement"),
                button("Projector", "projector", "projector", "Projector, or large type", projector_keys()),
                button("Pause", "pause", "pause", "Cover the screens. Nobody has to say why", pause_keys()),
            )
        )
        self._buttons["pause"].look = "plain"
        self._buttons["undo"].repeats = True
        # Stands in for the menu bar, which table mode hides.
        self.menu = Button("Menus", look="quiet", icon="menu", tip="The menus")
        self.menu.shows_label = False
        self.menu.hide()
        layout = row(self.line, 8, self._saved, *self._buttons.values(), self.menu, spacing=0)
        layout.setStretch(0, 1)
        layout.setContentsMargins(14, 0, 6, 0)
        self.setLayout(layout)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self.line.face = font(SANS, HEADLINE * zoom, bold=True)
        self._saved.face = font(SANS, 13 * zoom)
        self._saved.setFixedWidth(round(64 * zoom))
        for button in (*self._buttons.values(), self.menu):
            button.set_size(round(BUTTONS * zoom))
        self._show_labels()
        self.update()

    def refresh(self, line: str) -> None:
        self.line.setText(line)
        label = undo_label(self._controller.table)
        set_tip(self._buttons["undo"], f"Undo {label}".rstrip() + f" ({key_name('Ctrl+Z')})")
        self.show_saved()

    def controls(self) -> list[QWidget]:
        """What fades while the table is at rest. Pause never does."""
        return [self._saved, self.menu, *(button for action, button in self._buttons.items() if action != "pause")]

    def show_saved(self) -> None:
        session = self._controller.session
        kind = session.status.kind
        self._saved.colour = "warning" if kind == "trouble" else "muted"
        self._saved.setText("Read-only" if session.read_only else SAVE_WORDS[kind])

    def _show_labels(self) -> None:
        for action, width in LABELLED_FROM.items():
            self._buttons[action].shows_label = self.width() >= width * self._zoom
            self._buttons[action].updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_labels()
