"""Files the notes of one or more maps in one vault, where a place or a person that they share is one note."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from indelible.export.encoding.file_names import FileNames, safe_name
from indelible.export.wiki.notes import MAP, MapNotes, Note, Origin
from indelible.world.words import folded


class Share(NamedTuple):
    """What one map has to say in a file."""

    map: MapNotes
    note: Note

    @property
    def address(self) -> tuple[str, str]:
        return self.map.key, self.note.id


@dataclass(eq=False)
class NoteFile:
    # The widest map's first.
    shares: list[Share]
    # No two files have the same, whatever their folders, so a link needs only the name.
    name: str = ""

    @property
    def folder(self) -> str:
        return self.shares[0].note.folder

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.name}.md".lstrip("/")


class Vault:
    def __init__(self, maps: list[MapNotes]) -> None:
        """`maps` are in the order that they were first exported. Each note is told the file name that it has won."""
        self.maps = maps
        self.files: list[NoteFile] = []
        self._by_name: defaultdict[tuple[str, str], list[NoteFile]] = defaultdict(list)
        for each in maps:
            self._add(each)
        for file in self.files:
            file.shares.sort(key=lambda share: (bool(share.map.key), share.map.era))
        self._name_files()
        # By the map's key and the note's id.
        self.file_of = {share.address: file for file in self.files for share in file.shares}

    def with_map(self, new: MapNotes) -> "Vault":
        """With `new` in place of the notes that the same map had before."""
        old = next((each for each in self.maps if each.key == new.key), None)
        if old is None:
            return Vault([*self.maps, new])
        filed = {note.id: note.filed for note in old.notes}
        for note in new.notes:
            note.filed = filed.get(note.id)
        return Vault([new if each is old else each for each in self.maps])

    def left_to_others(self, before: "Vault", key: str) -> Iterator[str]:
        """A sentence for each shared note that a map has dropped, since a veil holds only in its own game."""
        for file in self.files:
            was = before.file_of.get(file.shares[0].address)
            if was and _is_on(was, key) and not _is_on(file, key):
                yield f"{file.path} has left this map, but is still on that of {file.shares[0].map.title}."

    def _add(self, new: MapNotes) -> None:
        found: dict[str, NoteFile] = {}
        # Exact matches first, so that of two namesakes the right one is joined.
        for exact in (True, False):
            for note in new.notes:
                if note.id not in found and (file := self._match(note, new.key, exact)):
                    file.shares.append(Share(new, note))
                    found[note.id] = file
        for note in new.notes:
            if not (file := found.get(note.id)):
                self.files.append(file := NoteFile([Share(new, note)]))
            for name in note.origin.names if note.origin else ():
                self._by_name[note.folder, folded(name)].append(file)

    def _match(self, note: Note, key: str, exact: bool) -> NoteFile | None:
        if not (origin := note.origin):
            return None
        for file in (file for name in origin.names for file in self._by_name.get((note.folder, folded(name)), ())):
            if not _is_on(file, key) and any(_is_same(origin, share.note.origin, exact) for share in file.shares):
                return file
        return None

    def _name_files(self) -> None:
        """A file keeps its name for as long as the note that gave it is called the same."""
        names = FileNames([MAP])
        for file in self.files:
            for share in file.shares:
                asked, given = share.note.filed or ("", "")
                if not file.name and asked == self._name_wanted(share) and given == safe_name(given, MAP):
                    file.name = names.give(given, share.note.id)
                else:
                    share.note.filed = None
        for file in self.files:
            if not file.name:
                share = file.shares[0]
                file.name = names.give(asked := self._name_wanted(share), share.note.id)
                share.note.filed = asked, file.name

    def _name_wanted(self, share: Share) -> str:
        """Every map has an index and a first chapter, so those of all but the first bear its title."""
        name = share.note.name
        return name if share.note.origin or share.map is self.maps[0] else f"{name} ({share.map.title})"


def _is_on(file: NoteFile, key: str) -> bool:
    return any(share.map.key == key for share in file.shares)


def _is_same(one: Origin, other: Origin | None, exact: bool) -> bool:
    """Of two that have had the same name."""
    if other is None or not (one.inherited or other.inherited):
        return False
    if exact:
        return (one.era, one.first_drawn) == (other.era, other.first_drawn)
    return one.era == other.era or None in (one.era, other.era)
