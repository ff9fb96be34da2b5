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
    """Announces each new card and each new leading line. During a pause it says only that."""

    def __init__(self, page: PlayPage) -> None:
        super().__init__(page)
        self._page = page
        self._card = self._line = ""
        for signal in (page.controller.changed, page.panel.changed, page.pause.changed):
            signal.connect(self._catch_up)
        self._catch_up()

    def _catch_up(self) -> None:
        page = self._page
        news = []
        if not page.covered:
            face = page.panel.face()
            news += [_read_out(face)] if face and face.key != self._card else []
            self._card = face.key if face else ""
        line = page.pause.words or page.panel.line()
        news += [line] if line != self._line else []
        self._line = line
        # As one announcement, since a second can cut the first short.
        announce(page, " ".join(news))
