"""Long text to read and scroll, with links that stay inside the app."""

import html

from PySide6.QtCore import QUrl, Signal
from PySide6.QtWidgets import QFrame, QTextBrowser

from indelible.render.fonts import SANS, SERIF, font
from indelible.ui.widgets.controls import magnify
from indelible.ui.widgets.theme import colours, styled
from indelible.ui.widgets.touch import scroll_by_finger


def plain(text: str) -> str:
    """Text as markup that shows exactly that text."""
    return html.escape(text).replace("\n", "<br>")


def link(kind: str, target: object, text: str) -> str:
    return f'<a href="{kind}:{str(target).encode().hex()}">{plain(text)}</a>'


class TextView(QTextBrowser):
    # A link's kind and target.
    followed = Signal(str, str)

    def __init__(self, name: str) -> None:
        super().__init__()
        scroll_by_finger(styled(self))
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._zoom = magnify(100) / 100
        self.setFont(font(SANS, 16 * self._zoom))
        self.anchorClicked.connect(self._follow)

    def show_markup(self, markup: str) -> None:
        """Keeps the reader's place."""
        c, place = colours(), self.verticalScrollBar().value()
        self.document().setDefaultStyleSheet(
            f"h2 {{ font-family: '{SERIF}'; font-size: {27 * self._zoom:.0f}px; font-weight: 400;"
            f"color: {c.accent}; margin: 18px 0 2px }}"
            f"p, li {{ margin: 4px 0 }} a {{ color: {c.accent} }} .muted {{ color: {c.muted} }}"
            f".turn {{ margin-top: 16px; font-weight: 700 }}"
            f".told {{ font-family: '{SERIF}'; font-size: {20 * self._zoom:.0f}px }}"
            "td { padding: 4px 12px 4px 0 }"
        )
        self.setHtml(markup)
        self.verticalScrollBar().setValue(place)

    def _follow(self, url: QUrl) -> None:
        self.followed.emit(url.scheme(), bytes.fromhex(url.path()).decode())
