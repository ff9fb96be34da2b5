"""The rules, in our own words, one key away."""

import tomllib

from indelible.bundled import resource
from indelible.games.catalogue import GAMES, NOT_AFFILIATED
from indelible.games.core.table import AnyTable
from indelible.ui.controller import GameController
from indelible.ui.games.catalogue import WIDGETS
from indelible.ui.widgets.layouts import column
from indelible.ui.widgets.sheet import Sheet
from indelible.ui.widgets.text_view import TextView, plain


def rules_markup(game: str, table: AnyTable | None = None) -> str:
    sections = tomllib.loads(resource("help", "rules.toml").read_text(encoding="utf-8"))
    stacking = WIDGETS[game].panel.real_cards(table) if table else []
    parts = ["<h2>Building your decks</h2>" * bool(stacking)]
    parts += [f"<p><b>{plain(heading)}.</b> {plain(words)}</p>" for heading, words in stacking]
    for heading, paragraphs in (*sections[game].items(), *sections["both"].items()):
        parts += [f"<h2>{plain(heading)}</h2>", *(f"<p>{plain(words)}</p>" for words in paragraphs)]
    return (
        "".join(parts) + f"<h2>Credit</h2><p>{plain(f'{GAMES[game].name}. {GAMES[game].credit} {NOT_AFFILIATED}')}</p>"
    )


class RulesSheet(Sheet):
    title = "The rules"

    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self.first = reader = TextView(self.title)
        reader.show_markup(rules_markup(controller.table.game, controller.table))
        self.setLayout(column(reader))
