"""What the actions and menus may ask of the window, so that they need not import it."""

from typing import Protocol

from indelible.games.core.table import AnyTable
from indelible.ui.play.page import PlayPage
from indelible.ui.settings import Settings
from indelible.ui.shell.menu_handlers import MenuHandlers


class Shell(Protocol):
    settings: Settings
    # Both are None unless a game is open.
    play_page: PlayPage | None
    handlers: MenuHandlers | None

    def show_start(self) -> None: ...

    def set_up(self, game: str, after: AnyTable | None = None) -> None: ...

    def go_closer(self) -> None: ...

    def show_decks(self) -> None: ...

    def show_example(self) -> None: ...

    def show_about(self) -> None: ...

    def show_shortcuts(self) -> None: ...

    def choose_session(self) -> None: ...

    def paste_picture(self) -> None: ...

    def close(self) -> bool: ...
