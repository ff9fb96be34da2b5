"""A PDF in the making. Qt does not say when a write fails, so it writes to memory."""

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QPdfWriter


class PdfInMemory:
    def __init__(self, title: str, resolution: int) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        self.writer = QPdfWriter(self._buffer)
        self.writer.setTitle(title)
        self.writer.setCreator("Indelible")
        self.writer.setResolution(resolution)

    def __bytes__(self) -> bytes:
        return bytes(self._buffer.data().data())
