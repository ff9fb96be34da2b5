"""The chronicle, the gazetteer and the cast, in the one shape that the atlas, the web page and the notes share."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from indelible.book.chapters import Chapter, Passage, Statement, chapters_of
from indelible.book.gazetteer import GazetteerEntry, add_lives, gazetteer_of
from indelible.book.mentions import Mentions, Span, Target
from indelible.book.topics import Fact, Topic
from indelible.book.wording import byline, printable
from indelible.drawing.ground.ground import ground_of
from indelible.games.catalogue import GAMES
from indelible.games.chronicle import stories
from indelible.games.core.cast import cast_of
from indelible.games.core.story import Story
from indelible.games.core.table import AnyTable, FigureKind
from indelible.games.viewpoint import Viewpoint, scene_of
from indelible.worker import checkpoint
from indelible.world.scene import Scene

CAST, INDEX = "People and factions", "Index of names"
# The label of a week's answer. It says nothing that its place after the card does not.
_UNLABELLED = "What happened"


@dataclass
class CastEntry:
    """A person or a faction that is not veiled."""

    id: int
    name: str
    kind: FigureKind
    note: str
    # The passages whose typed words name them.
    mentioned_in: list[Passage] = field(default_factory=list)


class IndexEntry(NamedTuple):
    name: str
    target: Target
    # For a former name, the place's present one.
    now: str = ""


class Book(NamedTuple):
    title: str
    byline: str
    credits: list[str]
    chapters: list[Chapter]
    # Named or not, by the number of each place's first Mark.
    places: dict[int, GazetteerEntry]
    # By number, in alphabetical order.
    cast: dict[int, CastEntry]
    mentions: Mentions
    # The map on the last page.
    scene: Scene
    # The present game.
    story: Story

    @property
    def passages(self) -> list[Passage]:
        return [passage for chapter in self.chapters for passage in chapter.passages]

    @property
    def gazetteer(self) -> list[GazetteerEntry]:
        """The places that have names, in alphabetical order."""
        return sorted((place for place in self.places.values() if place.named), key=lambda place: filed_as(place.name))

    @property
    def names(self) -> list[IndexEntry]:
        """Every name, former name, person and faction, in alphabetical order."""
        entries = [IndexEntry(figure.name, Target("figure", figure.id)) for figure in self.cast.values()]
        for place in self.gazetteer:
            target = Target("place", place.id)
            entries += [
                IndexEntry(place.name, target),
                *(IndexEntry(n, target, place.name) for n in place.former_names),
            ]
        return sorted(entries, key=lambda entry: filed_as(entry.name))

    def spans(self, typed: str) -> tuple[Span, ...]:
        return tuple(self.mentions.split(typed))

    def quoted(self, line: Statement, passage: Passage) -> Fact:
        """What a player typed, with its names found."""
        return Fact("" if line.label == _UNLABELLED else line.label, self.spans(line.text), "said", passage)

    def card_of(self, passage: Passage) -> list[Fact]:
        """What its card said, if the app has the words."""
        return [Fact("", (Span(passage.text),), "card", passage)] if passage.text else []

    def places_in(self, passage: Passage) -> tuple[int, ...]:
        """Those that it drew, changed or worked on, and those that it names."""
        targets = (span.target for line in passage.said for span in self.spans(line.text))
        named = (target.id for target in targets if target and target.kind == "place")
        return tuple(dict.fromkeys((*passage.places, *(line.about for line in passage.lines if line.about), *named)))

    def subtitle_of(self, topic: Topic) -> str:
        """What it is, and for a place its square: "Town · F5"."""
        place = self.place_named(topic.target)
        return " · ".join(filter(None, (topic.about, place.reference if place else "")))

    def place_named(self, target: Target | None) -> GazetteerEntry | None:
        return self.places[target.id] if target and target.kind == "place" else None

    def place_of(self, mark: int) -> GazetteerEntry | None:
        """The place that any Mark belongs to, unless it is veiled."""
        return self.places.get(self.scene.places.of(mark).id) if mark in self.scene.places else None


def filed_as(name: str) -> str:
    """A name without regard to case, accents or "The"."""
    return unicodedata.normalize("NFKD", name.casefold()).removeprefix("the ")


def book_of(table: AnyTable, view: Viewpoint = Viewpoint()) -> Book:  # noqa: B008 (it is frozen)
    """A `view` of the last turn, as against now, leaves out the afterword."""
    scene = scene_of(table, view)
    told = stories(table, ground_of(scene).harms)
    places = gazetteer_of(table, scene)
    chapters = []
    for chapter in chapters_of(table, told, view, scene, places):
        chapters.append(chapter)
        checkpoint()
    add_lives(table, scene, places, chapters)
    people = cast_of(table, afterword=view.turn is None)
    figures = sorted((figure for figure in people if not figure.veiled), key=lambda f: filed_as(f.name))
    cast = {f.id: CastEntry(f.id, printable(f.name), f.kind, printable(f.note)) for f in figures}
    credits = list(dict.fromkeys(GAMES[story.game].credit for story in told if story.game in GAMES))
    mentions = _mentions(places, cast)
    book = Book(
        printable(table.title), printable(byline(table)), credits, chapters, places, cast, mentions, scene, told[-1]
    )
    for passage in book.passages:
        _note_mentions(book, passage)
        checkpoint()
    return book


def _mentions(places: dict[int, GazetteerEntry], cast: dict[int, CastEntry]) -> Mentions:
    names = [(place.name, Target("place", place.id)) for place in places.values() if place.named]
    names += [(figure.name, Target("figure", figure.id)) for figure in cast.values()]
    names += [(name, Target("place", place.id)) for place in places.values() for name in place.former_names]
    return Mentions(names + _short_names(cast, [name for name, _ in names]))


def _short_names(cast: dict[int, CastEntry], every: list[str]) -> list[tuple[str, Target]]:
    """Brother Ilm is also Ilm, unless some other name ends so."""

    def endings(name: str) -> list[str]:
        words = name.split()
        return [" ".join(words[first:]) for first in range(len(words))]

    uses = Counter(ending for name in every for ending in endings(name))
    return [
        (ending, Target("figure", person.id))
        for person in cast.values()
        if person.kind == "person"
        for ending in endings(person.name)[1:]
        if uses[ending] == 1 and ending[0].isupper() and len(ending) > 2
    ]


def _note_mentions(book: Book, passage: Passage) -> None:
    for target in {span.target for line in passage.said for span in book.spans(line.text) if span.target}:
        if target.kind == "figure":
            book.cast[target.id].mentioned_in.append(passage)
        elif all(event.passage is not passage for event in book.places[target.id].life):
            book.places[target.id].mentioned_in.append(passage)
