"""What session files are called, and where they live until the table gives them a home."""

import os
import re
from collections.abc import Iterator
from hashlib import blake2b
from itertools import count
from pathlib import Path

from indelible.files import data_folder

SUFFIX = ".indelible"
_LONGEST_STEM = 120
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def games_folder() -> Path:
    return data_folder("games").absolute()


def with_suffix(path: Path) -> Path:
    """Adds to the name, so that "St. Ives" keeps its second half."""
    return path if path.suffix.lower() == SUFFIX else path.parent / (path.name + SUFFIX)


def safe_stem(title: str) -> str:
    """A title as a file name that every system accepts."""
    plain = "".join(c if c.isprintable() and c not in '<>:"/\\|?*' else " " for c in title)
    stem = " ".join(plain.split()).lstrip(". -").encode()[:_LONGEST_STEM].decode(errors="ignore").rstrip(". ")
    return f"Map {stem}" if _WINDOWS_DEVICE.match(stem) else stem or "Map"


def free_paths(folder: Path, title: str, remark: str = "") -> Iterator[Path]:
    """Names that no file has, best first, without end."""
    stem = safe_stem(title) + (f" ({remark})" if remark else "")
    paths = (folder / f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return (path for path in paths if not os.path.lexists(path))


def key_of(path: Path) -> str:
    """The same for every way of spelling one path, whether or not the file is there now."""
    return blake2b(os.fsencode(os.path.normcase(os.path.realpath(path))), digest_size=12).hexdigest()


def spare_of(path: Path) -> Path:
    return spares_folder() / key_of(path) / f"{safe_stem(Path(os.path.realpath(path)).stem)} (unsaved copy){SUFFIX}"


def spares_folder() -> Path:
    return data_folder("unsaved").absolute()
