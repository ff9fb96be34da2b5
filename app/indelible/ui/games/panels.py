"""Each game's panel."""

from indelible.games.quiet_year.game import QUIET_YEAR
from indelible.games.three_ages.game import THREE_AGES
from indelible.ui.games.panel import Panel
from indelible.ui.games.quiet_year.panel import YearPanel
from indelible.ui.games.three_ages.panel import AgesPanel

PANELS: dict[str, type[Panel]] = {THREE_AGES.key: AgesPanel, QUIET_YEAR.key: YearPanel}
