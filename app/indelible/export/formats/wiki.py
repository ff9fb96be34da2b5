"""A campaign wiki that opens as an Obsidian vault: a note for each Mark and each chapter, and an index."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

from indelible.export.encoding.file_names import FileNames
from indelible.export.encoding.folder import Folder
from indelible.export.encoding.markup import block, document, passage_parts, plain
from indelible.export.encoding.png_file import encode_png
from indelible.export.formats.png import encode
from indelible.export.layout.book import Book, GazetteerEntry, book_of
from indelible.export.layout.map_layout import MapLayout, map_layout_of
from indelible.export.layout.vignette import Vignettes
from indelible.export.options import Options
from indelible.export.progress import Work, between, share
from indelible.games.core.table import AnyTable

INDEX, MAP = "Index", "The map"
PICTURE = 720, 450
CHAPTER_WIDTH = 1920


def write(table: AnyTable, path: Path, options: Options) -> Work[None]:
    book = yield from between(0, 0.05, book_of(table))
    wiki = _Wiki(book)
    notes = dict(wiki.notes())
    pictures = [_picture(name) for name in (MAP, *wiki.chapters, *wiki.places.values())]
    with Folder(path, [*notes, *pictures]) as folder:
        for name, text in notes.items():
            folder.add(name, text.encode())
            yield 0.05
        map_layout = yield from between(
            0.05, 0.1, map_layout_of(table, Options(options.width, options.names, frame=True))
        )
        folder.add(_picture(MAP), (yield from between(0.1, 0.25, _png(map_layout))))
        for number, (name, chapter) in enumerate(zip(wiki.chapters, book.chapters, strict=True)):
            map_layout = MapLayout.bare(chapter.scene, CHAPTER_WIDTH)
            work = share(number, len(book.chapters), _lettered_png(map_layout, options.names))
            folder.add(_picture(name), (yield from between(0.25, 0.6, work)))
        vignettes = yield from between(0.6, 0.7, Vignettes.of(book.scene))
        for count, (number, place) in enumerate(book.places.items()):
            encode_png(vignettes.picture(place.mark, *PICTURE), picture := BytesIO())
            folder.add(_picture(wiki.places[number]), picture.getvalue())
            yield 0.7 + 0.3 * count / len(book.places)


def _lettered_png(map_layout: MapLayout, names: bool) -> Work[bytes]:
    yield from between(0, 0.2, map_layout.letter(names))
    return (yield from between(0.2, 1, _png(map_layout)))


def _png(map_layout: MapLayout) -> Work[bytes]:
    yield from encode(map_layout, picture := BytesIO())
    return picture.getvalue()


def _picture(name: str) -> str:
    return f"Pictures/{name}.png"


class _Wiki:
    """No two notes share a name, whatever their folders, so a link needs only the name."""

    def __init__(self, book: Book) -> None:
        self._book = book
        names = FileNames()
        for own in (INDEX, MAP):
            names.give(own, own)
        self.chapters = [names.give(chapter.title, f"Chapter {n}") for n, chapter in enumerate(book.chapters, 1)]
        self.places = {number: names.give(place.name, f"Mark {number}") for number, place in book.places.items()}

    def notes(self) -> Iterable[tuple[str, str]]:
        yield f"{INDEX}.md", document(self._index())
        for number, name in enumerate(self.chapters):
            yield f"Chronicle/{name}.md", document(self._chapter(number))
        for number, name in self.places.items():
            yield f"Marks/{name}.md", document(self._place(self._book.places[number]))

    def _index(self) -> list[str]:
        book = self._book
        chapters = [f"- {self._to_chapter(n, '')} · {plain(chapter.span)}" for n, chapter in enumerate(book.chapters)]
        everything = book.gazetteer + [place for place in book.places.values() if not place.mark.name]
        places = [
            f"- {self._to_place(place.mark.id, up='')} · {place.reference} · {plain(place.provenance)}"
            for place in everything
        ]
        return [
            f"# {plain(book.title)}",
            f"*{plain(book.byline)}*",
            f"![[{MAP}.png]]",
            "## The chronicle",
            "\n".join(chapters),
            *(["## On the map", "\n".join(places)] if places else []),
            "---",
            block(" ".join(book.credits)),
        ]

    def _chapter(self, number: int) -> list[str]:
        chapter = self._book.chapters[number]
        parts = [f"# {plain(chapter.title)}", f"*{plain(chapter.span)}*", f"![[{self.chapters[number]}.png]]"]
        for passage in chapter.passages:
            parts += passage_parts(passage, 2, self._to_place)
        before = [f"← {self._to_chapter(number - 1)}"] if number else []
        after = [f"{self._to_chapter(number + 1)} →"] if number + 1 < len(self.chapters) else []
        return [*parts, "---", " · ".join([*before, f"[[{INDEX}]]", *after])]

    def _place(self, place: GazetteerEntry) -> list[str]:
        parts = [
            f"# {plain(place.name)}",
            f"*{plain(place.provenance)}* · square {place.reference}",
            f"![[{self.places[place.mark.id]}.png]]",
            block(place.note),
        ]
        for passage in place.story:
            parts += passage_parts(passage, 2, self._to_place)
        related = (("Changes", [place.changes] if place.changes else []), ("Changed by", place.changed_by))
        for heading, numbers in (*related, ("Nearby", place.near)):
            if numbers:
                parts += [f"## {heading}", "\n".join(f"- {self._to_place(number)}" for number in numbers)]
        return [*parts, "---", f"{self._to_chapter(place.chapter)} · [[{INDEX}]]"]

    def _to_place(self, number: int, words: str = "", up: str = "../") -> str:
        return _link(f"{up}Marks", self.places[number], words or self._book.places[number].name)

    def _to_chapter(self, number: int, up: str = "../") -> str:
        return _link(f"{up}Chronicle", self.chapters[number], self._book.chapters[number].title)


def _link(folder: str, note: str, words: str) -> str:
    """A wiki link has no way to escape its words, so awkward ones get an ordinary link, which Obsidian also follows."""
    if plain(words) != words:
        return f"[{plain(words)}]({folder}/{quote(note)}.md)"
    return f"[[{note}]]" if note == words else f"[[{note}|{words}]]"
