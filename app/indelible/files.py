"""Where the user's things live, and how a file is written whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from indelible.refusal import Refusal

HOME_VARIABLE = "INDELIBLE_HOME"


def data_folder(name: str) -> Path:
    """A folder in the user's data folder, which may not exist yet."""
    home = os.environ.get(HOME_VARIABLE)
    return (Path(home) if home else platformdirs.user_data_path("Indelible", appauthor=False)) / name


def log_folder() -> Path:
    home = os.environ.get(HOME_VARIABLE)
    return Path(home) / "log" if home else platformdirs.user_log_path("Indelible", appauthor=False)


def cause(error: OSError) -> str:
    """The system's reason, fit for the end of a sentence."""
    reason = error.strerror or str(error)
    return reason[:1].lower() + reason[1:]


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yields a draft beside `path`, which takes its place only if the block succeeds."""
    draft = path.parent / f".indelible-{secrets.token_hex(6)}.part"
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise Refusal(f"Could not write {path}: {cause(error)}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
