"""Lays and turns the photo under the beginning map. A large one takes seconds, so that is done in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QImage, QPixmap

from indelible.games.core.ink import LayPicture
from indelible.refusal import Refusal
from indelible.render.picture_files import holds_picture, picture_of_image, read_picture, turned
from indelible.ui.background import BackgroundTask
from indelible.ui.controller import GameController
from indelible.ui.widgets.file_dialogs import PICTURE_SUFFIXES
from indelible.worker import off_worker
from indelible.world.marks import Picture
from indelible.world.stroke import Box

# A file, or pixels from the clipboard or from another program's window.
PictureSource = Path | QImage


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
        # Makes the picture that is being worked on.
        self._make: Callable[[], Picture] | None = None
        self._task = BackgroundTask(self)
        self._task.finished.connect(self._lay)
        self._task.refused.connect(controller.hinted)

    @property
    def busy(self) -> bool:
        return self._task.busy

    def lay(self, source: PictureSource) -> None:
        self._start(partial(_read, source), "Laying the picture…")

    def turn(self) -> None:
        """A click that comes while the last is still being worked on turns what that one gives."""
        if self.busy and (earlier := self._make):
            self._start(lambda sheet: turned(earlier(), sheet), "Turning the picture…")
        elif picture := self._controller.table.world.picture:
            self._start(partial(turned, picture), "Turning the picture…")

    def remove(self) -> None:
        self.close()
        self._controller.send(LayPicture(None))

    def close(self) -> None:
        self._task.cancel()

    def _start(self, make: Callable[[Box], Picture], saying: str) -> None:
        table = self._controller.table
        try:
            # Asks the rules first, so that nobody waits for a refusal.
            LayPicture(None).apply(table)
        except Refusal as refusal:
            self._controller.hinted.emit(str(refusal))
            return
        self._controller.hinted.emit(saying)
        self._make = partial(make, table.world.sheet)
        self._task.start(partial(off_worker, self._make))

    def _lay(self, picture: Picture) -> None:
        self._make = None
        if self._controller.send(LayPicture(picture)):
            self._controller.hinted.emit("The picture lies under the ink. If it is on its side, turn it.")


def _read(source: PictureSource, sheet: Box) -> Picture:
    return read_picture(source, sheet) if isinstance(source, Path) else picture_of_image(source, sheet)
