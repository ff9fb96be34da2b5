"""Writes a folder of files whole or not at all, and only ever replaces files that it wrote and nobody has edited."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from types import TracebackType
from typing import Any

import msgspec
from msgspec.structs import replace

from indelible.files import cause, drafted, identity, rename
from indelible.refusal import Refusal, require

MANIFEST = ".indelible-wiki.json"


class Manifest(msgspec.Struct, omit_defaults=True):
    # Each file's path within the folder, and its SHA-256.
    files: dict[str, str]
    # The same for the files that are being moved in, so that after a kill they are not taken for edits.
    arriving: dict[str, str] = {}
    # What the files were made from. It is kept here so that it changes with them, or not at all.
    sources: list[Any] = []


def manifest_of(path: Path) -> Manifest | None:
    """None if no export has written to this folder."""
    file = path / MANIFEST
    if not file.exists():
        return None
    with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        if file.is_file():
            return msgspec.json.decode(file.read_bytes(), type=Manifest)
    raise damaged(path)


def damaged(path: Path) -> Refusal:
    why = "is damaged, so Indelible cannot tell which files are its own"
    return Refusal(f"{path / MANIFEST} {why}. Choose another folder.")


def cannot_write(path: Path, error: OSError) -> Refusal:
    return Refusal(f"Could not write {path}: {cause(error)}.")


def listed_files(path: Path, manifest: Manifest) -> tuple[dict[str, str], dict[str, str]]:
    """The files that are just as an export left them, and those that have been edited, with their checksums."""
    own, edited = {}, {}
    for name, listed in (manifest.arriving | manifest.files).items():
        if name != MANIFEST and _is_inside(path, name) and _is_there(file := path / name):
            found = sha256(file.read_bytes()).hexdigest() if file.is_file() and not file.is_symlink() else ""
            if found and found in (listed, manifest.arriving.get(name)):
                own[name] = found
            else:
                edited[name] = listed
    return own, edited


class Folder:
    """Files gather in a draft folder, and move into place when the `with` block succeeds."""

    def __init__(
        self,
        path: Path,
        planned: Iterable[str],
        needs: Callable[[str], str | None] | None = None,
        keep: Iterable[str] = (),
        sources: Iterable[object] = (),
    ) -> None:
        """`needs` names the file that another cannot do without. It stays for as long as an edited file needs it.

        The files in `keep` are an earlier export's, and stay as they are. `sources` go in the manifest.
        """
        self._keep, self._sources = set(keep), list(sources)
        self._path, self._planned, self._needs = path, list(planned), needs
        self._written: dict[str, str] = {}
        self._cleanup = ExitStack()
        # After the block, a sentence for each file that was left as it was.
        self.left_alone: list[str] = []

    def __enter__(self) -> "Folder":
        try:
            self._require_room()
            with ExitStack() as cleanup:
                self._draft = cleanup.enter_context(drafted(self._path if self._path.is_dir() else self._path.parent))
                self._draft.mkdir()
                (self._draft / "new").mkdir()
                self._cleanup = cleanup.pop_all()
        except OSError as error:
            raise cannot_write(self._path, error) from error
        return self

    def add(self, name: str, content: bytes) -> None:
        file = self._draft / "new" / name
        if len(PurePosixPath(name).parts) > 1:
            file.parent.mkdir(exist_ok=True)
        file.write_bytes(content)
        self._written[name] = sha256(content).hexdigest()

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        with self._cleanup:
            try:
                if isinstance(error, OSError):
                    raise error
                if error is None and self._path.exists():
                    self._update()
                elif error is None:
                    (self._draft / "new" / MANIFEST).write_bytes(_encoded(Manifest(self._written, {}, self._sources)))
                    rename(self._draft / "new", self._path)
            except OSError as failure:
                raise cannot_write(self._path, failure) from failure

    def _require_room(self) -> None:
        """A folder that is not yet a wiki must have nothing in the way."""
        is_wiki = manifest_of(self._path) is not None
        for name in self._planned:
            file = self._path / name
            require(_is_inside(self._path, name), f"{file.parent} is in the way of the wiki. Choose another folder.")
            if not is_wiki and _is_there(file):
                why = "is not one of Indelible’s files"
                raise Refusal(f"{file} {why}, so nothing was written. Move it, or choose another folder.")

    def _update(self) -> None:
        self._require_room()
        last = manifest_of(self._path)
        own, edited = listed_files(self._path, last or Manifest({}))
        # By identity, since on some disks a name in another case is the same file.
        ours = {identity(self._path / name) for name in own}
        taken = [name for name in self._written if _is_there(file := self._path / name) and identity(file) not in ours]
        new = {name: checksum for name, checksum in self._written.items() if name not in taken}
        needed = self._keep | {self._needs(name) for name in edited if self._needs}
        kept = edited | {name: own[name] for name in own if name in needed and name not in new}
        self._set_manifest(Manifest(own | edited, new, self._sources))
        try:
            self._move_in([name for name in own if name not in kept], new, Manifest(kept | new, {}, self._sources))
        except BaseException:
            with suppress(OSError):
                self._set_manifest(last)
            raise
        self.left_alone = self._account([name for name in edited if name not in self._keep], taken)

    def _account(self, edited: Iterable[str], taken: list[str]) -> list[str]:
        """Those that should have gone come first, since they may tell of something veiled."""
        in_the_way = {identity(self._path / name): name for name in taken}
        not_removed, not_replaced = [], []
        for name in edited:
            if in_the_way.pop(identity(self._path / name), None):
                not_replaced.append(f"{name} has been edited, so it was not replaced.")
            else:
                not_removed.append(f"{name} is no longer part of the wiki, but has been edited, so it was not removed.")
        foreign = [f"{name} is not one of Indelible’s files, so it was not replaced." for name in in_the_way.values()]
        return not_removed + not_replaced + foreign

    def _set_manifest(self, manifest: Manifest | None) -> None:
        if manifest is None:
            (self._path / MANIFEST).unlink()
        else:
            (draft := self._draft / "manifest").write_bytes(_encoded(manifest))
            rename(draft, self._path / MANIFEST, overwrite=True)

    def _move_in(self, old: list[str], new: Iterable[str], manifest: Manifest) -> None:
        moves = [(self._path / name, self._draft / f"old-{n}") for n, name in enumerate(old)]
        moves += [(self._draft / "new" / name, self._path / name) for name in new]
        made: list[tuple[Path, Path]] = []
        try:
            for start, end in moves:
                end.parent.mkdir(exist_ok=True)
                rename(start, end)
                made.append((start, end))
            self._set_manifest(manifest)
        except BaseException:
            for start, end in reversed(made):
                rename(end, start)
            raise


def _encoded(manifest: Manifest) -> bytes:
    """In order of name, so that an export which changes nothing leaves the same bytes."""
    return msgspec.json.encode(replace(manifest, files=dict(sorted(manifest.files.items()))))


def _is_inside(path: Path, name: str) -> bool:
    """Whether a name stays within the folder, through no link."""
    parts = PurePosixPath(name).parts
    if not 0 < len(parts) <= 2 or any(part in ("/", "..") or set(part) & set("\\:\0") for part in parts):
        return False
    parent = (path / name).parent
    return len(parts) == 1 or (not parent.is_symlink() and (parent.is_dir() or not parent.exists()))


def _is_there(file: Path) -> bool:
    return file.exists() or file.is_symlink()
