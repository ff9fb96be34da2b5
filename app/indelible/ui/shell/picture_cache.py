"""Pictures of games, in the user's data folder. Each is named for its game's `stamp_of`, so none outlives a veil."""

import hashlib
from contextlib import suppress
from pathlib import Path

from indelible import __version__
from indelible.files import data_folder

FileStamp = tuple[int, ...]


def _folder() -> Path:
    return data_folder("thumbnails")


def _stem(game: Path) -> str:
    return hashlib.sha256(bytes(game.absolute())).hexdigest()[:20]


def _file(game: Path, stamp: FileStamp, suffix: str) -> Path:
    state = hashlib.sha256(repr((__version__, stamp)).encode()).hexdigest()[:20]
    return _folder() / f"{_stem(game)}-{state}{suffix}"


def recall(game: Path, stamp: FileStamp, suffix: str) -> bytes:
    """Empty if there is none."""
    try:
        return _file(game, stamp, suffix).read_bytes()
    except OSError:
        return b""


def keep(game: Path, stamp: FileStamp, suffix: str, data: bytes) -> None:
    """Pictures of the game as it was before are deleted. A cache that cannot be written is only a slower start."""
    file = _file(game, stamp, suffix)
    with suppress(OSError):
        for old in _folder().glob(f"{_stem(game)}-*"):
            if old.stem != file.stem:
                old.unlink()
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.write_bytes(data)


def trim(suffix: str, most: int) -> None:
    """Leaves only the newest pictures of this kind."""
    with suppress(OSError):
        for old in sorted(_folder().glob(f"*{suffix}"), key=lambda file: file.stat().st_mtime_ns)[:-most]:
            old.unlink()


def forget(game: Path) -> None:
    with suppress(OSError):
        for old in _folder().glob(f"{_stem(game)}-*"):
            old.unlink()
