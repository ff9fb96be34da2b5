"""Other people's work that comes with the app, and its licences: for About, and for the app bundle."""

import re
from importlib.metadata import PackageNotFoundError, files

import msgspec

from indelible.bundled import resource

_LICENCE_FILE = re.compile(r"\.dist-info/.*(licen[cs]e|copying)", re.IGNORECASE)


class Notice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    says: str
    packages: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()

    def licences(self) -> list[str]:
        kept = [resource("notices", name).read_text(encoding="utf-8") for name in self.texts]
        return kept + [text for package in self.packages for text in _installed_with(package)]


def notices() -> list[Notice]:
    listing = resource("notices", "notices.toml").read_bytes()
    return msgspec.toml.decode(listing, type=dict[str, list[Notice]])["notice"]


def _installed_with(package: str) -> list[str]:
    """The package's own licence comes before those of its parts."""
    try:
        found = [file for file in files(package) or () if _LICENCE_FILE.search(file.as_posix())]
        found.sort(key=lambda file: (len(file.parts), file.name))
        return [file.read_binary().decode(errors="replace") for file in found]
    except (PackageNotFoundError, OSError):
        return []
