"""The names and dice as SVG, so that they are sharp at any zoom. An outline used in several views is stored once."""

import re
from base64 import b64decode
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from indelible.book.wording import printable
from indelible.export.web.pictures import data_address
from indelible.render.names import Lettering
from indelible.worker import checkpoint
from indelible.world.stroke import Box

# What Qt repeats on every group, though it says nothing.
_IDLE = {"fill-opacity": "1", "stroke-opacity": "1", "vector-effect": "none", "opacity": "1", "stroke": "none"}
_COMMAND = re.compile(r"([MLC])([^MLCZ]*)|Z")


class Outlines:
    def __init__(self) -> None:
        # The id of each path, by its data.
        self.paths: dict[str, str] = {}
        # The same for the pictures among the names, which are the locator and any emoji, by their data addresses.
        self.images: dict[str, str] = {}
        self._ids: dict[str, str] = {}

    def markup(self, lettering: Lettering, sheet: Box) -> str:
        """SVG elements in map units, which refer to `paths` and `images`."""
        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        with QPainter(generator) as painter:
            lettering.paint(painter, sheet)
        document = ElementTree.fromstring(printable(bytes(buffer.data().data()).decode()))
        groups = []
        for group in document.iterfind("{*}g/{*}g"):
            if len(group):
                groups.append(self._group(group))
                checkpoint()
        return "".join(groups)

    def _group(self, group: ElementTree.Element) -> str:
        for element in group.iter():
            element.tag, element.tail = element.tag.rpartition("}")[2], None
            idle = ("font", "stroke") if element.get("stroke") == "none" else ("font",)
            element.attrib = {
                name.rpartition("}")[2]: value
                for name, value in element.attrib.items()
                if _IDLE.get(name) != value and not (element is group and name.startswith(idle))
            }
            if element.tag == "path":
                element.tag = "use"
                element.set("href", f"#{self._id(element.attrib.pop('d', ''))}")
            elif element.tag == "image":
                x, y, width, height = (element.get(name, "0") for name in ("x", "y", "width", "height"))
                placed = f"matrix({width} 0 0 {height} {x} {y})"
                element.tag, element.attrib = "use", {"href": f"#{self._image_id(element.attrib['href'])}"}
                element.set("transform", placed)
        group.text = None
        return ElementTree.tostring(group, encoding="unicode")

    def _id(self, data: str) -> str:
        if data not in self._ids:
            self._ids[data] = self.paths.setdefault(_shortened(data), f"o{len(self.paths)}")
        return self._ids[data]

    def _image_id(self, address: str) -> str:
        if address not in self._ids:
            # Qt writes every picture as a PNG, which is far larger.
            picture = QImage.fromData(b64decode(address.partition(",")[2]))
            self._ids[address] = self.images.setdefault(data_address(picture), f"i{len(self.images)}")
        return self._ids[address]


def _shortened(data: str) -> str:
    """Qt writes whole positions to six figures. Steps from the last point, in tenths, take a third of the room."""
    parts, at, start = [], (0, 0), (0, 0)
    for command, numbers in _COMMAND.findall(data):
        if not command:
            parts.append("z")
            at = start
            continue
        tenths = [round(10 * float(number)) for number in numbers.replace(",", " ").split()]
        parts.append(command.lower() + " ".join(f"{(n - at[i % 2]) / 10:g}" for i, n in enumerate(tenths)))
        at = tenths[-2], tenths[-1]
        start = at if command == "M" else start
    return re.sub(r"(?<!\d)0\.", ".", "".join(parts).replace(" -", "-"))
