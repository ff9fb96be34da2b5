"""The sheets that the menus open, by their actions' keys."""

from indelible.ui.games.quiet_year.screening_sheet import ScreeningSheet
from indelible.ui.sheets.chronicle import ChronicleSheet
from indelible.ui.sheets.layers import LayersSheet
from indelible.ui.sheets.loose_end import LooseEndSheet
from indelible.ui.sheets.names import NamesSheet
from indelible.ui.sheets.players import AgreementSheet, PlayersSheet
from indelible.ui.sheets.rules import RulesSheet
from indelible.ui.widgets.sheet import Sheet

SHEETS: dict[str, type[Sheet]] = {
    "names": NamesSheet,
    "layers": LayersSheet,
    "agreement": AgreementSheet,
    "screening": ScreeningSheet,
    "chronicle": ChronicleSheet,
    "loose-end": LooseEndSheet,
    "players": PlayersSheet,
    "rules": RulesSheet,
}
