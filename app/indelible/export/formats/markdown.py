"""The world as it stands and its history, as one Markdown document, with the map in a file beside it."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count, groupby
from pathlib import Path
from urllib.parse import quote

from PySide6.QtGui import QImage

from indelible.book import history, present
from indelible.book.book import INDEX, Book, IndexEntry, book_of
from indelible.book.gazetteer import square_at
from indelible.book.mentions import Span
from indelible.book.topics import Fact, Section
from indelible.export.encoding.markup import block, document, plain
from indelible.export.formats.png import png_bytes
from indelible.export.layout.map_layout import map_layout_of
from indelible.export.layout.story_preview import chronicle_preview
from indelible.export.options import Options
from indelible.files import written_whole
from indelible.games.core.table import AnyTable
from indelible.worker import checkpoint, report_progress
from indelible.world.words import runs_right_to_left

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
    now = present.Present(book)
    parts = [f"# {plain(book.title)}", f"*{plain(book.byline)}*", f"## {present.TITLE}"]
    parts += [f"![The map]({quote(picture, errors='surrogateescape')})", block(now.premise)]
    for section in now.in_full:
        parts += [f"### {section.title}", *_section(book, section)]
    parts += [f"## {history.TITLE}", *_history(book)]
    if rows := [f"| {' | '.join(map(plain, _row(book, entry)))} |" for entry in book.names]:
        parts += [f"## {INDEX}", "\n".join(["| Name | Square | Drawn | What |", "|---|---|---|---|", *rows])]
    return [*parts, "---", block(" ".join(book.credits))]


def _section(book: Book, section: Section) -> Iterator[str]:
    if section.key == present.LOOSE_ENDS:
        for about, topics in groupby(section.topics, lambda topic: topic.about):
            yield f"#### {plain(about)}"
            for topic in topics:
                yield from (f"**{plain(topic.title)}**", *_facts(topic.facts))
        return
    for topic in section.topics:
        about = book.subtitle_of(topic)
        yield from (f"#### {plain(topic.title)}", about and f"*{plain(about)}*", *_facts(topic.facts))


def _history(book: Book) -> Iterator[str]:
    # The last Mark made by the end of the passage that is being written.
    latest = 0

    def with_squares(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        return tuple(
            Span(f"{text} ({square_at(book.scene, book.places[target.id], latest)})" if target else text)
            for text, target in spans
        )

    for chapter in book.chapters:
        yield f"### {plain(chapter.title)}"
        for passage in chapter.passages:
            latest, account = max((latest, *passage.marks)), history.account_of(book, passage)
            yield f"#### {plain(Fact(passage.heading, with_squares(account.headline)).sentence)}"
            yield passage.byline and f"*{plain(passage.byline)}*"
            yield from _facts(
                fact._replace(spans=with_squares(fact.spans)) if fact.kind == "fact" else fact for fact in account.facts
            )
            checkpoint()


def _facts(facts: Iterable[Fact]) -> Iterator[str]:
    """A card is a quotation, an answer a paragraph, and what follows from the map or the rules a list."""
    for kind, alike in groupby(facts, lambda fact: fact.kind):
        if kind == "fact":
            yield "\n".join(f"- {_labelled(fact, '  ')}" for fact in alike)
        else:
            yield from (f"> {block(fact.text, '> ')}" if kind == "card" else _labelled(fact) for fact in alike)


def _labelled(fact: Fact, indent: str = "") -> str:
    if not (fact.lead.strip() and fact.text):
        return block(fact.sentence, indent)
    # A reader takes a paragraph's direction from its first letter, so a label must not decide it.
    gap = f"\n\n{indent}" if fact.kind == "said" and runs_right_to_left(fact.text) else " "
    return f"**{plain(fact.lead)}**{gap}{block(fact.text, indent)}"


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
