"""Where the user's things live, and how a file is written whole or not at all."""

import os
import secrets
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from indelible.refusal import Refusal

HOME_VARIABLE = "INDELIBLE_HOME"
# Windows' own error numbers.
_ACCESS_DENIED, _SHARING_VIOLATION, _LOCK_VIOLATION = 5, 32, 33


def data_folder(name: str) -> Path:
    """A folder in the user's data folder, which may not exist yet."""
    home = os.environ.get(HOME_VARIABLE)
    return (Path(home) if home else platformdirs.user_data_path("Indelible", appauthor=False)) / name


def log_folder() -> Path:
    home = os.environ.get(HOME_VARIABLE)
    return Path(home) / "log" if home else platformdirs.user_log_path("Indelible", appauthor=False)


def cause(error: OSError) -> str:
    """The system's reason, fit for the end of a sentence."""
    code = getattr(error, "winerror", None)
    if code in (_SHARING_VIOLATION, _LOCK_VIOLATION):
        return "another program has it open. Close it there, and try again"
    # Python gives no Windows number when opening fails, and replacing an open file counts as denied access.
    if sys.platform == "win32" and isinstance(error, PermissionError) and code in (None, _ACCESS_DENIED):
        return "permission denied, or another program has it open"
    reason = (error.strerror or str(error)).rstrip(".")
    return reason[:1].lower() + reason[1:]


def canonical(path: Path) -> str:
    """The same for every way of spelling one path, whether or not the file is there now."""
    real = os.path.realpath(path)
    if sys.platform == "darwin":
        # Its drives, as sold, ignore letter case and how an accent is encoded.
        return unicodedata.normalize("NFC", real).casefold()
    return os.path.normcase(real)


def same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        first, second = one.stat(), other.stat()
        # Some network and cloud drives give every file the number 0.
        if first.st_ino and second.st_ino:
            return os.path.samestat(first, second)
    return canonical(one) == canonical(other)


def identity(path: Path) -> object:
    """Equal for two names of one existing file. A link is not the file that it leads to."""
    status = path.lstat()
    if status.st_ino:
        return status.st_ino, status.st_dev
    return canonical(path), path.is_symlink()


def sync(descriptor: int) -> None:
    """Returns once the file, or the folder's list of names, would outlast a power cut."""
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves the data in the drive's own cache. A network drive may refuse the stronger call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yields a draft beside `path`, which takes its place only if the block succeeds."""
    draft = path.parent / f".indelible-{secrets.token_hex(6)}.part"
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("r+b") as file:
            sync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise Refusal(f"Could not write {path}: {cause(error)}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
