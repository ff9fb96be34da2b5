"""Tells a screen reader how play has moved on."""

from PySide6.QtCore import QObject

from indelible.ui.play.page import PlayPage
from indelible.ui.widgets.card_face import CardFace
from indelible.ui.widgets.screen_reader import announce


def _read_out(face: CardFace) -> str:
    passages = ("or" if passage.style == "or" else f"{passage.text} {passage.effects}" for passage in face.passages)
    heading = f"{face.heading}, {face.playing_card}." if face.playing_card else f"{face.heading}."
    return " ".join((heading, *map(str.strip, passages)))


class Narrator(QObject):
    """Announces each new card and each new leading line. While the table is covered, it waits."""

    def __init__(self, page: PlayPage) -> None:
        super().__init__(page)
        self._page = page
        self._card = self._line = ""
        for signal in (page.controller.changed, page.panel.changed, page.pause.changed):
            signal.connect(self._catch_up)
        self._catch_up()

    def _catch_up(self) -> None:
        page = self._page
        if page.covered:
            return
        face, line = page.panel.face(), page.panel.line()
        news = [_read_out(face)] if face and face.key != self._card else []
        news += [line] if line != self._line else []
        self._card, self._line = face.key if face else "", line
        # As one announcement, since a second can cut the first short.
        announce(page, " ".join(news))
