"""A campaign wiki that opens as an Obsidian vault: its notes and their pictures."""

from io import BytesIO
from pathlib import Path, PurePosixPath

from indelible.export.encoding.folder import Folder
from indelible.export.encoding.png_file import encode_png
from indelible.export.encoding.wiki_notes import MAP, WikiNotes
from indelible.export.formats.png import encode
from indelible.export.layout.book import book_of
from indelible.export.layout.map_layout import MapLayout, map_layout_of
from indelible.export.layout.vignette import Vignettes
from indelible.export.options import Options
from indelible.export.progress import Work, between, share
from indelible.games.core.table import AnyTable

PICTURE = 720, 450
CHAPTER_WIDTH = 1920


def write(table: AnyTable, path: Path, options: Options) -> Work[None]:
    book = yield from between(0, 0.05, book_of(table, options))
    wiki, notes = WikiNotes(book), {}
    for name, text in wiki.notes():
        notes[name] = text
        yield 0.05
    pictures = [_picture(name) for name in (MAP, *wiki.chapters, *wiki.places.values())]
    # An old picture may show what has been veiled since.
    needs = None if table.world.withheld else _picture_of_note
    with Folder(path, [*notes, *pictures], needs) as folder:
        for name, text in notes.items():
            folder.add(name, text.encode())
            yield 0.05
        map_layout = yield from between(0.05, 0.1, map_layout_of(table, options.for_whole_map()))
        folder.add(_picture(MAP), (yield from between(0.1, 0.25, _png(map_layout))))
        for number, (name, chapter) in enumerate(zip(wiki.chapters, book.chapters, strict=True)):
            map_layout = MapLayout.bare(chapter.scene, CHAPTER_WIDTH)
            work = share(number, len(book.chapters), _lettered_png(map_layout, options.names))
            folder.add(_picture(name), (yield from between(0.25, 0.6, work)))
        vignettes = Vignettes()
        for count, (number, name) in enumerate(wiki.places.items()):
            drawing = vignettes.picture(book.scene, book.places[number].marks, *PICTURE)
            encode_png((yield from between(0.6, 1, share(count, len(wiki.places), drawing))), picture := BytesIO())
            folder.add(_picture(name), picture.getvalue())


def _lettered_png(map_layout: MapLayout, names: bool) -> Work[bytes]:
    yield from between(0, 0.2, map_layout.letter(names))
    return (yield from between(0.2, 1, _png(map_layout)))


def _png(map_layout: MapLayout) -> Work[bytes]:
    yield from encode(map_layout, picture := BytesIO())
    return picture.getvalue()


def _picture(name: str) -> str:
    return f"Pictures/{name}.png"


def _picture_of_note(note: str) -> str:
    return _picture(PurePosixPath(note).stem)
