"""Takes out of a log the words that its table can no longer reach, such as deleted notes and mended names."""

from functools import partial
from itertools import count

from indelible import worker
from indelible.games.reachable import reachable_texts, same_game
from indelible.session.storage.errors import Corruption
from indelible.session.storage.event_words import is_placeholder, placeholder, reworded, words_in
from indelible.session.storage.limits import PastLimit
from indelible.session.storage.log import Log
from indelible.session.storage.rows import TimedEvent
from indelible.worker import Priority, checkpoint
from indelible.world.words import one_line, visible_name


def scrubbed(log: Log) -> Log:
    """The same events at the same times, with placeholders for those words.

    It is `log` itself if there are none, or if the new events would not fold up to the same game.
    """
    placeholders = _placeholders(log)
    if not placeholders:
        return log

    def change(text: str) -> str:
        return placeholders.get(text, text)

    try:
        clean = log.with_events(TimedEvent(reworded(event, change), time) for event, time in log.timed_events)
    except (Corruption, PastLimit):
        return log
    return clean if same_game(clean.table, log.table) else log


class EarlyScrub:
    """Scrubs a log on the worker, so that the result is ready when it is wanted."""

    def __init__(self, log: Log) -> None:
        self._table = log.table
        self._events = len(log.timed_events)
        self._job = worker.submit(partial(scrubbed, log.snapshot()), Priority.LONG)

    def result_for(self, log: Log) -> Log | None:
        """None if it is not ready, or if play has gone on since."""
        self._job.cancel()
        ready = self._job.future.done() and not self._job.future.cancelled()
        unchanged = log.table is self._table and len(log.timed_events) == self._events
        return self._job.future.result() if ready and unchanged else None


def _placeholders(log: Log) -> dict[str, str]:
    """One for each unreachable text. Texts share one just where the rules take them for the same name."""
    texts: dict[str, None] = {}
    for event, _ in log.timed_events:
        checkpoint()
        texts |= dict.fromkeys(words_in(event))
    reachable = reachable_texts(log.table)
    absent = [text for text in texts if text not in reachable and not is_placeholder(text) and visible_name(text)]
    if not absent:
        return {}
    kept = set(map(_as_compared, reachable))
    gone = {text: name for text in absent if (name := _as_compared(text)) not in kept}
    taken = set(map(_as_compared, texts))
    free = (text for text in map(placeholder, count(1)) if text not in taken)
    given = dict(zip(dict.fromkeys(gone.values()), free, strict=False))
    return {text: given[name] for text, name in gone.items()}


def _as_compared(text: str) -> str:
    checkpoint()
    return one_line(text).casefold()
