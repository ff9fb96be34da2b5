"""The window: it shows one page at a time, and opens and closes sessions. It knows no rules."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QByteArray, QMargins, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from indelible import worker
from indelible.cards.decks import bundled_decks
from indelible.files import same_file
from indelible.games.catalogue import GAMES
from indelible.games.core.protocol import Event
from indelible.games.core.table import AnyTable
from indelible.refusal import Refusal
from indelible.session import recent
from indelible.session.recovery.rescue import rescue
from indelible.session.session import Session
from indelible.session.storage.errors import Damaged
from indelible.session.storage.locations import SUFFIX
from indelible.ui.background import window_first
from indelible.ui.play.notices import Banner
from indelible.ui.play.page import PlayPage
from indelible.ui.settings import Settings
from indelible.ui.shell import thumbnail_cache
from indelible.ui.shell.example import ExamplePlayer, create_example, example_path
from indelible.ui.shell.keep_awake import KeepAwake
from indelible.ui.shell.keyboards import AnyLayout
from indelible.ui.shell.menu_handlers import MenuHandlers
from indelible.ui.shell.menus import Menus
from indelible.ui.shell.narrator import Narrator
from indelible.ui.shell.page_change import PageChange
from indelible.ui.shell.photos import PictureSource, files_in, is_picture, picture_in
from indelible.ui.shell.shortcuts import ShortcutSheet
from indelible.ui.shell.start_page import StartPage
from indelible.ui.widgets import file_dialogs
from indelible.ui.widgets.layouts import discard
from indelible.ui.widgets.screen_reader import install_roles
from indelible.ui.widgets.theme import styled

if TYPE_CHECKING:
    from indelible.ui.shell.other_pages import OtherPages

T = TypeVar("T")


def _load_other_pages() -> "type[OtherPages]":
    """Loads those pages, and the decks that they list."""
    # Imported here because, with the readers and writers of decks, they take over a tenth of a second.
    from indelible.ui.shell.other_pages import OtherPages

    for game in GAMES:
        bundled_decks(game)
    return OtherPages


def _opened(load: Callable[[], Session]) -> Session | Refusal:
    """Returns a refusal and does not raise it, because its type says whether to offer a rescue."""
    try:
        return load()
    except Refusal as refusal:
        return refusal


def _close(opened: Session | Refusal) -> None:
    if isinstance(opened, Session):
        opened.close(background=True)


class Window(QMainWindow):
    def __init__(self, settings: Settings, path: Path | None = None) -> None:
        super().__init__()
        self.settings = settings
        install_roles()
        # By default, Tab on a Mac stops only at fields and lists.
        QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        self.play_page: PlayPage | None = None
        self.handlers: MenuHandlers | None = None
        self.awake = KeepAwake(self)
        self.banner = Banner(self, top=96)
        self.menus = Menus(self, styled(self.menuBar()))
        self.keyboard = AnyLayout(self, self.menus.entries.values())
        # A picture that was dropped or pasted before the game had begun.
        self._picture_waiting: PictureSource | None = None
        self._warned_of_loss = False
        self.page_change = PageChange(self)
        self._example = ExamplePlayer(self.banner)
        self._example.played.connect(self._begin_example)
        self.setAcceptDrops(True)
        self.setMinimumSize(960, 460)
        self._restore_geometry()
        self.menus.refresh()
        self._show_title()
        # The window is shown while its game is read, so the page is built once, at the size that the desktop gave.
        self.open_or_start(path)

    def open_or_start(self, path: Path | None) -> None:
        if path:
            self._open(path, partial(Session.open, path), or_start=True)
        else:
            self.show_start()

    def _restore_geometry(self) -> None:
        # restoreGeometry itself moves a window back from a screen that has gone.
        if not self.restoreGeometry(QByteArray(self.settings.geometry)):
            self.resize(QGuiApplication.primaryScreen().availableSize() * 0.9)
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def tell(self, words: str, label: str = "Dismiss", then: Callable[[], object] | None = None) -> None:
        """Says something that must not be missed, without stopping anyone."""
        self.banner.say(words, label, then or self.banner.hide, urgent=True, dismissable=then is not None)
        self.banner.raise_()

    def recover(self, words: str) -> None:
        """After a fault, some part of the page may be left half built, so dismissing the message redraws it."""

        def carry_on() -> None:
            self.banner.hide()
            if self.play_page:
                self.play_page.refresh()

        self.banner.say(words, "Dismiss", carry_on, urgent=True)
        self.banner.raise_()

    def show_start(self) -> None:
        self._picture_waiting = None
        if self.leave_page():
            self.show_page(StartPage(self.menus.trigger, self.set_up, self.open_session))

    def set_up(self, game: str, after: AnyTable | None = None) -> None:
        """With `after`, the new game is played on that game's map."""
        self._with_other_pages(lambda pages: pages.set_up(game, after))

    def go_closer(self) -> None:
        self._with_other_pages(lambda pages: pages.go_closer())

    def show_decks(self) -> None:
        self._with_other_pages(lambda pages: pages.show_decks(None))

    def show_about(self) -> None:
        self._with_other_pages(lambda pages: pages.show_about())

    def _with_other_pages(self, show: Callable[["OtherPages"], object]) -> None:
        self._change_page(_load_other_pages, lambda loaded: show(loaded(self)))

    def _change_page(
        self, load: Callable[[], T], show: Callable[[T], object], release: Callable[[T], object] | None = None
    ) -> None:
        self._example.cancel()
        self.page_change.start(load, show, release)

    def show_example(self) -> None:
        if os.path.lexists(path := example_path()):
            self.open_session(path)
        else:
            self.page_change.cancel()
            self._example.start()

    def _begin_example(self, events: list[Event]) -> None:
        if os.path.lexists(path := example_path()):
            self.open_session(path)
        else:
            self._open(path, partial(create_example, events))

    def begin(self, events: Iterable[Event]) -> None:
        if self.leave_page():
            picture, self._picture_waiting = self._picture_waiting, None
            session = Session.create(events)
            self.settings.last_table = tuple(player.name for player in session.table.present)
            self._show_game(self._play_page(session, reopened=False))
            if picture is not None:
                self.lay_picture(picture)

    def show_shortcuts(self) -> None:
        if self.play_page:
            self.play_page.sheet_host.toggle(ShortcutSheet)

    def choose_session(self) -> None:
        if path := file_dialogs.file_to_open(self, "Open a game", file_dialogs.SESSIONS):
            self.open_session(path)

    def open_session(self, path: Path, news: str = "") -> None:
        """The present game is only put away once the other has opened. `news` is told then."""
        if self.play_page and same_file(self.play_page.controller.session.path, path):
            self.page_change.cancel()
        else:
            self._open(path, partial(Session.open, path), news)

    def _open(self, path: Path, load: Callable[[], Session], news: str = "", or_start: bool = False) -> None:
        self._change_page(partial(_opened, load), partial(self._show_opened, path, news, or_start), _close)

    def _show_opened(self, path: Path, news: str, or_start: bool, opened: Session | Refusal) -> None:
        if isinstance(opened, Refusal):
            self._cannot_open(path, opened, or_start)
        elif not self.leave_page():
            opened.close(background=True)
        else:
            self._show_game(self._play_page(opened, reopened=True))
            if news:
                self.tell(news)

    def _cannot_open(self, path: Path, refusal: Refusal, or_start: bool) -> None:
        if or_start:
            self.show_start()
        if isinstance(refusal, Damaged):
            self.tell(str(refusal), "Rescue it into a new file", partial(self._rescue, path))
        else:
            self.tell(str(refusal))

    def open_path(self, path: Path, asked: bool = False) -> None:
        """A game, a picture for the beginning map, or a deck. Unless `asked` for, it puts no open game away."""
        game = path.suffix.lower() == SUFFIX
        if not game and is_picture(path):
            self.lay_picture(path)
        elif self.play_page and not asked:
            if not same_file(self.play_page.controller.session.path, path):
                what = f"Open {path.name}" if game else f"{path.name} is not a picture. Read it as a deck"
                words = f"{what}? This game will be put away, and stays saved."
                self.tell(words, "Open it" if game else "Read it", partial(self.open_path, path, True))
        elif game:
            self.open_session(path)
        else:
            self._with_other_pages(lambda pages: pages.show_decks(path))

    def lay_picture(self, source: PictureSource) -> None:
        if self.handlers:
            self.handlers.photos.lay(source)
        else:
            self._with_other_pages(partial(self._hold_picture, source))

    def _hold_picture(self, source: PictureSource, pages: "OtherPages") -> None:
        if pages.is_setting_up():
            self._picture_waiting = source
            self.tell("That picture will be the beginning map.")
        else:
            self.tell("A picture can be the beginning map. Start a game, then drop it on the paper.")

    def paste_picture(self) -> None:
        if (source := picture_in(QGuiApplication.clipboard().mimeData())) is not None:
            self.lay_picture(source)
        elif self.play_page:
            self.play_page.controller.hinted.emit("There is no picture on the clipboard.")

    def _rescue(self, path: Path) -> None:
        try:
            rescued = worker.call(partial(rescue, path))
        except Refusal as refusal:
            self.tell(str(refusal))
            return
        self.open_session(rescued.path, rescued.message)

    def _play_page(self, session: Session, reopened: bool) -> PlayPage:
        menus = QMargins(0, self.menuBar().sizeHint().height(), 0, 0)
        page = PlayPage(session, self.settings, reopened, self.size().shrunkBy(menus))
        page.apply_settings()
        return page

    def _show_game(self, page: PlayPage) -> None:
        self.play_page, session = page, page.controller.session
        # Its thumbnail is out of date from the first move.
        thumbnail_cache.forget(session.path)
        session.drop_veiled_name()
        recent.remember(session.path)
        # This game's picture may also be kept under a name that its file once had, or that a copy has.
        page.controller.veiled.connect(thumbnail_cache.clear)
        self.handlers = MenuHandlers(page)
        page.controller.asked.connect(self.menus.trigger)
        page.controller.changed.connect(self._show_title)
        page.map_area.poll.timeout.connect(self._withdraw_warning)
        self.show_page(page)
        page.take_focus()
        Narrator(page)
        self.awake.hold()

    def show_page(self, page: QWidget) -> None:
        window_first()
        if old := self.takeCentralWidget():
            old.setParent(self)
            discard(old)
        self.setCentralWidget(page)
        page.show()
        page.setFocus()
        self.banner.hide()
        self.banner.raise_()
        self.menus.refresh()
        self._show_title()

    def _show_title(self) -> None:
        # Qt reads [*] as a placeholder, and [*][*] as the characters themselves.
        title = self.play_page.controller.table.title.replace("[*]", "[*][*]") if self.play_page else ""
        self.setWindowTitle(f"{title} — Indelible" if title else "Indelible")

    def leave_page(self) -> bool:
        """False, the first time, if leaving now would lose something that no disk holds."""
        self._example.cancel()
        self.page_change.cancel()
        if not (page := self.play_page) or not self.handlers:
            other = self.centralWidget()
            return other is None or other.close()
        page.canvas.editor.finish_stroke()
        page.controller.flush_fields()
        session = page.controller.session
        saved = session.flush()
        if not saved and not session.safe and not self._warned_of_loss:
            self._warned_of_loss = True
            words = (
                "The latest moves could not be saved anywhere. Save the game elsewhere, or leave again to lose them."
            )
            self.tell(words, "Save As…", self.handlers.save_as)
            return False
        if saved:
            # Not at the veil itself, since a read-only window that follows this file has yet to read it.
            session.drop_veiled_name()
        self.handlers.put_away()
        page.controller.close()
        self.play_page = self.handlers = None
        self._warned_of_loss = False
        self.awake.release()
        self.settings.save()
        return True

    def _withdraw_warning(self) -> None:
        """Once the game is safe again, a later loss gets its own warning."""
        if self._warned_of_loss and self.play_page and self.play_page.controller.session.status.kind == "saved":
            self._warned_of_loss = False
            self.banner.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Comes first whenever more than the map is repainted."""
        window_first()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.leave_page():
            event.ignore()
            return
        self.settings.geometry = bytes(self.saveGeometry().data())
        self.settings.save()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(files_in(event.mimeData())) or event.mimeData().hasImage())

    def dropEvent(self, event: QDropEvent) -> None:
        if files := files_in(event.mimeData()):
            self.open_path(files[0])
        elif (image := picture_in(event.mimeData())) is not None:
            self.lay_picture(image)
