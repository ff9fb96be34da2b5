"""A PDF in the making. Qt does not say when a write fails, so it writes to memory."""

from io import BytesIO

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QPdfWriter

_CHUNK = 1 << 20


class PdfInMemory:
    def __init__(self, title: str, resolution: int) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        self.writer = QPdfWriter(self._buffer)
        self.writer.setTitle(title)
        self.writer.setCreator("Indelible")
        self.writer.setResolution(resolution)

    def __bytes__(self) -> bytes:
        """Copied in chunks, so that on another thread it lets the window run."""
        written, copy = self._buffer.data(), BytesIO()
        for start in range(0, written.size(), _CHUNK):
            copy.write(written.mid(start, _CHUNK).data())
        return copy.getvalue()
