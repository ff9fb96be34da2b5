"""Where the user's things live, and how a file is written whole or not at all."""

import os
import secrets
import shutil
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep
from typing import TypeVar

import platformdirs

from indelible.claims import claimed
from indelible.refusal import Refusal

HOME_VARIABLE = "INDELIBLE_HOME"
# Windows' own error numbers.
_ACCESS_DENIED, _SHARING_VIOLATION, _LOCK_VIOLATION = 5, 32, 33
# Seconds between tries at a file that another program holds: about three in all.
_RETRY_DELAYS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 1)

T = TypeVar("T")


def data_folder(name: str) -> Path:
    """A folder in the user's data folder, which may not exist yet."""
    home = os.environ.get(HOME_VARIABLE)
    return (Path(home) if home else platformdirs.user_data_path("Indelible", appauthor=False)) / name


def claims_folder() -> Path:
    return data_folder("drafts")


def log_folder() -> Path:
    home = os.environ.get(HOME_VARIABLE)
    return Path(home) / "log" if home else platformdirs.user_log_path("Indelible", appauthor=False)


def cause(error: OSError) -> str:
    """The system's reason, fit for the end of a sentence."""
    if getattr(error, "winerror", None) in (_SHARING_VIOLATION, _LOCK_VIOLATION):
        return "another program has it open. Close it there, and try again"
    if _may_be_in_use(error):
        return "permission denied, or another program has it open"
    reason = (error.strerror or str(error)).rstrip(".")
    return reason[:1].lower() + reason[1:]


def _may_be_in_use(error: OSError) -> bool:
    """Whether Windows may have refused because another program has the file open."""
    # Python gives no Windows number when opening fails, and replacing an open file counts as denied access.
    codes = (None, _ACCESS_DENIED, _SHARING_VIOLATION, _LOCK_VIOLATION)
    return sys.platform == "win32" and isinstance(error, PermissionError) and getattr(error, "winerror", None) in codes


def _retry_while_in_use(action: Callable[[], T]) -> T:
    """Calls `action` until its file is free. On Windows a virus scanner or an indexer briefly holds each new file."""
    for delay in _RETRY_DELAYS:
        try:
            return action()
        except OSError as error:
            if not _may_be_in_use(error):
                raise
        sleep(delay)
    return action()


def rename(source: Path, target: Path, *, overwrite: bool = False) -> None:
    """`Path.rename`, or with `overwrite` `Path.replace`, retried while another program holds either file."""
    _retry_while_in_use(lambda: source.replace(target) if overwrite else source.rename(target))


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


def sync_file(path: Path) -> None:
    with _retry_while_in_use(lambda: path.open("r+b")) as file:
        sync(file.fileno())


def draft_in(folder: Path) -> Path:
    """A new name for a file or folder that is still being written."""
    # No leading dot: Samba and iCloud would mark the draft hidden, and the mark outlasts a rename.
    return folder / f"indelible-{secrets.token_hex(6)}.part"


def discard_draft(draft: Path) -> None:
    """Deletes a draft file or folder, if it is there and can be deleted."""
    with suppress(OSError):
        _retry_while_in_use(lambda: shutil.rmtree(draft) if draft.is_dir() else draft.unlink())


@contextmanager
def drafted(folder: Path) -> Iterator[Path]:
    """Yields a name for a draft, and deletes what is left under it. After a kill, `sweeping` does that."""
    draft = draft_in(folder)
    with claimed(claims_folder() / draft.name, draft):
        try:
            yield draft
        finally:
            discard_draft(draft)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yields a private folder among the system's temporary files, which is deleted like any draft."""
    with drafted(Path(tempfile.gettempdir())) as folder:
        folder.mkdir(mode=0o700)
        yield folder


@contextmanager
def written_whole(path: Path, *, sync: bool = True) -> Iterator[Path]:
    """Yields a draft beside `path`, which takes its place only if the block succeeds. `sync` waits for the disk."""
    try:
        with drafted(path.parent) as draft:
            draft.touch(exist_ok=False)
            yield draft
            if sync:
                sync_file(draft)
            rename(draft, path, overwrite=True)
    except OSError as error:
        raise Refusal(f"Could not write {path}: {cause(error)}.") from error
