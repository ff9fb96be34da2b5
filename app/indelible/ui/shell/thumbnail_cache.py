"""Thumbnails in the user's data folder. Each is named for its game's `stamp_of`, so none is shown after a veil."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from indelible import __version__
from indelible.files import data_folder

FileStamp = tuple[int, ...]


def _folder() -> Path:
    return data_folder("thumbnails")


def _stem(game: Path) -> str:
    return hashlib.sha256(bytes(game.absolute())).hexdigest()[:20]


def _file(game: Path, stamp: FileStamp) -> Path:
    state = hashlib.sha256(repr((__version__, stamp)).encode()).hexdigest()[:20]
    return _folder() / f"{_stem(game)}-{state}.png"


def recall(game: Path, stamp: FileStamp) -> bytes:
    """A game's thumbnail. Empty if there is none."""
    try:
        return _file(game, stamp).read_bytes()
    except OSError:
        return b""


def keep(game: Path, stamp: FileStamp, png: bytes) -> None:
    """Stores a game's thumbnail in place of its earlier ones. A cache that cannot be written is only slower."""
    forget(game)
    with suppress(OSError):
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        _file(game, stamp).write_bytes(png)


def forget(game: Path) -> None:
    """Deletes a game's thumbnails, and anything in the folder that is no thumbnail."""
    stem = _stem(game)
    _delete(lambda file: file.name.startswith(stem) or file.suffix != ".png")


def keep_only(stamps: Mapping[Path, FileStamp]) -> None:
    """Deletes all but these games' present thumbnails. A file that was renamed or moved may have been veiled since."""
    wanted = {_file(game, stamp) for game, stamp in stamps.items()}
    _delete(lambda file: file not in wanted)


def clear() -> None:
    keep_only({})


def _delete(unwanted: Callable[[Path], bool]) -> None:
    with suppress(OSError):
        for file in filter(unwanted, _folder().iterdir()):
            with suppress(OSError):
                file.unlink()
