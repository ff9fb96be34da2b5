"""A campaign wiki that opens as an Obsidian vault: its notes and their pictures."""

from io import BytesIO
from pathlib import Path, PurePosixPath

from PySide6.QtGui import QImage

from indelible.book.book import book_of
from indelible.export.encoding.folder import Folder
from indelible.export.encoding.png_file import encode_png
from indelible.export.encoding.wiki_notes import MAP, WikiNotes
from indelible.export.formats.png import png_bytes
from indelible.export.layout.map_layout import MapLayout, map_layout_of
from indelible.export.layout.story_preview import chronicle_preview, place_preview
from indelible.export.layout.vignette import Vignettes
from indelible.export.options import Options
from indelible.games.core.table import AnyTable
from indelible.worker import checkpoint, report_progress

PICTURE = 720, 450
CHAPTER_WIDTH = 1920


def write(table: AnyTable, path: Path, options: Options) -> list[str]:
    """Returns a sentence for each file that it could not replace or remove."""
    book = book_of(table, options.book_view(table))
    wiki, notes = WikiNotes(book), {}
    for name, text in wiki.notes():
        notes[name] = text
        checkpoint()
    pictures = [_picture(name) for name in (MAP, *wiki.chapters, *wiki.places.values())]
    # An old picture may show what has been veiled since.
    needs = None if table.world.withheld else _picture_of_note
    with Folder(path, [*notes, *pictures], needs) as folder:
        for name, text in notes.items():
            folder.add(name, text.encode())
            checkpoint()
        map_layout = map_layout_of(table, options.for_whole_map())
        folder.add(_picture(MAP), png_bytes(map_layout))
        for number, (name, chapter) in enumerate(zip(wiki.chapters, book.chapters, strict=True)):
            map_layout = MapLayout.bare(chapter.scene, CHAPTER_WIDTH)
            map_layout.letter(options.names)
            folder.add(_picture(name), png_bytes(map_layout))
            report_progress(0.2 + 0.4 * number / len(book.chapters))
        vignettes = Vignettes()
        for count, (number, name) in enumerate(wiki.places.items()):
            drawing = vignettes.picture(book.scene, book.places[number].marks, *PICTURE)
            encode_png(drawing, picture := BytesIO())
            folder.add(_picture(name), picture.getvalue())
            report_progress(0.6 + 0.4 * count / len(wiki.places))
    return folder.left_alone


def preview(table: AnyTable, options: Options, width: int) -> QImage:
    book = book_of(table, options.book_view(table))
    return place_preview(book, width) if book.gazetteer else chronicle_preview(table, book, options, width, frame=True)


def _picture(name: str) -> str:
    return f"Pictures/{name}.png"


def _picture_of_note(note: str) -> str:
    return _picture(PurePosixPath(note).stem)
