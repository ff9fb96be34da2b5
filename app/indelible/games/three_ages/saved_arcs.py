"""The arcs that a table has designed and kept, one file each in the user's data folder."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from indelible.files import cause, data_folder, written_whole
from indelible.games.three_ages.arcs import PRESETS, Arc
from indelible.refusal import Refusal, require
from indelible.world.words import MAX_NAME, one_line

MAX_BYTES = 100_000


class _Saved(msgspec.Struct):
    arc: Arc
    version: Literal[1] = 1


def _path(name: str) -> Path:
    return data_folder("arcs") / f"{hashlib.sha256(one_line(name).casefold().encode()).hexdigest()[:16]}.json"


def all_arcs() -> tuple[Arc, ...]:
    """The presets, then the table's own. A file that cannot be read is passed over and left as it is."""
    own = []
    for path in filter(os.path.isfile, data_folder("arcs").glob("*.json")):
        with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError), path.open("rb") as file:
            own.append(msgspec.json.decode(file.read(MAX_BYTES), type=_Saved).arc)
    return (*PRESETS, *sorted(own, key=lambda arc: arc.name.casefold()))


def save_arc(arc: Arc) -> None:
    arc = replace(arc, name=one_line(arc.name))
    require(arc.name, "Give the arc a name.")
    require(len(arc.name) <= MAX_NAME, f"That is too long: a name holds {MAX_NAME} characters.")
    require(all(arc.name.casefold() != preset.name.casefold() for preset in PRESETS), "A preset has that name.")
    try:
        data = msgspec.json.encode(_Saved(arc))
        # What could not be read back would vanish from the list without a word.
        msgspec.json.decode(data, type=_Saved)
    except (UnicodeError, msgspec.ValidationError) as error:
        raise Refusal(f"That arc cannot be kept: {error}.") from error
    path = _path(arc.name)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as draft:
        draft.write_bytes(data)


def forget_arc(arc: Arc) -> None:
    try:
        _path(arc.name).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Could not remove {arc.name}: {cause(error)}.") from error
