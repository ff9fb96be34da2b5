"""The text of the wiki: a note for each named place, person, faction and chapter, and an index."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

import yaml

from indelible.book.book import CAST, Book, CastEntry, IndexEntry
from indelible.book.chapters import Passage
from indelible.book.gazetteer import GazetteerEntry
from indelible.book.mentions import Target
from indelible.export.encoding.file_names import FileNames
from indelible.export.encoding.markup import Prose, block, document, plain

INDEX, MAP = "Index", "The map"
# Places are in "Marks" so that an older wiki's notes, and its owner's links to them, stay where they were.
PLACES, PEOPLE, CHRONICLE = "Marks", "People", "Chronicle"


class WikiNotes:
    """No two notes share a name, whatever their folders, so a link needs only the name."""

    def __init__(self, book: Book) -> None:
        self._book = book
        names = FileNames()
        for own in (INDEX, MAP):
            names.give(own, own)
        # Not by its title, so that naming an Age does not move its note.
        self.chapters = [names.give(chapter.name, f"Chapter {n}") for n, chapter in enumerate(book.chapters, 1)]
        self.places = {n: names.give(place.name, f"Mark {n}") for n, place in book.places.items() if place.named}
        self._cast = {n: names.give(book.cast[n].name, f"{book.cast[n].kind} {n}") for n in sorted(book.cast)}
        self._chapter_of = {passage.key: n for n, chapter in enumerate(book.chapters) for passage in chapter.passages}

    def notes(self) -> Iterator[tuple[str, str]]:
        """Each note's path and text."""
        yield f"{INDEX}.md", document(self._index())
        for number, name in enumerate(self.chapters):
            yield f"{CHRONICLE}/{name}.md", document(self._chapter(number))
        for number, name in self.places.items():
            yield f"{PLACES}/{name}.md", document(self._place(self._book.places[number]))
        for number, name in self._cast.items():
            yield f"{PEOPLE}/{name}.md", document(self._figure(self._book.cast[number]))

    def _index(self) -> list[str]:
        book = self._book
        chapters = [f"{self._to_chapter(n, up='')} · {plain(chapter.span)}" for n, chapter in enumerate(book.chapters)]
        places = [self._index_line(entry) for entry in book.names if entry.target.kind == "place"]
        cast = [f"{self._to(Target('figure', n), one.name, up='')} · {one.kind}" for n, one in book.cast.items()]
        return [
            _properties(tags=["index"]),
            f"# {plain(book.title)}",
            f"*{plain(book.byline)}*",
            f"![[{MAP}.png]]",
            *_section("The chronicle", chapters),
            *_section("On the map", places),
            *_section(CAST, cast),
            "---",
            block(" ".join(book.credits)),
        ]

    def _index_line(self, entry: IndexEntry) -> str:
        place = self._book.places[entry.target.id]
        link = self._to(entry.target, place.name, up="")
        if entry.now:
            return f"*{plain(entry.name)}*, now {link}"
        return " · ".join(filter(None, (link, plain(place.description), place.reference, plain(place.provenance))))

    def _chapter(self, number: int) -> list[str]:
        chapter, name, prose = self._book.chapters[number], self.chapters[number], self._prose()
        parts = [
            _properties(aliases=[chapter.title] * (chapter.title != name), span=chapter.span, tags=["chronicle"]),
            f"# {plain(chapter.title)}",
            f"*{plain(chapter.span)}*",
            f"![[{name}.png]]",
        ]
        for passage in chapter.passages:
            parts += prose.passage(passage, 2)
        before = [f"← {self._to_chapter(number - 1)}"] if number else []
        after = [f"{self._to_chapter(number + 1)} →"] if number + 1 < len(self.chapters) else []
        return [*parts, "---", " · ".join([*before, f"[[{INDEX}]]", *after])]

    def _place(self, place: GazetteerEntry) -> list[str]:
        name, chapter = self.places[place.id], self._book.chapters[place.chapter]
        prose = self._prose(Target("place", place.id))
        formerly = "formerly " + ", ".join(place.former_names) if place.former_names else ""
        parts = [
            _properties(
                aliases=[place.name] * (place.name != name) + list(place.former_names),
                kind=place.kind,
                state=place.state,
                chapter=chapter.title,
                drawn_by=place.author,
                square=place.reference,
                tags=["place", f"kind/{_tag(place.kind)}", f"state/{place.state}", f"chapter/{_tag(chapter.name)}"],
            ),
            f"# {plain(place.name)}",
            f"*{plain(' · '.join(filter(None, (place.description, formerly, f'square {place.reference}'))))}*",
            f"![[{name}.png]]",
        ]
        for event in place.life:
            parts += [f"## {plain(event.what)}", f"{self._to_passage(event.passage, event.when)} · {plain(event.who)}"]
            parts += map(prose.statement, event.words)
        parts += self._mentioned_in(place.mentioned_in, Target("place", place.id))
        near = [self._book.places[number] for number in place.near if number in self.places]
        parts += _section("Nearby", [self._to(Target("place", other.id), other.name) for other in near])
        return [*parts, "---", f"{self._to_chapter(place.chapter)} · [[{INDEX}]]"]

    def _figure(self, figure: CastEntry) -> list[str]:
        target, renamed = Target("figure", figure.id), figure.name != self._cast[figure.id]
        return [
            _properties(aliases=[figure.name] * renamed, kind=figure.kind.title(), tags=[figure.kind]),
            f"# {plain(figure.name)}",
            self._prose(target).typed(figure.note),
            *self._mentioned_in(figure.mentioned_in, target),
            "---",
            f"[[{INDEX}]]",
        ]

    def _mentioned_in(self, passages: list[Passage], target: Target) -> list[str]:
        parts, prose = ["## Mentioned"] * bool(passages), self._prose(target)
        for passage in passages:
            chapter = self._book.chapters[self._chapter_of[passage.key]]
            parts.append(self._to_passage(passage, f"{chapter.name}, {passage.heading.lower()}"))
            for line in passage.lines:
                if line.kind == "said" and any(span.target == target for span in self._book.mentions.split(line.text)):
                    parts.append(prose.statement(line))
        return parts

    def _prose(self, own: Target | None = None) -> Prose:
        """A note does not link to itself."""

        def link(target: Target, words: str) -> str:
            return plain(words) if target == own else self._to(target, words)

        return Prose(self._book.mentions, link, link)

    def _to(self, target: Target, words: str, up: str = "../") -> str:
        folder, notes = (PLACES, self.places) if target.kind == "place" else (PEOPLE, self._cast)
        return _link(up + folder, notes[target.id], words) if target.id in notes else plain(words)

    def _to_chapter(self, number: int, up: str = "../") -> str:
        return _link(up + CHRONICLE, self.chapters[number], self._book.chapters[number].title)

    def _to_passage(self, passage: Passage, words: str) -> str:
        return _link(f"../{CHRONICLE}", self.chapters[self._chapter_of[passage.key]], words, passage.heading)


def _link(folder: str, note: str, words: str, heading: str = "") -> str:
    """A wiki link has no way to escape its words, so awkward ones get an ordinary link, which Obsidian also follows."""
    if plain(words) != words:
        return f"[{plain(words)}]({folder}/{quote(note)}.md)"
    target = f"{note}#{heading}" if heading and plain(heading) == heading else note
    return f"[[{target}]]" if target == words else f"[[{target}|{words}]]"


def _section(heading: str, items: Iterable[str]) -> list[str]:
    lines = "\n".join(f"- {item}" for item in items)
    return [f"## {heading}", lines] if lines else []


def _properties(**properties: str | list[str]) -> str:
    given = {name: value for name, value in properties.items() if value}
    text = yaml.dump(given, Dumper=_TextDumper, allow_unicode=True, sort_keys=False, width=10_000)
    return f"---\n{text}---"


class _TextDumper(yaml.SafeDumper):
    """Escapes brackets and tags, since a viewer that knows nothing of properties reads them as Markdown."""

    def write_double_quoted(self, text: str, split: bool = True) -> None:
        escaped = "".join(c if c.isalnum() or c in " '’,.-" else f"\\U{ord(c):08x}" for c in text)
        self.write_indicator(f'"{escaped}"', True)

    def choose_scalar_style(self) -> str:
        style: str = super().choose_scalar_style()
        return '"' if re.search(r"[<>\[\]`*&]", getattr(self.event, "value", "")) else style


def _tag(words: str) -> str:
    return "-".join(re.findall(r"\w+", words.lower()))
