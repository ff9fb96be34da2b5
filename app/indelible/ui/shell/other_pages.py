"""Opens the pages that a table can be shown without: set-up, going closer, the deck library and About."""

from functools import partial
from pathlib import Path

from indelible.games.catalogue import GAMES
from indelible.games.closer import CloserMap
from indelible.games.core.table import AnyTable
from indelible.ui.decks.page import DecksPage
from indelible.ui.games.catalogue import WIDGETS
from indelible.ui.setup.closer_page import CloserPage
from indelible.ui.setup.page import SetupPage
from indelible.ui.shell.about import About
from indelible.ui.shell.protocol import PageHost


class OtherPages:
    def __init__(self, window: PageHost) -> None:
        self._window = window

    def set_up(self, game: str, after: AnyTable | None, closer: CloserMap | None = None) -> None:
        window = self._window
        if after and window.play_page:
            # The game may have moved on since this was asked for, and the move may have been a veil.
            after = window.play_page.controller.table
        if window.leave_page():
            page = SetupPage(game, WIDGETS[game].cards_page(), after, closer)
            page.seating.offer(() if after else window.settings.last_table)
            page.begun.connect(window.begin)
            page.cancelled.connect(window.show_start)
            page.decks_wanted.connect(window.show_decks)
            window.show_page(page)

    def go_closer(self) -> None:
        window = self._window
        controller = window.play_page.controller if window.play_page else None
        if controller and window.leave_page():
            page = CloserPage(table := controller.table)
            page.chosen.connect(partial(self._set_up_closer, table))
            page.cancelled.connect(partial(window.open_or_start, controller.session.path))
            window.show_page(page)

    def _set_up_closer(self, after: AnyTable, closer: CloserMap) -> None:
        suited = (game.key for game in GAMES.values() if game.usual_kind == closer.kind)
        self.set_up(next(suited, after.game), after, closer)

    def show_decks(self, offered: Path | None) -> None:
        """`offered` is a file to import."""
        page = self._window.centralWidget()
        decks = page if isinstance(page, DecksPage) else self._turn_to_decks()
        if decks and offered:
            decks.offer(offered)

    def _turn_to_decks(self) -> DecksPage | None:
        window = self._window
        page, session = window.centralWidget(), window.play_page.controller.session if window.play_page else None
        if not window.leave_page():
            return None
        decks = DecksPage()
        if isinstance(page, SetupPage):
            # It waits, hidden, inside the library's page, and so goes if that does.
            window.takeCentralWidget()
            page.setParent(decks)
            decks.closed.connect(partial(self._resume_set_up, page))
        else:
            decks.closed.connect(partial(window.open_or_start, session.path if session else None))
        window.show_page(decks)
        return decks

    def _resume_set_up(self, page: SetupPage) -> None:
        self._window.show_page(page)
        page.reload_decks()

    def show_about(self) -> None:
        About(self._window.window()).show()

    def is_setting_up(self) -> bool:
        return isinstance(self._window.centralWidget(), SetupPage)
