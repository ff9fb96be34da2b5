"""Sets the topics of the present in the window, and works them out in the background."""

from collections.abc import Callable, Sequence

from indelible.book.book import book_of
from indelible.book.present import Present
from indelible.book.topics import Fact, Topic
from indelible.games.core.table import AnyTable
from indelible.ui.background import BackgroundTask
from indelible.ui.widgets.controls import Text
from indelible.ui.widgets.layouts import Part


class PresentTask(BackgroundTask):
    def ask(self, table: AnyTable, question: Callable[[Present], object]) -> None:
        """`finished` brings the answer."""
        self.start(lambda: question(Present(book_of(table))))


def fact_parts(facts: Sequence[Fact], dated: bool = False) -> list[Part]:
    """With `dated`, each says which turn it is from."""
    parts: list[Part] = []
    for fact in facts:
        if dated and fact.passage:
            parts += [4, Text(fact.passage.heading, 13, "muted", bold=True)]
        if fact.kind == "fact":
            is_a_date = fact.passage and fact.label == fact.passage.heading
            parts.append(Text(fact.text if is_a_date else fact.sentence, 15))
        else:
            parts += [Text(fact.label, 14, "muted")] if fact.label.endswith("?") else []
            parts.append(Text(fact.text, 19, serif=True, italic=fact.kind == "card"))
    return parts


def topic_parts(topic: Topic) -> list[Part]:
    heading = " · ".join(filter(None, (topic.title, topic.about)))
    return [Text(heading, 14, "accent", bold=True), *fact_parts(topic.facts)]
