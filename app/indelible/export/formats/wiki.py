"""A campaign wiki that opens as an Obsidian vault: its notes and their pictures."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath

from PySide6.QtGui import QImage

from indelible.book.book import Book, book_of
from indelible.export.encoding.folder import Folder
from indelible.export.encoding.png_file import encode_png
from indelible.export.formats.png import png_bytes
from indelible.export.layout.map_layout import MapLayout, map_layout_of
from indelible.export.layout.story_preview import chronicle_preview, place_preview
from indelible.export.layout.vignette import Vignettes
from indelible.export.options import Options
from indelible.export.wiki.cut_outs import CutOuts
from indelible.export.wiki.map_notes import NoteWriter, map_key
from indelible.export.wiki.note_text import NoteText
from indelible.export.wiki.notes import picture_path
from indelible.export.wiki.reading import vault_in
from indelible.games.core.table import AnyTable
from indelible.worker import checkpoint, report_progress

PICTURE, SMALL_PICTURE = (720, 450), (480, 300)
CHAPTER_WIDTH = 1920
# A vignette paints all of a place's neighbours, so on a map of more places each would take longer.
MOST_VIGNETTES = 120
# A chapter's map of more Marks has no room for their names, and searching for room is slow.
MOST_LETTERED = 300


def write(table: AnyTable, path: Path, options: Options) -> list[str]:
    """Returns a sentence for each file that it could not replace or remove."""
    book, key = book_of(table, options.book_view(table)), map_key(table)
    before = vault_in(path, key)
    kept = {name for each in before.maps if each.key != key for name in each.pictures}
    writer = NoteWriter(table, book, kept)
    own = writer.map_notes()
    vault = before.with_map(own)
    planned = [*(file.path for file in vault.files), *map(picture_path, own.pictures)]
    # An old picture may show what has been veiled since.
    needs = None if table.world.withheld else _picture_of_note
    with Folder(path, planned, needs, map(picture_path, kept), vault.maps) as folder:
        text = NoteText(vault)
        for file in vault.files:
            folder.add(file.path, text.of(file).encode())
            checkpoint()
        for count, (name, picture) in enumerate(_pictures(table, book, writer, options)):
            folder.add(picture_path(name), picture)
            report_progress(0.1 + 0.9 * count / len(own.pictures))
    return [*vault.left_to_others(before, key), *folder.left_alone]


def preview(table: AnyTable, options: Options, width: int) -> QImage:
    book = book_of(table, options.book_view(table))
    return place_preview(book, width) if book.gazetteer else chronicle_preview(table, book, options, width, frame=True)


def _pictures(table: AnyTable, book: Book, names: NoteWriter, options: Options) -> Iterator[tuple[str, bytes]]:
    yield names.map, png_bytes(map_layout_of(table, options.for_whole_map()))
    for name, chapter in zip(names.chapters, book.chapters, strict=True):
        map_layout = MapLayout.bare(chapter.scene, CHAPTER_WIDTH)
        map_layout.letter(options.names and len(chapter.scene.marks) <= MOST_LETTERED)
        yield name, png_bytes(map_layout)
    crowded = len(names.places) > MOST_VIGNETTES
    draw = CutOuts(book.scene).picture if crowded else partial(Vignettes().picture, book.scene)
    for number, name in names.places.items():
        encode_png(draw(book.places[number].marks, *(SMALL_PICTURE if crowded else PICTURE)), picture := BytesIO())
        yield name, picture.getvalue()


def _picture_of_note(note: str) -> str:
    return picture_path(PurePosixPath(note).stem)
