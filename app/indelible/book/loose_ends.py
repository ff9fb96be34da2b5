"""What the table has left open: its worries, its unfinished work, its unasked questions and its forgotten places."""

from collections.abc import Iterator

from indelible.book.book import Book
from indelible.book.chapters import Passage
from indelible.book.gazetteer import GazetteerEntry
from indelible.book.mentions import Span, Target
from indelible.book.topics import Fact, Topic, joined
from indelible.book.wording import printable
from indelible.world.words import count_of

# The latest discussions, the questions of the places that were most talked of, and the places longest left alone.
_MOST_DISCUSSIONS, _MOST_QUESTIONS, _MOST_FORGOTTEN = 8, 10, 5
# A place is left alone after so many turns.
_LONG = 10


def loose_ends(book: Book) -> list[Topic]:
    """The most pressing first. Each topic's `about` says what sort of loose end it is."""
    return [*_open_question(book), *_discussions(book), *_standing(book), *_questions(book), *_forgotten(book)]


def _open_question(book: Book) -> Iterator[Topic]:
    for line in book.story.closing:
        if line.note.partition("~")[0].endswith("/question") and line.text:
            yield Topic("The open question", [Fact("", book.spans(printable(line.text)), "said")], about="Reflection")


def _discussions(book: Book) -> list[Topic]:
    """The latest first."""
    held = [(passage, line) for passage in book.passages for line in passage.said if line.is_discussion]
    topics = []
    for passage, line in held[: -_MOST_DISCUSSIONS - 1 : -1]:
        fact = Fact("", book.spans(line.text), "said", passage)
        places = tuple(span.target.id for span in fact.spans if span.target and span.target.kind == "place")
        topics.append(Topic(passage.heading, [fact], about="Discussed, and never decided", places=places))
    return topics


def _standing(book: Book) -> Iterator[Topic]:
    """The projects, the scarcities and the contempt that there are now."""
    story = book.story
    weeks = {die.project: die.value for entry in story.entries[-1:] for die in entry.dice}
    for line in story.unfinished:
        if not line.veiled and line.mark and (site := book.place_of(line.mark)):
            left = [Span(f"{count_of(weeks[line.project], 'week')} left")] if line.project in weeks else []
            where = [Span(", at " if left else "At "), Span(site.name, Target("place", site.id))]
            spans = (*left, *where * (site.named and site.name != printable(line.text)))
            about = "Left unfinished" if story.over else "Under way"
            yield Topic(
                printable(line.text) or "An unnamed project", [Fact("", spans)] * bool(spans), None, about, (site.id,)
            )
    if story.scarcities:
        yield Topic("Scarce", [Fact("", joined([Span(printable(name))] for name in story.scarcities))], about="Wanting")
    if held := [f"{printable(name)} ({count_of(tokens, 'token')})" for name, tokens in story.contempt if tokens]:
        yield Topic("Contempt", [Fact("Held by", joined([Span(each)] for each in held))], about="Unheard")


def _questions(book: Book) -> list[Topic]:
    """Those that were not chosen, about places that are still there."""
    asked: list[tuple[Passage, GazetteerEntry]] = []
    for passage in (passage for passage in book.passages if passage.unasked):
        about = (book.places[number] for number in passage.places)
        if place := next((place for place in about if place.named and place.state != "gone"), None):
            asked.append((passage, place))
    asked.sort(key=lambda pair: -len(pair[1].life) - len(pair[1].mentioned_in))
    first_of = {place.id: (passage, place) for passage, place in reversed(asked)}
    return [
        Topic(
            place.name,
            [*book.card_of(passage), *(Fact("", (Span(question),), passage=passage) for question in passage.unasked)],
            Target("place", place.id),
            "Never asked",
            (place.id,),
        )
        for passage, place in [pair for pair in asked if first_of[pair[1].id][0] is pair[0]][:_MOST_QUESTIONS]
    ]


def _forgotten(book: Book) -> list[Topic]:
    """Places that were made in play, and have been in no turn for a long while."""
    turns = {passage.key: number for number, passage in enumerate(each for each in book.passages if each.is_turn)}
    left = []
    for place in book.gazetteer:
        touched = [each for each in (*(event.passage for event in place.life), *place.mentioned_in) if each.is_turn]
        if touched and place.state == "standing" and place.life[0].passage.is_turn:
            last = max(touched, key=lambda passage: turns[passage.key])
            left += [(turns[last.key], place, last)] * (len(turns) - turns[last.key] > _LONG)
    return [
        Topic(
            place.name,
            [Fact("Last heard of", (Span(last.heading),), passage=last)],
            Target("place", place.id),
            "Long left alone",
            (place.id,),
        )
        for _, place, last in sorted(left, key=lambda each: each[0])[:_MOST_FORGOTTEN]
    ]
