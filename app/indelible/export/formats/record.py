"""The record: everything the table has seen, as JSON for other programs."""

from pathlib import Path

import msgspec

from indelible.export.options import Options
from indelible.files import written_whole
from indelible.games.core.table import AnyTable
from indelible.games.record import record_of
from indelible.worker import report_progress


def write(table: AnyTable, path: Path, options: Options) -> None:
    record = record_of(table)
    report_progress(0.7)
    with written_whole(path) as draft:
        draft.write_bytes(msgspec.json.encode(record) + b"\n")
