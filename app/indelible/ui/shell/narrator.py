"""Tells a screen reader how play has moved on."""

from PySide6.QtCore import QObject

from indelible.games.quiet_year.contempt import holders
from indelible.ui.play.page import PlayPage
from indelible.ui.widgets.card_face import CardFace
from indelible.ui.widgets.screen_reader import announce
from indelible.world.words import count_of


def _read_out(face: CardFace) -> str:
    passages = ("or" if passage.style == "or" else f"{passage.text} {passage.effects}" for passage in face.passages)
    heading = f"{face.heading}, {face.playing_card}." if face.playing_card else f"{face.heading}."
    return " ".join((heading, *map(str.strip, passages)))


class Narrator(QObject):
    """Announces each new card, each new leading line and each token. During a pause it says only that."""

    def __init__(self, page: PlayPage) -> None:
        super().__init__(page)
        self._page = page
        self._card = self._line = ""
        self._tokens = holders(page.controller.table)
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
            before, self._tokens = self._tokens, holders(page.controller.table)
            changed = ((name, held) for name, held in self._tokens.items() if held != before.get(name, 0))
            news += [f"{name} holds {count_of(held, 'token')}." for name, held in changed]
        line = page.pause.words or page.panel.line()
        news += [line] if line != self._line else []
        self._line = line
        # As one announcement, since a second can cut the first short.
        announce(page, " ".join(news))
