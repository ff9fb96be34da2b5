"""The map, the present and the history as one web page that needs nothing but itself."""

from base64 import b64encode
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import ImageColor
from PySide6.QtGui import QImage

from indelible.book.book import Book, book_of
from indelible.book.chapters import Chapter
from indelible.book.history import account_of
from indelible.book.present import PEOPLE, TITLE, Present
from indelible.bundled import resource
from indelible.export.datelines import Datelines
from indelible.export.layout.map_layout import MapLayout
from indelible.export.layout.story_preview import chronicle_preview
from indelible.export.options import Options
from indelible.export.web.lettering import Outlines
from indelible.export.web.pictures import data_address, overlay_address
from indelible.export.web.targets import Targets
from indelible.files import written_whole
from indelible.games.core.table import AnyTable
from indelible.refusal import require
from indelible.worker import checkpoint, off_worker, report_progress
from indelible.world.palette import Palette

# Phones give up on pictures much larger than this.
MAX_SIDE = 8_192
USUAL_PIXELS = 12_000_000


class MapView(NamedTuple):
    """The map as a chapter ended."""

    chapter: Chapter
    # A data address. The last view's is the whole picture, and any other's lies over that.
    picture: str
    # SVG.
    names: str
    targets: dict[str, Any]


def write(table: AnyTable, path: Path, options: Options) -> None:
    sheet = table.world.sheet
    shape = sheet.width / sheet.height
    width = options.width or int(min(sheet.width, (USUAL_PIXELS * shape) ** 0.5, MAX_SIDE * min(shape, 1)))
    require(
        max(width, round(width / shape)) <= MAX_SIDE, f"A web page’s map can be up to {MAX_SIDE:,} pixels on a side."
    )
    book = book_of(table, options.book_view(table))
    page = _WebPage(book, width, options.names)
    stops = [chapter for chapter in book.chapters if chapter.landmark]
    for number, chapter in enumerate(reversed(stops)):
        page.add_earlier_view(chapter)
        report_progress(0.95 * (number + 1) / len(stops))
    text = off_worker(page.text)
    with written_whole(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def preview(table: AnyTable, options: Options, width: int) -> QImage:
    return chronicle_preview(table, book_of(table, options.book_view(table)), options, width, frame=False)


class _WebPage:
    def __init__(self, book: Book, width: int, names: bool) -> None:
        self._book, self._width, self._names = book, width, names
        self._views: list[MapView] = []
        self._outlines, self._targets = Outlines(), Targets(book)
        self._base: QImage | None = None
        # Worked out here because `text` runs off the worker, where there may be no geometry.
        present = Present(book)
        self._premise, self._sections = present.premise, present.sections
        self._places = []
        for place in book.gazetteer:
            self._places.append((place, present.place(place.id)))
            checkpoint()

    def add_earlier_view(self, chapter: Chapter) -> None:
        map_layout = MapLayout.bare(chapter.scene, self._width)
        # Painted before it is lettered, so that the names are no part of the picture.
        picture = map_layout.image()
        encode = partial(overlay_address, picture, self._base) if self._base else partial(data_address, picture)
        self._base = self._base or picture
        address = off_worker(encode)
        map_layout.letter(self._names)
        assert map_layout.lettering
        names = self._outlines.markup(map_layout.lettering, map_layout.area)
        targets = self._targets.view(chapter.scene, map_layout.lettering)
        self._views.insert(0, MapView(chapter, address, names, targets))

    def text(self) -> str:
        book, sheet, paper = self._book, self._book.scene.sheet, self._book.scene.palette.background
        pages = Environment(
            loader=FileSystemLoader(resource("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        return pages.get_template("world.html").render(
            book=book,
            premise=self._premise,
            account_of=partial(account_of, book),
            sections=self._sections,
            places=self._places,
            datelines=Datelines(book),
            present_title=TITLE,
            people=PEOPLE,
            views=self._views,
            # A chapter with no map of its own is read beside the next one's.
            view_of=[sum(chapter.landmark for chapter in book.chapters[:n]) for n in range(len(book.chapters))],
            outlines=self._outlines,
            sheet=sheet,
            paper=paper,
            on_paper=Palette("parchment").ink,
            on_dark=Palette("night").ink,
            serif=_typeface("fontpkg_eb_garamond", "EBGaramond[wght].ttf"),
            sans=_typeface("fontpkg_atkinson_hyperlegible", "AtkinsonHyperlegible-Regular.ttf"),
            world={
                "title": book.title,
                "sheet": list(sheet),
                "density": self._width / sheet.width,
                "dark": max(ImageColor.getrgb(paper)) < 128,
                "views": [view.targets for view in self._views],
                "shapes": self._targets.shapes,
                "placeOf": self._targets.place_of,
            },
        )


def _typeface(package: str, name: str) -> str:
    spec = find_spec(package)
    assert spec and spec.submodule_search_locations
    return b64encode(Path(spec.submodule_search_locations[0], "files", name).read_bytes()).decode()
