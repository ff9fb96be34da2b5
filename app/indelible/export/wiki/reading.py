"""Reads what earlier exports left in a folder. Only this module knows of vaults whose manifests hold no notes."""

import html
import re
from contextlib import suppress
from pathlib import Path, PurePosixPath

import msgspec
import yaml

from indelible.export.encoding.folder import Manifest, cannot_write, damaged, listed_files, manifest_of
from indelible.export.wiki.notes import (
    CHRONICLE,
    INDEX,
    PEOPLE,
    PLACES,
    MapNotes,
    Note,
    NoteFolder,
    Origin,
    Paragraph,
    Properties,
)
from indelible.export.wiki.vault import Vault

# An older vault does not say which part of the wider map it is, so the next game played closer is taken for its own.
_SOME_PART = "?"
_WIDER_HISTORY = " · What happened here before\n"
_FOLDERS: dict[str, NoteFolder] = {".": "", PLACES: PLACES, PEOPLE: PEOPLE, CHRONICLE: CHRONICLE}
_NOTE = re.compile(r"---\n(.*?\n)---\n\n# (.*?)\n\n(.*)\n", re.DOTALL)


def vault_in(path: Path, key: str) -> Vault:
    """`key` is that of the map which is about to be exported."""
    try:
        manifest = manifest_of(path)
        if manifest is None:
            return Vault([])
        maps = msgspec.convert(manifest.sources, list[MapNotes]) or [_older_map(path, manifest)]
    except msgspec.ValidationError:
        raise damaged(path) from None
    except OSError as error:
        raise cannot_write(path, error) from error
    if key and all(each.key != key for each in maps):
        for each in maps:
            each.key = key if each.key == _SOME_PART else each.key
    return Vault(maps)


def _older_map(path: Path, manifest: Manifest) -> MapNotes:
    """Its notes as they were written. The words of an edited one belong to its owner, and are not copied."""
    unedited, edited = listed_files(path, manifest)
    files = [PurePosixPath(name) for name in unedited | edited]
    texts = {file: _read(path / file) for file in files if file.suffix == ".md" and str(file.parent) in _FOLDERS}
    closer = any(_WIDER_HISTORY in text or "\nspan: What happened here before\n" in text for text in texts.values())
    notes = [_older_note(file, text * (str(file) in unedited), closer) for file, text in texts.items()]
    heading = re.search(r"^# (.+)", texts.get(PurePosixPath(f"{INDEX}.md"), ""), re.MULTILINE)
    title = html.unescape(re.sub(r"\\(.)", r"\1", heading[1])) if heading else INDEX
    pictures = [file.stem for file in files if file.suffix == ".png"]
    return MapNotes(_SOME_PART * closer, title, int(closer), notes, pictures)


def _read(file: Path) -> str:
    return file.read_text("utf-8", errors="replace") if file.is_file() and not file.is_symlink() else ""


def _older_note(file: PurePosixPath, text: str, closer: bool) -> Note:
    name, folder = file.stem, _FOLDERS[str(file.parent)]
    note = Note(name, folder, name, name, {}, [], filed=(name, name))
    if found := _NOTE.fullmatch(text):
        with suppress(yaml.YAMLError, msgspec.ValidationError):
            note.properties = msgspec.convert(yaml.safe_load(found[1]), Properties)
        body, rule, footer = f"\n\n{found[3]}".rpartition("\n\n---\n\n")
        note.heading, note.footer = found[2], [footer] * bool(rule)
        note.body = [Paragraph([(body if rule else footer).strip("\n")])]
    if folder in (PLACES, PEOPLE):
        note.origin = Origin([name, *note.properties.get("aliases", [])], inherited=closer)
    return note
