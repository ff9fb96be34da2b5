"""The map and its story as one web page that needs nothing but itself."""

from base64 import b64encode
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from indelible.bundled import resource
from indelible.drawing.labels.label import Places
from indelible.export.background import aside
from indelible.export.encoding.pixels import as_webp
from indelible.export.layout.book import Book, book_of
from indelible.export.layout.chapters import Chapter
from indelible.export.layout.gazetteer import GazetteerEntry
from indelible.export.layout.map_layout import MapLayout
from indelible.export.options import Options
from indelible.export.progress import Work, between, share
from indelible.files import written_whole
from indelible.games.core.table import AnyTable
from indelible.refusal import require
from indelible.world.palette import PAPERS, ink_colour

# Phones give up on pictures much larger than this.
MAX_SIDE = 8_192
USUAL_PIXELS = 12_000_000


def write(table: AnyTable, path: Path, options: Options) -> Work[None]:
    sheet = table.world.sheet
    shape = sheet.width / sheet.height
    width = options.width or int(min(sheet.width, (USUAL_PIXELS * shape) ** 0.5, MAX_SIDE * min(shape, 1)))
    require(
        max(width, round(width / shape)) <= MAX_SIDE, f"A web page’s map can be up to {MAX_SIDE:,} pixels on a side."
    )
    book = yield from between(0, 0.1, book_of(table, options))
    stops = [chapter for chapter in book.chapters if chapter.landmark]
    views = []
    for number, chapter in enumerate(stops):
        view = yield from between(0.1, 0.95, share(number, len(stops), _view(book, chapter, width, options.names)))
        views.append(view)
    page = yield from between(0.95, 1, aside(partial(_page, book, views)))
    with written_whole(path) as draft:
        draft.write_text(page, encoding="utf-8", newline="\n")


def _view(book: Book, chapter: Chapter, width: int, names: bool) -> Work[dict[str, Any]]:
    """The map as a chapter ended: its picture, which places are on it, and where their names stand."""
    map_layout = MapLayout.bare(chapter.scene, width)
    yield from between(0, 0.1, map_layout.letter(names))
    image = yield from between(0.1, 0.6, map_layout.image())
    picture = yield from between(0.6, 1, aside(partial(as_webp, image)))
    assert map_layout.lettering
    labels = map_layout.lettering.labels + (map_layout.lettering.key.markers if map_layout.lettering.key else [])
    return {
        "chapter": chapter,
        "picture": b64encode(picture).decode(),
        "places": [place.id for place in chapter.scene.places if place.id in book.places],
        "names": [
            (place.id, np.rint(label.outline.exterior.coords).astype(int).ravel().tolist())
            for label in labels
            if (place := book.place_of(label.mark))
        ],
    }


def _page(book: Book, views: list[dict[str, Any]]) -> str:
    pages = Environment(
        loader=FileSystemLoader(resource("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template("world.html").render(
        book=book,
        views=views,
        paper=PAPERS[book.scene.paper],
        on_paper=partial(ink_colour, paper="parchment"),
        on_dark=partial(ink_colour, paper="night"),
        typeface=b64encode(_garamond()).decode(),
        world={
            "sheet": list(book.scene.sheet),
            "views": [{"places": view["places"], "names": view["names"]} for view in views],
            "places": {number: _outline(place) for number, place in book.places.items()},
        },
    )


def _garamond() -> bytes:
    spec = find_spec("fontpkg_eb_garamond")
    assert spec and spec.submodule_search_locations
    return Path(spec.submodule_search_locations[0], "files", "EBGaramond[wght].ttf").read_bytes()


def _outline(place: GazetteerEntry) -> dict[str, Any]:
    def flat(at: Places) -> list[int]:
        numbers: list[int] = np.rint(at.view(np.float64)).astype(int).tolist()
        return numbers

    footprint = place.footprint
    return {
        "box": [round(side) for side in footprint.box],
        "lines": [flat(line) for line in footprint.lines],
        "areas": [[flat(ring) for ring in rings] for rings in footprint.areas],
        "discs": [(round(at.real), round(at.imag), round(radius)) for at, radius in footprint.discs],
    }
