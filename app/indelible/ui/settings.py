"""What this computer remembers between games."""

from contextlib import suppress
from typing import Annotated

import msgspec

from indelible.files import data_folder, written_whole
from indelible.refusal import Refusal
from indelible.world.words import Name

LEAST_TEXT, MOST_TEXT = 60, 160
MAX_BYTES = 1_000_000


class Settings(msgspec.Struct):
    version: int = 1
    light: bool = False
    hints: bool = True
    # The steps whose hints have been shown.
    taught: set[str] = set()
    reduced_motion: bool = False
    names: bool = True
    click_to_draw: bool = False
    # Of the large type, in per cent.
    text_size: Annotated[int, msgspec.Meta(ge=LEAST_TEXT, le=MOST_TEXT)] = 100
    projector_follows: bool = True
    projector_screen: str = ""
    # Who played the last game that was begun.
    last_table: tuple[Name, ...] = ()
    geometry: bytes = b""

    @classmethod
    def load(cls) -> "Settings":
        """A setting that cannot be read takes its default, and costs the others nothing."""
        settings = cls()
        with suppress(OSError, ValueError, RecursionError), data_folder("settings.json").open("rb") as file:
            stored = msgspec.json.decode(file.read(MAX_BYTES).decode("utf-8-sig"), type=dict[str, msgspec.Raw])
            for field in msgspec.structs.fields(cls):
                with suppress(KeyError, ValueError):
                    setattr(settings, field.name, msgspec.json.decode(stored[field.name], type=field.type))
        return settings

    def save(self) -> None:
        """Failing to is no reason to interrupt a game."""
        path = data_folder("settings.json")
        with suppress(OSError, Refusal):
            path.parent.mkdir(parents=True, exist_ok=True)
            with written_whole(path) as draft:
                draft.write_bytes(msgspec.json.format(msgspec.json.encode(self)))
