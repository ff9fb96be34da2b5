"""The chronicle as one Markdown document, with the map in a file beside it."""

import re
from hashlib import sha256
from itertools import count
from pathlib import Path
from urllib.parse import quote

from PySide6.QtGui import QImage

from indelible.book.book import CAST, Book, IndexEntry, book_of
from indelible.book.gazetteer import square_at
from indelible.book.mentions import Target
from indelible.export.encoding.markup import Prose, block, document, plain
from indelible.export.formats.png import png_bytes
from indelible.export.layout.map_layout import map_layout_of
from indelible.export.layout.story_preview import chronicle_preview
from indelible.export.options import Options
from indelible.files import written_whole
from indelible.games.core.table import AnyTable
from indelible.worker import report_progress

# The document ends with its picture's checksum, which is how the next export knows that the picture is its own.
_SEAL = "<!-- map {} -->"


def write(table: AnyTable, path: Path, options: Options) -> None:
    book = book_of(table, options.book_view(table))
    map_layout = map_layout_of(table, options.for_whole_map())
    picture = png_bytes(map_layout, report_progress)
    with written_whole(path) as draft:
        beside = _picture_path(path)
        text = document([*_parts(book, beside.name), _seal(picture)])
        draft.write_text(text, encoding="utf-8", newline="\n")
        with written_whole(beside) as picture_draft:
            picture_draft.write_bytes(picture)


def preview(table: AnyTable, options: Options, width: int) -> QImage:
    return chronicle_preview(table, book_of(table, options.book_view(table)), options, width, frame=True)


def _parts(book: Book, picture: str) -> list[str]:
    parts = [
        f"# {plain(book.title)}",
        f"*{plain(book.byline)}*",
        f"![The map]({quote(picture, errors='surrogateescape')})",
    ]

    # The last Mark made by the end of the passage that is being written.
    latest = 0

    def with_square(target: Target, words: str) -> str:
        return f"{plain(words)} ({square_at(book.scene, book.places[target.id], latest)})"

    prose = Prose(book.mentions, with_square, lambda _, words: plain(words))
    for chapter in book.chapters:
        parts.append(f"## {plain(chapter.title)}")
        for passage in chapter.passages:
            latest = max((latest, *passage.marks))
            parts += prose.passage(passage, 3)
    if changed := [place for place in book.gazetteer if len(place.life) > 1]:
        parts.append("## What became of places")
        for place in changed:
            events = (f"- **{plain(event.when)}.** {plain(event.what)}." for event in place.life)
            parts += [f"### {plain(place.name)}", "\n".join(events)]
    if book.cast:
        parts.append(f"## {CAST}")
        parts += [f"**{plain(one.name)}** ({one.kind}) {prose.typed(one.note)}".rstrip() for one in book.cast.values()]
    if rows := [f"| {' | '.join(map(plain, _row(book, entry)))} |" for entry in book.names]:
        parts += ["## Index of names", "\n".join(["| Name | Square | Drawn | What |", "|---|---|---|---|", *rows])]
    return [*parts, "---", block(" ".join(book.credits))]


def _row(book: Book, entry: IndexEntry) -> tuple[str, str, str, str]:
    if entry.target.kind == "figure":
        return entry.name, "", "", book.cast[entry.target.id].kind.title()
    place = book.places[entry.target.id]
    if entry.now:
        return entry.name, place.reference, "", f"Now {entry.now}"
    return entry.name, place.reference, place.provenance, place.description


def _seal(picture: bytes) -> str:
    return _SEAL.format(sha256(picture).hexdigest())


def _picture_path(path: Path) -> Path:
    """The first name that is free, or that holds the picture which this document was last written with."""
    seals = re.findall(_SEAL.format("[0-9a-f]{64}"), path.read_text("utf-8", "replace")) if path.exists() else []

    def available(picture: Path) -> bool:
        if picture.is_symlink():
            return False
        return not picture.exists() or (picture.is_file() and _seal(picture.read_bytes()) in seals)

    return next(filter(available, (path.with_name(f"{path.stem}-map{f'-{n}' * (n > 1)}.png") for n in count(1))))
