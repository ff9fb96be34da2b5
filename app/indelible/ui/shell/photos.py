"""Lays and turns the photo under the beginning map. A large one takes seconds, so that is done on another thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QTimer
from PySide6.QtGui import QImage, QPixmap

from indelible.games.core.ink import LayPicture
from indelible.refusal import Refusal
from indelible.render.picture_files import holds_picture, picture_of_image, read_picture, turned
from indelible.ui.controller import GameController
from indelible.ui.widgets.file_dialogs import PICTURE_SUFFIXES
from indelible.world.marks import Picture
from indelible.world.stroke import Box

# A file, or pixels from the clipboard or from another program's window.
PictureSource = Path | QImage
POLL_MILLISECONDS = 30


def files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES or holds_picture(path)


def picture_in(data: QMimeData | None) -> PictureSource | None:
    """A copied file comes first, since the Finder puts that file's icon beside it as an image."""
    if data is None:
        return None
    if files := files_in(data):
        return files[0] if is_picture(files[0]) else None
    image = data.imageData() if data.hasImage() else None
    image = image.toImage() if isinstance(image, QPixmap) else image
    return image if isinstance(image, QImage) and not image.isNull() else None


class Photos(QObject):
    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._worker = ThreadPoolExecutor(1, "photo")
        self._latest: Future[Picture] | None = None
        self._poll = QTimer(self, interval=POLL_MILLISECONDS)
        self._poll.timeout.connect(self._lay_when_ready)

    @property
    def busy(self) -> bool:
        return self._latest is not None

    def lay(self, source: PictureSource) -> None:
        self._start(partial(_read, source), "Laying the picture…")

    def turn(self) -> None:
        """A click that comes while the last is still being worked on turns what that one gives."""
        if earlier := self._latest:
            self._start(lambda sheet: turned(earlier.result(), sheet), "Turning the picture…")
        elif picture := self._controller.table.world.picture:
            self._start(partial(turned, picture), "Turning the picture…")

    def remove(self) -> None:
        self._forget()
        self._controller.send(LayPicture(None))

    def close(self) -> None:
        self._forget()
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _forget(self) -> None:
        self._latest = None
        self._poll.stop()

    def _start(self, make: Callable[[Box], Picture], saying: str) -> None:
        table = self._controller.table
        try:
            # Asks the rules first, so that nobody waits for a refusal.
            LayPicture(None).apply(table)
        except Refusal as refusal:
            self._controller.hinted.emit(str(refusal))
            return
        self._controller.hinted.emit(saying)
        self._latest = self._worker.submit(make, table.world.sheet)
        self._poll.start()

    def _lay_when_ready(self) -> None:
        if not (work := self._latest) or not work.done():
            return
        self._forget()
        try:
            if self._controller.send(LayPicture(work.result())):
                self._controller.hinted.emit("The picture lies under the ink. If it is on its side, turn it.")
        except Refusal as refusal:
            self._controller.hinted.emit(str(refusal))


def _read(source: PictureSource, sheet: Box) -> Picture:
    return read_picture(source, sheet) if isinstance(source, Path) else picture_of_image(source, sheet)
