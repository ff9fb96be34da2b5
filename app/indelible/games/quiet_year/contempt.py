"""Contempt: who holds it, and when it was taken and returned. At a table of one, named voices hold it."""

from collections import Counter

from msgspec.structs import replace

from indelible.games.core.cast import AddFigure, cast_of
from indelible.games.core.deeds import with_deed
from indelible.games.core.players import with_player
from indelible.games.core.protocol import Command, DirectCommand, Draft, events_in
from indelible.games.core.table import AnyTable, ContemptChange, Deed, Figure
from indelible.games.quiet_year.events import require_year
from indelible.games.quiet_year.state import Year
from indelible.refusal import require
from indelible.world.marks import Index
from indelible.world.words import visible_name

MAX_CONTEMPT = 99


def voices(table: AnyTable) -> dict[Figure, int]:
    """Each listed person or faction that has ever held contempt, and its tokens now. Veiled ones are left out."""
    tokens = Counter[int]()
    for each in table.contempt:
        tokens[each.voice] += each.change
    return {figure: tokens[figure.id] for figure in cast_of(table) if figure.id in tokens and not figure.veiled}


def holders(table: AnyTable) -> dict[str, int]:
    """The tokens of each player and each voice, by name."""
    held = Counter({table.players[seat].name: table.players[seat].contempt for seat in table.seats})
    held.update({figure.name: tokens for figure, tokens in voices(table).items()})
    return dict(held)


def changes_by_week(table: AnyTable) -> dict[int, list[tuple[str, int]]]:
    """Who took or returned a token, with 1 or -1. A token taken between two weeks belongs to the earlier."""
    names, weeks = {figure.id: figure.name for figure in voices(table)}, dict[int, list[tuple[str, int]]]()
    for each in table.contempt:
        if name := names.get(each.voice) if each.voice else table.players[each.player].name:
            weeks.setdefault(max(min(each.turn, table.turn), 1), []).append((name, each.change))
    return weeks


class ChangeContempt(DirectCommand, frozen=True):
    """Anyone may take a token or return one, at any time. Take back leaves them be."""

    player: Index
    taken: bool = True
    # The listed person or faction that holds it in the player's place.
    voice: Index = 0

    def apply(self, table: AnyTable) -> AnyTable:
        require_year(table)
        player, change = table.player(self.player), 1 if self.taken else -1
        name, held = player.name, player.contempt
        if self.voice:
            require(any(figure.id == self.voice for figure in table.figures), "That name is not on the list.")
            name, held = "That voice", sum(each.change for each in table.contempt if each.voice == self.voice)
        require(held + change >= 0, f"{name} holds no contempt.")
        require(held + change <= MAX_CONTEMPT, "The bowl of tokens is empty.")
        told = ContemptChange(table.turn, player.id, change, self.voice)
        return with_deed(_counted(replace(table, contempt=(*table.contempt, told)), told, change), _ContemptChanged())


def _counted(table: AnyTable, told: ContemptChange, change: int) -> AnyTable:
    held = table.players[told.player].contempt
    return table if told.voice else with_player(table, told.player, contempt=held + change)


class _ContemptChanged(Deed, frozen=True):
    kind, called = "contempt", "the change of contempt"

    def reverse(self, table: AnyTable) -> AnyTable:
        *earlier, last = table.contempt
        return _counted(replace(table, contempt=tuple(earlier)), last, -last.change)


class GoUnheard(Command, frozen=True):
    """A voice takes a token. A new one joins the list of people."""

    name: str

    def decide(self, draft: Draft[Year]) -> None:
        name = visible_name(self.name).casefold()
        known = next((figure for figure in cast_of(draft.table) if name and figure.name.casefold() == name), None)
        if not known:
            AddFigure(self.name).decide(draft)
        draft.do(ChangeContempt(draft.table.active.id, voice=(known or draft.table.figures[-1]).id))


EVENTS = events_in(globals())
