"""Corrections to a running project."""

from functools import partial

from PySide6.QtWidgets import QLayout

from indelible.games.chronicle import mark_name
from indelible.games.quiet_year.rules import CorrectDie, RenameProject
from indelible.games.quiet_year.state import MAX_DIE, YearTable, narrator_of, project_name, project_title
from indelible.ui.controller import GameController
from indelible.ui.widgets.autosave_fields import AutosaveField
from indelible.ui.widgets.choosers import Stepper
from indelible.ui.widgets.controls import Button, Text, caption
from indelible.ui.widgets.layouts import column, row
from indelible.ui.widgets.sheet import BuiltSheet
from indelible.world.words import count_of


class ProjectSheet(BuiltSheet):
    title = "A project"

    def __init__(self, controller: GameController, number: int) -> None:
        super().__init__(controller)
        self._number = number

    def shows(self) -> object:
        return self.controller.table.play.projects, self.controller.table.world.marks

    def _name(self) -> str:
        table: YearTable = self.controller.table
        return next((project_name(table, p) for p in table.play.projects if p.id == self._number), "")

    def build(self) -> QLayout:
        controller = self.controller
        table: YearTable = controller.table
        project = next((project for project in table.play.running if project.id == self._number), None)
        if project is None:
            return column(Text("This project is no longer running."), None)
        about = (
            f"Started in week {project.started} by {table.players[project.player].name}, at "
            f"{mark_name(table.world.mark(project.mark))}. "
            f"{narrator_of(table, project.keeper).name} will tell how it ends."
        )
        die = Stepper("The die", project.die, 0, MAX_DIE, lambda weeks: count_of(weeks, "week"))
        name = AutosaveField(controller, "The project’s name", self._name, partial(RenameProject, project.id))
        return column(
            Text(project_title(table, project), 25, serif=True),
            Text(about, 15, "muted"),
            Button("Show its site", lambda: controller.mark_sought.emit(project.mark), icon="map-marker-outline"),
            10,
            caption("Correct the die"),
            row(die, Button("Set the die", lambda: controller.send(CorrectDie(project.id, die.value)))),
            Text("The chronicle notes it. At zero the project is finished.", 14, "muted"),
            10,
            caption("Correct the name"),
            name,
            None,
        )
