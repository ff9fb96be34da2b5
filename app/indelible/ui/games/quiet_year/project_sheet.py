"""What can be done to a running project by hand."""

from functools import partial

from PySide6.QtWidgets import QLayout

from indelible.games.quiet_year.rules import LONGEST_PROJECT, CorrectDie, RenameProject
from indelible.games.quiet_year.state import MAX_DIE, Project, YearTable, narrator_of, project_name, project_title
from indelible.ui.controller import GameController
from indelible.ui.games.quiet_year.tracker import dice_row
from indelible.ui.widgets.controls import Button, IconButton, Text, caption
from indelible.ui.widgets.layouts import column, row
from indelible.ui.widgets.sheet import Popover


class ProjectSheet(Popover):
    def __init__(self, controller: GameController, number: int) -> None:
        super().__init__(controller, project_title(controller.table, controller.table.play.project(number)))
        self._number = number

    def _project(self) -> Project | None:
        table: YearTable = self.controller.table
        return next((project for project in table.play.running if project.id == self._number), None)

    def shows(self) -> object:
        return self._project()

    def outdated(self) -> bool:
        project = self._project()
        return project is None or project_title(self.controller.table, project) != self.title

    def build(self) -> QLayout:
        controller, project = self.controller, self._project()
        table: YearTable = controller.table
        assert project is not None
        about = f"Started in week {project.started}. {narrator_of(table, project.keeper).name} will tell how it ends."
        dice = dice_row(range(1, LONGEST_PROJECT + 1), lambda n: self.send(CorrectDie(project.id, n)), project.die)
        longer = IconButton(
            "plus", "One week more", partial(controller.send, CorrectDie(project.id, min(project.die + 1, MAX_DIE)))
        )
        rename = partial(RenameProject, project.id)
        return column(
            Text(about, 15, "muted"),
            caption("Turn the die"),
            row(dice, longer, spacing=0),
            Button("It is finished", partial(self.send, CorrectDie(project.id, 0)), icon="check"),
            Button("Show its site", partial(controller.mark_sought.emit, project.mark), icon="map-marker-outline"),
            self.name_row("The project’s name", project.id, project_name(table, project), "Correct", rename, False),
            spacing=6,
        )
