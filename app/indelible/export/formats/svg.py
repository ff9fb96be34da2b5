"""The map as vectors: a named group for each layer, and inside it one for each Mark."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TextIO
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from indelible.book.wording import printable
from indelible.export.formats import png
from indelible.export.layout.map_layout import MapLayout, map_layout_of
from indelible.export.options import DPI, Options
from indelible.files import written_whole
from indelible.games.chronicle import layer_name
from indelible.games.core.table import AnyTable
from indelible.render.painter import MapPainter
from indelible.worker import checkpoint, report_progress
from indelible.world.marks import Mark
from indelible.world.stroke import SYMBOLS, Box

_SPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)
# What Qt repeats on every group, though it says nothing.
_IDLE = {"fill-opacity": "1", "stroke-opacity": "1", "vector-effect": "none", "opacity": "1", "stroke": "none"}
_STROKES_AT_ONCE = 200
# Qt finds an image only under this very prefix, which the document declares.
_LINK, _PREFIXED_LINK = "{http://www.w3.org/1999/xlink}href", "xlink:href"


def write(table: AnyTable, path: Path, options: Options) -> None:
    map_layout = map_layout_of(table, options)
    with written_whole(path) as draft, draft.open("w", encoding="utf-8") as file:
        _SvgDocument(table, map_layout, options, file).write()


# It shows the same picture as a PNG.
preview = png.preview


class _SvgDocument:
    def __init__(self, table: AnyTable, map_layout: MapLayout, options: Options, file: TextIO) -> None:
        self._table, self._map_layout, self._options, self._file = table, map_layout, options, file

    def write(self) -> None:
        map_layout, put = self._map_layout, self._file.write
        size = [
            f"{n / DPI * 25.4:.1f}mm" if self._options.paper_size else n for n in (map_layout.width, map_layout.height)
        ]
        put(f'<?xml version="1.0" encoding="UTF-8"?>\n<svg {_SPACES} version="1.1" width="{size[0]}" ')
        put(f'height="{size[1]}" viewBox="0 0 {map_layout.width} {map_layout.height}">\n')
        put(f"<title>{escape(printable(self._table.title))}</title>\n")
        put(f'<defs><clipPath id="map"><rect {_placed(map_layout.place)}/></clipPath></defs>\n')
        self._write_paper()
        painter, area = map_layout.map_painter, map_layout.area
        self._shared(
            "ground", "Land and sea", partial(painter.paint_ground, area=area, paper=not map_layout.transparent)
        )
        # Every wash lies under all ink, so each layer's washes have a group of their own.
        self._open("washes", "Washes", clipped=False)
        self._layers(washes=True)
        put("</g>\n")
        self._layers(washes=False)
        self._shared("frame", "Frame", partial(painter.paint_frame, area=area))
        self._open("names", "Names and dice")
        names = self._shapes(partial(map_layout.paint_names, part=map_layout.area), on_map=True)
        put(names + "</g>\n")
        if margins := map_layout.margins:
            self._open("margins", "Title, frame and legend", clipped=False)
            around = self._shapes(partial(margins.paint, top=0, bottom=map_layout.height), on_map=False)
            put(around + "</g>\n")
        put("</svg>\n")

    def _write_paper(self) -> None:
        map_layout, put = self._map_layout, self._file.write
        if not map_layout.transparent:
            self._open("paper", "Paper", clipped=False)
            paper = map_layout.scene.palette.background
            put(f'<rect width="{map_layout.width}" height="{map_layout.height}" fill="{paper}"/>\n')
            put('<g clip-path="url(#map)">\n')
            bare = MapPainter(replace(map_layout.scene, marks=(), picture=None))
            put(self._shapes(partial(bare.paint_paper, area=map_layout.area), on_map=True) + "</g></g>\n")
        if picture := map_layout.scene.picture:
            # As it is stored: Qt would turn a photo into a PNG ten times the size.
            corners = zip(picture.box, map_layout.area[:2] * 2, map_layout.place[:2] * 2, strict=True)
            box = Box(*(start + (at - origin) * map_layout.scale for at, origin, start in corners))
            kind = "png" if picture.data.startswith(b"\x89PNG") else "jpeg"
            self._open("picture", "Picture")
            put(f'<image {_placed(box)} preserveAspectRatio="none" ')
            put(f'xlink:href="data:image/{kind};base64,{b64encode(picture.data).decode()}"/></g>\n')

    def _shared(self, key: str, name: str, paint: Callable[[QPainter], None]) -> None:
        """A group for something that belongs to no Mark, if the map has it."""
        if shapes := self._shapes(paint, on_map=True):
            self._open(key, name)
            self._file.write(shapes + "</g>\n")

    def _layers(self, washes: bool) -> None:
        scene, kind = self._map_layout.scene, "washes" if washes else "layer"
        marks = [mark for mark in scene.marks if _parts(mark, washes)]
        on_layer = {layer: list(group) for layer, group in groupby(marks, lambda mark: mark.layer)}
        done = 0
        for layer in scene.layers:
            if layer.id not in on_layer:
                continue
            self._open(f"{kind}-{layer.id}", layer_name(self._table, layer) + " (washes)" * washes)
            for mark in on_layer[layer.id]:
                self._mark(mark, washes)
                done += 1
                if not washes:
                    report_progress(done / len(marks))
            self._file.write("</g>\n")

    def _mark(self, mark: Mark, washes: bool) -> None:
        map_layout, name = self._map_layout, printable(mark.name) * self._options.names
        label = f" inkscape:label={quoteattr(name)}><title>{escape(name)}</title" if name else ""
        begun = False
        for part in _parts(mark, washes):
            painter = map_layout.map_painter
            paint = painter.paint_washes if washes and not mark.fog else painter.paint_ink
            shapes = self._shapes(partial(paint, area=map_layout.area, marks=[part]), on_map=True)
            if shapes and not begun:
                self._file.write(f'<g id="{"wash" if washes else "mark"}-{mark.id}"{label}>\n')
                begun = True
            self._file.write(shapes)
            checkpoint()
        self._file.write("</g>\n" * begun)

    def _open(self, key: str, name: str, clipped: bool = True) -> None:
        label, clip = quoteattr(printable(name)), ' clip-path="url(#map)"' * clipped
        self._file.write(f'<g id="{key}" inkscape:groupmode="layer" inkscape:label={label} aria-label={label}{clip}>\n')

    def _shapes(self, paint: Callable[[QPainter], None], on_map: bool) -> str:
        """What `paint` draws, without the document that Qt wraps it in."""
        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setSize(QSize(self._map_layout.width, self._map_layout.height))
        with QPainter(generator) as painter, self._map_layout.on_map(painter) if on_map else nullcontext():
            paint(painter)
        document = ElementTree.fromstring(printable(bytes(buffer.data().data()).decode()))
        shapes = []
        for group in document.iterfind("{*}g/{*}g"):
            shapes.append(_tidy(group))
            checkpoint()
        return "".join(shapes)


def _parts(mark: Mark, washes: bool) -> list[Mark]:
    """A Mark's washes or its ink, in pieces small enough to be parsed without holding up the window."""
    if mark.fog:
        # It goes with the washes, to lie under all ink.
        return [mark] if washes else []
    pens = {stroke.pen for stroke in mark.strokes}
    if not pens <= SYMBOLS:
        # Its terrain is fitted to the ground as a whole.
        return [mark] if not washes or pens & {"wash", "border"} else []
    strokes = tuple(stroke for stroke in mark.strokes if (stroke.pen == "wash") == washes)
    return [replace(mark, strokes=strokes[n : n + _STROKES_AT_ONCE]) for n in range(0, len(strokes), _STROKES_AT_ONCE)]


def _tidy(group: ElementTree.Element) -> str:
    if not len(group):
        return ""
    for element in group.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {
            name.replace(_LINK, _PREFIXED_LINK): value
            for name, value in element.attrib.items()
            if _IDLE.get(name) != value and not (element is group and name.startswith("font"))
        }
    group.tail = "\n"
    return ElementTree.tostring(group, encoding="unicode")


def _placed(box: Box) -> str:
    return f'x="{box.left:.2f}" y="{box.top:.2f}" width="{box.width:.2f}" height="{box.height:.2f}"'
