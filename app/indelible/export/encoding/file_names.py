"""Turns what players typed into names that every file system, and a wiki's links, will accept."""

import re
import unicodedata
from collections.abc import Iterable

_MOST_BYTES = 120
# Windows forbids the first nine, and Obsidian's links the next four. A dot could pass for a suffix or a parent.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*#^\[\].%]')
_DEVICES = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])", re.IGNORECASE)
_JOINERS = "\u200c\u200d"


def safe_name(typed: str, otherwise: str) -> str:
    """Without a suffix."""
    seen = "".join(c for c in unicodedata.normalize("NFC", typed) if unicodedata.category(c)[0] != "C" or c in _JOINERS)
    name = " ".join(_FORBIDDEN.sub(" ", seen).split()).encode()[:_MOST_BYTES].decode(errors="ignore").strip()
    return f"{name} ({otherwise})" if _DEVICES.fullmatch(name) else name or otherwise


class FileNames:
    """Gives out names that differ even where case and accents' encodings do not count."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(_key, taken))

    def give(self, typed: str, otherwise: str) -> str:
        name = safe_name(typed, otherwise)
        while (key := _key(name)) in self._taken:
            name = f"{name} ({otherwise})"
        self._taken.add(key)
        return name


def _key(name: str) -> str:
    return unicodedata.normalize("NFKD", name.upper().casefold())
