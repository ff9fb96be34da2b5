"""Sets a book as notes: the present, an index, and one for each chapter, named place, person and faction."""

import re
from collections.abc import Iterable, Iterator

from indelible.book.book import CAST, Book, CastEntry, IndexEntry
from indelible.book.chapters import Passage
from indelible.book.gazetteer import GazetteerEntry
from indelible.book.geography import Role
from indelible.book.history import account_of
from indelible.book.mentions import Span, Target
from indelible.book.present import TITLE, Present
from indelible.book.topics import Fact, Topic, joined
from indelible.export.datelines import Datelines
from indelible.export.encoding.file_names import FileNames
from indelible.export.encoding.markup import block, plain
from indelible.export.wiki.notes import (
    CHRONICLE,
    INDEX,
    MAP,
    PEOPLE,
    PLACES,
    TODAY,
    Link,
    MapNotes,
    Note,
    Origin,
    Paragraph,
    Part,
    Properties,
    Words,
)
from indelible.games.core.table import AnyTable
from indelible.worker import checkpoint
from indelible.world.words import runs_right_to_left

_HOME: list[Part] = [Link(TODAY, TODAY), " · ", Link(INDEX, INDEX)]


def map_key(table: AnyTable) -> str:
    """The same for every game on one map, whatever is renamed or veiled."""
    locator = table.world.locator
    return " ".join([locator.kind, *(f"{share:.5f}" for share in locator.part)]) if locator else ""


class NoteWriter:
    def __init__(self, table: AnyTable, book: Book, taken: set[str]) -> None:
        """`taken` has the names of other maps' pictures."""
        self._key, self._era = map_key(table), table.era
        self._book, self._present, self._datelines = book, Present(book), Datelines(book)
        # A picture is named as its note is, where it can be.
        names = FileNames([*taken, INDEX, TODAY])

        def picture(name: str, otherwise: str) -> str:
            return names.give(f"{name} ({book.title})" if name in taken else name, otherwise)

        # The name of each picture.
        self.map = picture(MAP, MAP)
        self.chapters = [picture(chapter.name, _chapter_id(n)) for n, chapter in enumerate(book.chapters)]
        self.places = {n: picture(place.name, f"Mark {n}") for n, place in book.places.items() if place.named}

    def map_notes(self) -> MapNotes:
        notes = []
        for note in self._notes():
            notes.append(note)
            checkpoint()
        return MapNotes(
            self._key, self._book.title, self._era, notes, [self.map, *self.chapters, *self.places.values()]
        )

    def _notes(self) -> Iterator[Note]:
        yield from (self._index(), self._today())
        yield from map(self._chapter, range(len(self.chapters)))
        yield from (self._place(self._book.places[number]) for number in self.places)
        yield from (self._figure(self._book.cast[number]) for number in sorted(self._book.cast))

    def _index(self) -> Note:
        book = self._book
        body = [
            _line(f"*{plain(book.byline)}*"),
            _line(Link(TODAY, TITLE)),
            _line(f"![[{self.map}.png]]"),
            *_section(
                "The chronicle", [[self._to_chapter(n), f" · {plain(it.span)}"] for n, it in enumerate(book.chapters)]
            ),
            *_section("On the map", [self._index_line(entry) for entry in book.names if entry.target.kind == "place"]),
            *_section(CAST, [[self._to(Target("figure", n), it.name), f" · {it.kind}"] for n, it in book.cast.items()]),
        ]
        return Note(INDEX, "", INDEX, plain(book.title), {"tags": ["index"]}, body, [block(" ".join(book.credits))])

    def _index_line(self, entry: IndexEntry) -> list[Part]:
        place = self._book.places[entry.target.id]
        link = self._to(entry.target, place.name)
        if entry.now:
            return [f"*{plain(entry.name)}*, now ", link]
        return [link, *(f" · {plain(each)}" for each in (place.description, place.reference, place.provenance) if each)]

    def _today(self) -> Note:
        body = [_line(f"*{plain(self._book.title)} · {plain(self._book.byline)}*"), _line(f"![[{self.map}.png]]")]
        body.append(_line(block(self._present.premise)))
        for section in self._present.sections:
            body.append(_line(f"## {plain(section.title)}"))
            for topic in section.topics:
                body += self._topic(topic)
                checkpoint()
        return Note(TODAY, "", TODAY, TITLE, {"tags": ["today"]}, body, [Link(INDEX, INDEX)])

    def _topic(self, topic: Topic) -> list[Paragraph]:
        title = _line("### ", self._words([Span(topic.title, topic.target)]))
        return [title, *[_line(f"*{plain(topic.about)}*")] * bool(topic.about), *self._facts(topic.facts)]

    def _chapter(self, number: int) -> Note:
        chapter = self._book.chapters[number]
        body = [_line(f"*{plain(chapter.span)}*"), _line(f"![[{self.chapters[number]}.png]]")]
        body += (paragraph for passage in chapter.passages for paragraph in self._passage(passage))
        footer: list[Part] = ["← ", self._to_chapter(number - 1), " · ", *_HOME] if number else [*_HOME]
        if number + 1 < len(self.chapters):
            footer += [" · ", self._to_chapter(number + 1), " →"]
        aliases = [chapter.title] * (chapter.title != chapter.name)
        properties: Properties = {"aliases": aliases, "span": chapter.span, "tags": ["chronicle"]}
        # Not filed by its title, so that naming an Age does not move its note.
        return Note(_chapter_id(number), CHRONICLE, chapter.name, plain(chapter.title), properties, body, footer)

    def _passage(self, passage: Passage) -> list[Paragraph]:
        account = account_of(self._book, passage)
        return [
            # Links lead to this heading, so it holds nothing that may be renamed.
            _line(f"## {plain(passage.heading)}"),
            *[_line("**", self._words(account.headline), "**")] * bool(account.headline),
            *[_line(f"*{plain(passage.byline)}*")] * bool(passage.byline),
            *map(self._fact, account.facts),
        ]

    def _place(self, place: GazetteerEntry) -> Note:
        book, topic, chapter = self._book, self._present.place(place.id), self._book.chapters[place.chapter]
        properties: Properties = {
            "aliases": list(place.former_names),
            "kind": place.kind,
            "state": place.state,
            "realm": self._region(place, "realm"),
            "land": self._region(place, "land"),
            "chapter": chapter.title,
            "drawn_by": place.author,
            "square": place.reference,
            "tags": ["place", f"kind/{_tag(place.kind)}", f"state/{place.state}", f"chapter/{_tag(chapter.name)}"],
        }
        era = next(mark.era for mark in book.scene.places.of(place.id).marks if not mark.fog)
        near = joined([Span(book.places[number].name, Target("place", number))] for number in place.near)
        body = [
            _line(
                f"*{plain(book.subtitle_of(topic))}* · ", self._to_passage(place.life[0].passage, place.life[0].when)
            ),
            *self._facts(topic.facts, era),
            _line(f"![[{self.places[place.id]}.png]]"),
            *[_line("**Nearby:** ", self._words(near))] * bool(near),
        ]
        first_drawn = f"{place.life[0].passage.heading} · {place.author}"
        origin = Origin([place.name, *place.former_names], era < self._era, era, first_drawn)
        footer = [self._to_chapter(place.chapter), " · ", *_HOME]
        return Note(f"Mark {place.id}", PLACES, place.name, plain(place.name), properties, body, footer, origin)

    def _region(self, place: GazetteerEntry, role: Role) -> str:
        number = self._present.geography.of[place.id].first(role)
        return self._book.places[number].name if number else ""

    def _figure(self, figure: CastEntry) -> Note:
        topic = self._present.figure(figure.id)
        properties: Properties = {"aliases": [], "kind": topic.about, "tags": [figure.kind]}
        body = [_line(f"*{plain(topic.about)}*"), *self._facts(topic.facts, 0)]
        origin = Origin([figure.name], inherited=self._era > 0)
        note_id = self._id(Target("figure", figure.id))
        return Note(note_id, PEOPLE, figure.name, plain(figure.name), properties, body, _HOME, origin)

    def _facts(self, facts: list[Fact], first_game: int | None = None) -> list[Paragraph]:
        """`first_game` is the era of the game that their subject comes from."""
        paragraphs = []
        for passage, when, run in self._datelines.runs(facts):
            own = list(map(self._fact, run))
            if passage:
                link = self._to_passage(passage, when)
                if own[0].item:
                    own[0] = Paragraph([link, ": ", *own[0].parts], item=all(each.item for each in own))
                else:
                    own.insert(0, _line(link))
                for paragraph in own:
                    paragraph.inherited = first_game is not None and passage.key.startswith(f"game-{first_game + 1}-")
            paragraphs += own
        return paragraphs

    def _fact(self, fact: Fact) -> Paragraph:
        """A card is a quotation, an answer a paragraph, and what follows from the map or the rules an item."""
        if fact.kind == "card":
            return _line(f"> {block(fact.text, '> ')}")
        if not fact.text:
            return Paragraph([block(fact.label)], item=fact.kind == "fact")
        # A reader takes a paragraph's direction from its first letter, so a label must not decide it.
        gap = "\n\n" if fact.kind == "said" and runs_right_to_left(fact.text) else " "
        # An answer's label may be the name of the place that it tells of.
        label = self._words(self._book.spans(fact.lead)) if fact.kind == "said" else plain(fact.lead)
        lead: list[Part] = ["**", label, f"**{gap}"] if fact.lead.strip() else []
        return Paragraph([*lead, self._words(fact.spans, fact.kind == "said")], item=fact.kind == "fact")

    def _words(self, spans: Iterable[Span], typed: bool = False) -> Words:
        return Words([self._to(span.target, span.text) if span.target else span.text for span in spans], typed)

    def _to(self, target: Target, words: str) -> Link:
        return Link(self._id(target), words)

    def _id(self, target: Target) -> str:
        return f"{'Mark' if target.kind == 'place' else self._book.cast[target.id].kind} {target.id}"

    def _to_passage(self, passage: Passage, words: str) -> Link:
        return Link(_chapter_id(self._datelines.chapter_of(passage)), words, passage.heading)

    def _to_chapter(self, number: int) -> Link:
        return Link(_chapter_id(number), self._book.chapters[number].title)


def _chapter_id(number: int) -> str:
    return f"Chapter {number + 1}"


def _line(*parts: Part) -> Paragraph:
    return Paragraph(list(parts))


def _section(heading: str, items: list[list[Part]]) -> list[Paragraph]:
    return [_line(f"## {heading}"), *(Paragraph(item, item=True) for item in items)] if items else []


def _tag(words: str) -> str:
    return "-".join(re.findall(r"\w+", words.lower()))
