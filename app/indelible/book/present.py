"""The world as it stands, worked out from the log and the ground. It has only the table's words and the cards'."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from indelible.book.book import CAST, Book, filed_as
from indelible.book.chapters import Passage
from indelible.book.gazetteer import GazetteerEntry
from indelible.book.geography import Geography, Region
from indelible.book.loose_ends import loose_ends
from indelible.book.mentions import Span, Target
from indelible.book.topics import Fact, Section, Topic, joined
from indelible.book.wording import printable
from indelible.drawing.ground.ground import ground_of

TITLE = "The world as it stands"
# The keys of the sections.
LANDS, PEOPLE, LOOSE_ENDS, TIMELINE, PLACES = "lands", "people", "loose-ends", "timeline", "places"
# A place quotes so many of the other passages that mention it, the latest.
_MOST_MENTIONS = 6
# A longer timeline keeps the turns in which most happened, so that it fits a page.
_MOST_DATES = 60
_MOST_NEAR = 3
_SETTLED = ("oldtown", "slum", "towers", "park")


class Present:
    def __init__(self, book: Book) -> None:
        self._book = book

    @cached_property
    def geography(self) -> Geography:
        return Geography(ground_of(self._book.scene), self._book.places)

    @cached_property
    def sections(self) -> list[Section]:
        """Those that have anything in them. The places' own topics are left to a gazetteer."""
        people = [self.figure(number) for number in self._book.cast]
        sections = (
            Section(LANDS, "Lands and realms", self.lands),
            Section(PEOPLE, CAST, people),
            Section(LOOSE_ENDS, "Loose ends", self.loose_ends),
            Section(TIMELINE, "Timeline", self.timeline),
        )
        return [section for section in sections if section.topics]

    @cached_property
    def in_full(self) -> list[Section]:
        """For a document that is read straight through. Each named place has one whole entry, as a land or later."""
        lands = [self.place(topic.target.id) for topic in self.lands if topic.target]
        told = {topic.target for topic in lands}
        places = [self._located(place) for place in self._book.gazetteer if Target("place", place.id) not in told]
        sections = [each._replace(topics=lands) if each.key == LANDS else each for each in self.sections]
        return [section for section in (*sections, Section(PLACES, "Gazetteer", places)) if section.topics]

    @property
    def premise(self) -> str:
        """What the table agreed that the setting would be, if it said."""
        return next((printable(line.text) for line in self._book.story.opening if line.label == "The setting"), "")

    @cached_property
    def loose_ends(self) -> list[Topic]:
        return loose_ends(self._book)

    @cached_property
    def lands(self) -> list[Topic]:
        """Each realm, land and district with what stands in it, and then what stands in none."""
        places, geography = self._book.places, self.geography
        order = {"realm": 0, "land": 1, "area": 2}
        regions = sorted(filter(self._is_a_land, geography.regions.values()), key=lambda r: (order[r.role], r.place))
        topics = [self._topic(places[each.place], self._where(places[each.place])) for each in regions]
        housed = {place for region in regions for place in (region.place, *geography.holds[region.place])}
        rest = [each.id for each in self._book.gazetteer if each.id not in housed and each.state != "gone"]
        if rest:
            topics.append(Topic("Elsewhere" if topics else "What stands", [Fact("", self._named(rest, kinds=True))]))
        return topics

    @cached_property
    def timeline(self) -> list[Topic]:
        """For each chapter, a line for each turn that made or ended something."""
        dates = {passage.key: date for passage in self._book.passages if (date := self._date(passage))}
        kept = set(sorted(dates, key=lambda key: -len(dates[key].spans))[:_MOST_DATES])
        topics = (
            Topic(chapter.title, [dates[each.key] for each in chapter.passages if each.key in kept])
            for chapter in self._book.chapters
        )
        return [topic for topic in topics if topic.facts]

    def lately(self, turns: int) -> list[Topic]:
        """The last few turns, each with what was made and said in it."""
        return [
            Topic(
                passage.heading,
                [*filter(None, [self._date(passage)]), *self._said_in(passage)] or self._book.card_of(passage),
                about=passage.player,
                places=self._book.places_in(passage),
            )
            for passage in [each for each in self._book.passages if each.is_turn][-turns:]
        ]

    def place(self, number: int) -> Topic:
        """What it is, where it lies, the card that asked for it, what was said of it, and who has to do with it."""
        book, place = self._book, self._book.places[number]
        facts = self._where(place)
        facts += [Fact("Once called", joined([Span(name)] for name in place.former_names))] * bool(place.former_names)
        told = dict.fromkeys(self._told_of(place))
        told |= dict.fromkeys(self._mentions_of(Target("place", number), place.mentioned_in[-_MOST_MENTIONS:]))
        people = {span.target for fact in told for span in fact.spans if span.target and span.target.kind == "figure"}
        if people:
            names = sorted((book.cast[target.id] for target in people), key=lambda figure: filed_as(figure.name))
            facts.append(Fact("People", joined([Span(each.name, Target("figure", each.id))] for each in names)))
        return self._topic(place, [*facts, *sorted(told, key=self._when)])

    def figure(self, number: int) -> Topic:
        """A person or a faction: each passage that mentions them, and the places in those passages."""
        book, figure = self._book, self._book.cast[number]
        places = tuple(dict.fromkeys(place for passage in figure.mentioned_in for place in book.places_in(passage)))
        facts = [Fact("", book.spans(figure.note), "said")] * bool(figure.note)
        facts += self._listing("Places", [place for place in places if book.places[place].named])
        facts += self._mentions_of(Target("figure", number), figure.mentioned_in)
        return Topic(figure.name, facts, Target("figure", number), figure.kind.capitalize(), places)

    @cached_property
    def _order(self) -> dict[str, int]:
        return {passage.key: number for number, passage in enumerate(self._book.passages)}

    def _when(self, fact: Fact) -> int:
        return self._order[fact.passage.key] if fact.passage else 0

    def _located(self, place: GazetteerEntry) -> Topic:
        """A place that lies in and beside nothing is found by its neighbours."""
        topic = self.place(place.id)
        if self._where(place):
            return topic
        near = [number for number in place.near if self._book.places[number].state != "gone"]
        return topic._replace(facts=self._listing("Near", near[:_MOST_NEAR]) + topic.facts)

    def _is_a_land(self, region: Region) -> bool:
        """A district counts, since a city has little else."""
        strokes = (stroke for mark in self._book.places[region.place].marks for stroke in mark.strokes)
        return region.role != "area" or any(stroke.pen in _SETTLED for stroke in strokes)

    def _topic(self, place: GazetteerEntry, facts: list[Fact]) -> Topic:
        return Topic(place.name, facts, Target("place", place.id), place.description, (place.id,))

    def _where(self, place: GazetteerEntry) -> list[Fact]:
        geography = self.geography
        lies, region = geography.of[place.id], geography.regions.get(place.id)
        facts = self._listing("Held by", lies.within["realm"])
        # A closer map has only part of a realm, so it cannot say that none holds a place.
        if geography.has_realms and not self._book.scene.locator and not facts and not region and place.state != "gone":
            facts = [Fact("Held by", (Span("no realm"),))]
        facts += self._listing("On", lies.within["land"][:1] if not region else lies.within["land"])
        facts += self._listing("In", lies.within["area"][:2]) + self._listing("Beside", lies.ways)
        holds = geography.holds[place.id]
        if region and region.role == "land":
            # What a realm holds is listed under that realm.
            facts += self._listing("Realms", [each for each in holds if self._is_realm(each)])
            holds = [each for each in holds if not self._is_realm(each) and not geography.of[each].within["realm"]]
        if holds:
            label = "Along it" if not region else "Holds" if region.role == "realm" else "Here"
            facts.append(Fact(label, self._named(holds, kinds=True)))
        return facts + (
            self._listing("Borders", geography.neighbours(place.id)) if region and self._is_a_land(region) else []
        )

    def _is_realm(self, place: int) -> bool:
        return place in self.geography.regions and self.geography.regions[place].role == "realm"

    def _listing(self, label: str, places: list[int]) -> list[Fact]:
        return [Fact(label, self._named(places))] if places else []

    def _named(self, numbers: Iterable[int], kinds: bool = False) -> tuple[Span, ...]:
        return joined(
            [Span(place.name, Target("place", place.id))]
            + [Span(f" ({place.description.lower()})")] * bool(kinds and place.description)
            for place in map(self._book.places.__getitem__, numbers)
        )

    def _told_of(self, place: GazetteerEntry) -> Iterator[Fact]:
        for event in place.life:
            if event.mark and event.mark.id != place.id:
                yield Fact(event.when, (Span(event.what),), passage=event.passage)
            elif not event.mark and event.words:
                # What was said of a project's ending needs the project's name.
                yield Fact("", (Span(event.what),), passage=event.passage)
            if event.asked:
                yield Fact("", (Span(event.asked),), "card", event.passage)
            for words in event.words:
                yield self._book.quoted(words, event.passage)

    def _said_in(self, passage: Passage) -> list[Fact]:
        return [self._book.quoted(line, passage) for line in passage.said]

    @cached_property
    def _said_of(self) -> defaultdict[tuple[Target, str], list[Fact]]:
        """By what it names and its passage's key, each thing that was typed."""
        found: defaultdict[tuple[Target, str], list[Fact]] = defaultdict(list)
        for passage in self._book.passages:
            for fact in self._said_in(passage):
                for target in {span.target for span in fact.spans if span.target}:
                    found[target, passage.key].append(fact)
        return found

    def _mentions_of(self, target: Target, passages: list[Passage]) -> list[Fact]:
        """Away from its turn, a question needs the name of what it was asked about."""
        return [
            fact._replace(label=f"{self._book.places[subject].name}: {fact.label}")
            if fact.label.endswith("?") and (subject := next((line.link for line in passage.headlined), None))
            else fact
            for passage in passages
            for fact in self._said_of[target, passage.key]
        ]

    def _date(self, passage: Passage) -> Fact | None:
        places = self._book.places
        changes = [line for line in passage.lines if line.kind == "change" and line.about and places[line.about].named]
        lines = [
            line
            for line in passage.lines
            if line.ends_a_project
            or line in changes
            # A flood is named by what it drowned.
            or (line.kind == "drawn" and not any(change.text.endswith(f" by {line.text}") for change in changes))
        ]
        parts = [
            [Span(f"{line.lead} ")] * line.ends_a_project
            + [Span(line.text, Target("place", line.link) if line.link else None)]
            for line in lines[:4]
        ]
        spans = tuple(span for part in parts for span in (Span("; "), *part))[1:]
        return Fact(passage.heading, spans, passage=passage) if spans and passage.is_turn else None
