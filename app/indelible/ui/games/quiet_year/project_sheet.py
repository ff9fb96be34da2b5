"""What can be done to a running project by hand."""

from functools import partial

from PySide6.QtWidgets import QLayout

from indelible.games.quiet_year.effects import asks_for
from indelible.games.quiet_year.rules import LONGEST_PROJECT, CorrectDie, EndProject, RenameProject, TakeOver
from indelible.games.quiet_year.state import (
    MAX_DIE,
    Project,
    YearTable,
    is_veiled,
    narrator_of,
    project_name,
    project_title,
)
from indelible.ui.controller import GameController
from indelible.ui.games.quiet_year.tracker import dice_row
from indelible.ui.widgets.choosers import Reveal
from indelible.ui.widgets.controls import Button, IconButton, Text, caption
from indelible.ui.widgets.layouts import column, row
from indelible.ui.widgets.sheet import Popover
from indelible.world.words import count_of


class ProjectSheet(Popover):
    def __init__(self, controller: GameController, number: int) -> None:
        super().__init__(controller, project_title(controller.table, controller.table.play.project(number)))
        self._number = number

    def _project(self) -> Project | None:
        table: YearTable = self.controller.table
        return next((project for project in table.play.running if project.id == self._number), None)

    def shows(self) -> object:
        table, project = self.controller.table, self._project()
        return project, asks_for(table, "finish"), project and is_veiled(table, project)

    def outdated(self) -> bool:
        project = self._project()
        return self.play_moved_on() or project is None or project_title(self.controller.table, project) != self.title

    def build(self) -> QLayout:
        controller, project = self.controller, self._project()
        table: YearTable = controller.table
        assert project is not None
        dice = dice_row(range(1, LONGEST_PROJECT + 1), lambda n: self.send(CorrectDie(project.id, n)), project.die)
        longer = CorrectDie(project.id, min(project.die + 1, MAX_DIE))
        die = row(dice, IconButton("plus", "One week more", partial(controller.send, longer)), spacing=0)
        turn = caption(f"Turn the die ({count_of(project.die, 'week')} left)")
        if is_veiled(table, project):
            drop = partial(self.send, EndProject(project.id))
            return column(turn, die, Button("Drop it without a word", drop, icon="weather-fog"), spacing=6)
        about = f"Started in week {project.started}. {narrator_of(table, project.owner).name} will tell how it ends."
        # A card finishes a project early. Otherwise its die was wrong, and it has run its course.
        by_card = asks_for(table, "finish") or controller.prompt.step == "choose"
        finish = EndProject(project.id, "early") if by_card else CorrectDie(project.id, 0)
        endings = {
            "It is finished": finish,
            "It fails": EndProject(project.id, "failed"),
            "Abandon it": EndProject(project.id),
        }
        ends = (
            row(*(Button(label, partial(self.send, end), size=15) for label, end in endings.items()), spacing=4)
            if not table.play.over
            else 0
        )
        site = IconButton("map-marker-outline", "Show its site", partial(controller.mark_sought.emit, project.mark))
        move = IconButton("arrow-all", "Move its die on the map", partial(controller.die_asked.emit, project.id))
        rename = partial(RenameProject, project.id)
        take_over = self.name_row("What it becomes", project.id, "", "Take over", partial(TakeOver, project.id), False)
        own = narrator_of(table, project.owner) == table.active
        takes_over = "It becomes something else…" if own else f"{table.active.name} takes it over…"
        return column(
            turn,
            die,
            ends,
            self.name_row("The project’s name", project.id, project_name(table, project), "Fix name", rename, False),
            0 if table.play.over else Reveal(takes_over, take_over),
            row(Text(about, 14, "muted"), site, move, spacing=2),
            spacing=6,
        )
