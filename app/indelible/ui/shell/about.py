"""The About window: whose games these are, and whose work the app is built on."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QLabel, QListWidget, QWidget

from indelible import __version__
from indelible.bundled import resource
from indelible.games.catalogue import GAMES, NOT_AFFILIATED
from indelible.ui.shell.licences import Notice, notices
from indelible.ui.widgets.controls import Button, Text
from indelible.ui.widgets.layouts import RoundedPanel, column, resize_to_fit, row
from indelible.ui.widgets.text_view import TextView, plain
from indelible.ui.widgets.theme import styled
from indelible.ui.widgets.touch import scroll_by_finger

MODEL_WRITTEN = (
    "The cards and stamps that come with Indelible were written and drawn by a language model. "
    "They hold no card text from either published game."
)


class About(QDialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Indelible")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._notices = notices()
        self.topics, self.reader = scroll_by_finger(styled(QListWidget())), TextView("Credits and licences")
        self.topics.setAccessibleName("Topics")
        self.topics.setFixedWidth(230)
        # The theme sets the rows' height, and must do so before they are laid out.
        self.topics.ensurePolished()
        self.topics.addItems(["The games", *(notice.name for notice in self._notices)])
        self.topics.currentRowChanged.connect(self._turn_to)
        self.topics.setCurrentRow(0)
        self.done_button = Button("Close", self.reject)
        self.done_button.setFixedWidth(110)

        emblem = QLabel()
        emblem.setPixmap(QIcon(str(resource("icon.png"))).pixmap(76))
        title = column(
            Text("Indelible", 38, serif=True, wrap=False),
            Text(f"Version {__version__}", 16, "muted", wrap=False),
            spacing=0,
        )
        page = RoundedPanel(column(self.reader, margin=12))
        whole = column(row(emblem, title, None, self.done_button, spacing=16), row(self.topics, page), margin=20)
        whole.setSpacing(16)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        resize_to_fit(self, QSize(940, 620))
        self.topics.setFocus()

    def _turn_to(self, topic: int) -> None:
        self.reader.show_markup(_licence_page(self._notices[topic - 1]) if topic > 0 else _games_page())
        self.reader.verticalScrollBar().setValue(0)


def _games_page() -> str:
    sections = [(game.name, game.credit) for game in GAMES.values()]
    sections += [
        ("An independent app", NOT_AFFILIATED),
        ("Cards and stamps", MODEL_WRITTEN),
        ("Built on", "Qt, two typefaces, a set of icons and several libraries. Choose one to read its licence."),
    ]
    return "".join(f"<h2>{plain(heading)}</h2><p>{plain(words)}</p>" for heading, words in sections)


def _licence_page(notice: Notice) -> str:
    texts = notice.licences() or ["This installation came without the text of the licence."]
    small_print = (f"<hr><p class='muted' style='font-size: 14px'>{plain(text.strip())}</p>" for text in texts)
    return f"<h2>{plain(notice.name)}</h2><p>{plain(notice.says)}</p>{''.join(small_print)}"
