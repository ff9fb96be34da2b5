"""Screening the Oracle at the table: once the map is begun, and again whenever the agreement grows."""

from PySide6.QtWidgets import QLayout

from indelible.games.core.players import StrikeSubjects
from indelible.games.quiet_year.events import Screen
from indelible.games.quiet_year.state import YearTable
from indelible.ui.controller import GameController
from indelible.ui.widgets.controls import Text
from indelible.ui.widgets.layouts import column
from indelible.ui.widgets.screening import Screening, oracle_choices, ruled_out, subjects_named
from indelible.ui.widgets.sheet import BuiltSheet
from indelible.world.words import listed


def screen_by_agreement(controller: GameController, before: YearTable) -> None:
    """Strikes the subjects that the agreement has just come to name, and restores those that it no longer does."""
    table: YearTable = controller.table
    if table.agreement == before.agreement or table.play.over or controller.session.read_only:
        return
    tags = {key: set(choice.tags) for key, choice in oracle_choices(table.play).items()}
    was, now = (subjects_named(each.agreement, set[str]().union(*tags.values())) for each in (before, table))
    if was == now:
        return
    subjects = (set(table.struck_subjects) - (was - now)) | (now - was)
    struck = (
        (face, place)
        for (face, place), own in tags.items()
        if (own & subjects if own & (was ^ now) else (str(face), place) in table.struck)
    )
    controller.send(Screen(tuple(struck)))
    controller.send(StrikeSubjects(tuple(sorted(subjects))))
    if now - was:
        controller.hinted.emit(f"Struck from the cards to come: {listed(sorted(now - was))}.")


class ScreeningSheet(BuiltSheet):
    title = "Screen the cards"

    def shows(self) -> object:
        return self.controller.table.turn, self.controller.table.play.over

    def build(self) -> QLayout:
        controller = self.controller
        table = controller.table
        if table.play.over:
            return column(Text("No cards are still to come."), None)
        choices = oracle_choices(table.play)
        places = list(choices)
        struck = {at for at, (face, place) in enumerate(places) if (str(face), place) in table.struck}
        screening = Screening(list(choices.values()), "choice", struck)
        screening.setEnabled(not controller.session.read_only)

        def keep() -> None:
            nonlocal struck
            if (now := screening.struck) != struck:
                struck = now
                controller.send(Screen(tuple(places[at] for at in sorted(struck))))
            if (subjects := screening.subjects(controller.table.struck_subjects)) != controller.table.struck_subjects:
                controller.send(StrikeSubjects(subjects))

        screening.changed.connect(keep)
        about = "This is for the cards still to come. One with every choice struck becomes bad weather."
        limits = [Text(words, 19, serif=True, italic=True)] if (words := ruled_out(table.agreement)) else []
        return column(Text(about, 15, "muted"), *limits, screening, None)
