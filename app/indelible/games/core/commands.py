"""Commands that every game has, but that each game's rules have a say in."""

from typing import Any

from indelible.games.catalogue import game_of, prompt_of
from indelible.games.core.ink import InkDried
from indelible.games.core.protocol import GAME_OVER, Command, Draft
from indelible.games.core.turns import chapter_layer
from indelible.refusal import require
from indelible.world.words import one_line


class NameMark(Command, frozen=True):
    """Dries the wet ink. Its author and layer are the step's, unless the table says otherwise."""

    name: str
    changes: int | None = None
    player: int | None = None
    layer: int | None = None

    def decide(self, draft: Draft[Any]) -> None:
        table = draft.table
        prompt = prompt_of(table)
        require(not table.play.over, GAME_OVER)
        require(table.world.wet, "Draw something first.")
        require(one_line(self.name) or table.play.setting_up, "Give it a name first.")
        layer = chapter_layer(table) if self.layer is None else self.layer
        player = prompt.player if self.player is None else self.player
        draft.do(InkDried(one_line(self.name), layer, player, self.changes, prompt.role))
        game_of(table).after_mark(draft, draft.table.world.marks[-1])


class ReplaceCard(Command, frozen=True):
    """Sets the present card aside for good. Nobody is asked why."""

    def decide(self, draft: Draft[Any]) -> None:
        game_of(draft.table).replace_card(draft)
