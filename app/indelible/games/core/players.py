"""The people at the table: who is here, what they agreed, and what they said."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from indelible.games.core.marks import unveiled, with_mark
from indelible.games.core.protocol import Event, FreeCommand, events_in, with_aside
from indelible.games.core.table import MOST_PLAYERS, Agreement, AnyTable, Player, mark_of_key
from indelible.games.core.titles import retitled
from indelible.refusal import require
from indelible.world.marks import Index
from indelible.world.words import Name, Text, one_line

MAX_EVER_SEATED = 40
MAX_NOTES = 5_000
Subjects = Annotated[tuple[Name, ...], Meta(max_length=1_000)]


def fresh_name(table: AnyTable, typed: str, but: int | None = None) -> str:
    name = one_line(typed)
    require(name, "Every player needs a name.")
    taken = (player.name.casefold() for player in table.players if player.id != but)
    require(name.casefold() not in taken, f"Two players are called {name}. Add an initial to tell them apart.")
    return name


def with_player(table: AnyTable, number: int, **changes: object) -> AnyTable:
    changed = replace(table.player(number), **changes)
    return replace(table, players=tuple(changed if player.id == number else player for player in table.players))


def _require_a_chair(table: AnyTable) -> None:
    require(len(table.present) < MOST_PLAYERS, f"A table seats at most {MOST_PLAYERS} players.")


class Arrive(FreeCommand, frozen=True):
    """A latecomer sits down on another player's left."""

    name: Name
    after: Index

    def apply(self, table: AnyTable) -> AnyTable:
        _require_a_chair(table)
        require(len(table.players) < MAX_EVER_SEATED, f"A game can list at most {MAX_EVER_SEATED} players.")
        player = Player(len(table.players), fresh_name(table, self.name))
        place = table.seats.index(table.player(self.after).id) + 1
        seats = (*table.seats[:place], player.id, *table.seats[place:])
        return with_aside(
            replace(table, players=(*table.players, player), seats=seats),
            "Arrived",
            player,
        )


class Leave(FreeCommand, frozen=True):
    player: Index

    def apply(self, table: AnyTable) -> AnyTable:
        player = table.player(self.player)
        require(player.present, f"{player.name} has already left.")
        require(not table.alone, "A game needs at least one player.")
        return with_aside(with_player(table, player.id, present=False), "Left the table", player)


class ComeBack(FreeCommand, frozen=True):
    player: Index

    def apply(self, table: AnyTable) -> AnyTable:
        player = table.player(self.player)
        require(not player.present, f"{player.name} is already here.")
        _require_a_chair(table)
        return with_aside(with_player(table, player.id, present=True), "Came back", player)


class RenamePlayer(FreeCommand, frozen=True):
    player: Index
    name: Name

    def apply(self, table: AnyTable) -> AnyTable:
        old, new = table.player(self.player).name, fresh_name(table, self.name, but=self.player)
        # Asides speak of players by name, and every view shows present names.
        asides = tuple((turn, replace(line, text=new) if line.text == old else line) for turn, line in table.asides)
        return replace(with_player(table, self.player, name=new), asides=asides)


class Retitle(FreeCommand, frozen=True):
    title: Name

    def apply(self, table: AnyTable) -> AnyTable:
        require(one_line(self.title), "Give the map a title.")
        return retitled(table, one_line(self.title))


class Agree(FreeCommand, frozen=True):
    agreement: Agreement

    def apply(self, table: AnyTable) -> AnyTable:
        return replace(table, agreement=self.agreement)


class StrikeSubjects(FreeCommand, frozen=True):
    """Remembers which of the cards' tags the table has ruled out, for the next game on this map."""

    subjects: Subjects

    def apply(self, table: AnyTable) -> AnyTable:
        return replace(table, struck_subjects=self.subjects)


class WelcomeIdeas(FreeCommand, frozen=True):
    """Lifts "no suggestions unless asked" for this turn, or puts it back."""

    welcome: bool

    def apply(self, table: AnyTable) -> AnyTable:
        return replace(table, ideas_welcome=table.coming_turn if self.welcome else None)


class WriteNote(FreeCommand, frozen=True):
    """An answer, a narration or a reflection. Writing it again corrects it."""

    key: Name
    text: Text

    def apply(self, table: AnyTable) -> AnyTable:
        if (mark := mark_of_key(self.key)) is not None:
            return with_mark(table, replace(unveiled(table, mark), note=self.text.strip()))
        require(self.key not in table.veiled_notes, "Those words are veiled.")
        require(self.key in table.notes or len(table.notes) < MAX_NOTES, f"A game holds at most {MAX_NOTES:,} notes.")
        return replace(table, notes={**table.notes, self.key: self.text.strip()})


class NoteDropped(Event, frozen=True):
    """Its subject is gone, so the note goes too, even from under a veil."""

    key: Name
    is_rule = False

    def apply(self, table: AnyTable) -> AnyTable:
        notes = {key: text for key, text in table.notes.items() if key != self.key}
        return replace(
            table, notes=notes, veiled_notes={k: by for k, by in table.veiled_notes.items() if k != self.key}
        )


class VeilNote(FreeCommand, frozen=True):
    key: Name
    veiled: bool = True

    def apply(self, table: AnyTable) -> AnyTable:
        require(mark_of_key(self.key) is None, "Those words belong to a Mark. Veil the Mark, or clear them.")
        veiled = {key: mark for key, mark in table.veiled_notes.items() if key != self.key}
        veiled |= {self.key: None} if self.veiled else {}
        require(len(veiled) <= MAX_NOTES, f"A game holds at most {MAX_NOTES:,} notes.")
        return replace(table, veiled_notes=veiled)


EVENTS = events_in(globals())
