"""Getting back all that can be read from a damaged session, into a new file."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from indelible.session import database
from indelible.session.carving import carve
from indelible.session.faults import Flaw
from indelible.session.log import Log
from indelible.session.places import free_paths
from indelible.session.reading import in_plain_words
from indelible.session.writing import write_whole


class Rescued(NamedTuple):
    path: Path
    message: str


def rescue(path: Path) -> Rescued:
    with in_plain_words(path), database.raw(path) as file:
        rows = sorted(carve(file))
    log = Log()
    with suppress(Flaw):
        log.replay(row for place, row in enumerate(rows, 1) if row.number == place)
    new = next(free_paths(path.parent, path.stem, "rescued"))
    write_whole(log.id, log.moments, new)
    return Rescued(new, f"Rescued {len(log.moments):,} events into {new.name}.")
