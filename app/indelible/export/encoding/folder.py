"""Writes a folder of files whole or not at all, and only ever replaces files that it wrote and nobody has edited."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from types import TracebackType

import msgspec

from indelible.files import cause, discard_draft, draft_in, identity, rename
from indelible.refusal import Refusal, require

MANIFEST = ".indelible-wiki.json"


class Manifest(msgspec.Struct):
    # Each file's path within the folder, and its SHA-256.
    files: dict[str, str]


class Folder:
    """Files gather in a draft folder, and move into place when the `with` block succeeds."""

    def __init__(self, path: Path, planned: Iterable[str], needs: Callable[[str], str | None] | None = None) -> None:
        """`needs` names the file that another cannot do without. It stays for as long as an edited file needs it."""
        self._path, self._planned, self._needs = path, list(planned), needs
        self._draft = draft_in(path if path.is_dir() else path.parent)
        self._written: dict[str, str] = {}

    def __enter__(self) -> "Folder":
        try:
            self._own_files()
            self._draft.mkdir()
        except OSError as error:
            raise self._refusal(error) from error
        return self

    def add(self, name: str, content: bytes) -> None:
        file = self._draft / "new" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        self._written[name] = sha256(content).hexdigest()

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        try:
            if error is None:
                kept = self._kept()
                self.add(MANIFEST, msgspec.json.encode(Manifest(kept | self._written)))
                self._move_in(kept)
            elif isinstance(error, OSError):
                raise error
        except OSError as failure:
            raise self._refusal(failure) from failure
        finally:
            discard_draft(self._draft)

    def _refusal(self, error: OSError) -> Refusal:
        return Refusal(f"Could not write {self._path}: {cause(error)}.")

    def _own_files(self) -> list[str]:
        """Those that are just as the last export left them. Any other file in the way is a refusal."""
        listed = self._last_manifest()
        own = [name for name, checksum in listed.items() if self._holds(name, checksum)]
        # By identity, since on some disks a name in another case is the same file.
        ours = {identity(self._path / name) for name in own}
        for name in self._planned:
            file = self._path / name
            require(self._inside(name), f"{file.parent} is in the way of the wiki. Choose another folder.")
            if (file.exists() or file.is_symlink()) and identity(file) not in ours:
                why = "has been edited since the last export" if name in listed else "is not one of Indelible’s files"
                raise Refusal(f"{file} {why}, so nothing was written. Move it, or choose another folder.")
        return own + [MANIFEST] * (self._path / MANIFEST).exists()

    def _kept(self) -> dict[str, str]:
        """The edited files that are no longer written, and what they need, as the last manifest listed them."""
        listed, kept = self._last_manifest(), {}
        for name, checksum in listed.items():
            left = name not in self._written and self._inside(name) and (self._path / name).is_file()
            if left and not self._holds(name, checksum):
                kept[name] = checksum
                needed = self._needs and self._needs(name)
                if needed and needed in listed and needed not in self._written:
                    kept[needed] = listed[needed]
        return kept

    def _last_manifest(self) -> dict[str, str]:
        file = self._path / MANIFEST
        if not file.exists():
            return {}
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            if file.is_file():
                return msgspec.json.decode(file.read_bytes(), type=Manifest).files
        raise Refusal(f"{file} is damaged, so Indelible cannot tell which files are its own. Choose another folder.")

    def _inside(self, name: str) -> bool:
        """Whether a name stays within the folder, through no link."""
        parts = PurePosixPath(name).parts
        if not 0 < len(parts) <= 2 or any(part in ("/", "..") or set(part) & set("\\:\0") for part in parts):
            return False
        parent = (self._path / name).parent
        return len(parts) == 1 or (not parent.is_symlink() and (parent.is_dir() or not parent.exists()))

    def _holds(self, name: str, checksum: str) -> bool:
        file = self._path / name
        ordinary = self._inside(name) and file.is_file() and not file.is_symlink()
        return ordinary and sha256(file.read_bytes()).hexdigest() == checksum

    def _move_in(self, kept: dict[str, str]) -> None:
        new = self._draft / "new"
        if not self._path.exists():
            rename(new, self._path)
            return
        old = [name for name in self._own_files() if name not in kept]
        moves = [(self._path / name, self._draft / f"old-{n}") for n, name in enumerate(old)]
        moves += [(new / name, self._path / name) for name in self._written]
        made: list[tuple[Path, Path]] = []
        try:
            for start, end in moves:
                end.parent.mkdir(exist_ok=True)
                rename(start, end)
                made.append((start, end))
        except BaseException:
            for start, end in reversed(made):
                rename(end, start)
            raise
