"""What can be wrong with a session file."""

import sqlite3

from indelible.files import cause
from indelible.refusal import Refusal

_SQLITE_REASONS = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_PERM: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder cannot be reached",
    sqlite3.SQLITE_BUSY: "another program is using the file",
    sqlite3.SQLITE_IOERR: "the drive reported an error",
}


class Damaged(Refusal):
    """A session that cannot be opened as it is, but from which a rescue can be offered."""


class Corruption(Exception):
    """What is wrong inside a file and where, worded to follow "… is damaged:"."""


class Replaced(Exception):
    """The file on disk is no longer a beginning of the game in memory, so adding to it would spoil both."""


def reason(error: BaseException) -> str:
    """Why a file could not be read or written, fit for the end of a sentence."""
    if isinstance(error.__cause__, OSError | sqlite3.Error):
        return reason(error.__cause__)
    if isinstance(error, FileNotFoundError):
        return "the file or its drive is not there"
    if isinstance(error, OSError):
        return cause(error)
    return _SQLITE_REASONS.get(sqlite_code(error), "the file cannot be used as it is")


def sqlite_code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_drive_error(error: BaseException) -> bool:
    """Whether the drive failed, as against a fault in what the file holds."""
    return isinstance(error, OSError) or sqlite_code(error) in _SQLITE_REASONS
