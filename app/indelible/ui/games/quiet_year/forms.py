"""The steps of The Quiet Year that need more than a row of buttons."""

from functools import partial
from typing import TYPE_CHECKING

from indelible.cards.oracle import RANKS, SEASONS, SUITS, Face, Rank, Suit
from indelible.games.chronicle import mark_name
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.state import YearTable, project_title, spare_marks
from indelible.ui.controller import GameController
from indelible.ui.games.panel import Form
from indelible.ui.games.quiet_year.tracker import DieButton
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Button, Switch, Text, caption
from indelible.ui.widgets.fields import TextField
from indelible.ui.widgets.layouts import Part, flowing, row

if TYPE_CHECKING:
    from indelible.ui.games.quiet_year.panel import YearPanel

ACTIONS = {
    "discover": ("binoculars", "draw a new opportunity, problem or feature"),
    "discuss": ("forum-outline", "everyone speaks once"),
    "project": ("hammer", "it takes one to six weeks"),
}


def form_for(panel: "YearPanel", site: int | None) -> Form | None:
    controller = panel.controller
    agenda = controller.table.play.agenda
    effect = agenda[0].effect if agenda else None
    match controller.prompt.step:
        case "name-resource":
            return panel.typed("A resource", "Add this resource", rules.NameResource)
        case "resource" if effect and not effect.remove:
            return panel.typed(f"The new {effect.pool}", f"Add this {effect.pool}", rules.PickResource)
        case "action":
            return Form(
                [
                    panel.button(f"{move.label}: {ACTIONS[action][1]}", move.command, ACTIONS[action][0])
                    for move, action in zip(controller.prompt.moves, ACTIONS, strict=True)
                ]
            )
        case "tell-card":
            return _real_card(controller)
        case "discuss":
            return _discussion(controller)
        case "project" | "start":
            return _project(panel, site)
        case "fail" if effect and effect.which == "any":
            return _failures(controller)
        case "take-over":
            return _take_over(controller)
        case _:
            return None


def _real_card(controller: GameController) -> Form:
    year = controller.table.play
    season = next(suit for suit in SUITS if SEASONS[suit] == year.chapter)
    suits: OneOf[Suit] = OneOf({suit: suit.title() for suit in SUITS}, season)
    warning = Text("", 15, "warning")
    seen = {week.face for week in year.turns}

    def tell(rank: Rank) -> None:
        controller.send(rules.DrawCard(Face(rank, suits.value)))

    def show_suit() -> None:
        warning.setText(
            f"That makes it {SEASONS[suits.value]}, and it is {year.chapter} now." * (suits.value != season)
        )
        for rank, button in ranks.items():
            button.setEnabled(Face(rank, suits.value) not in seen)

    ranks = {rank: Button(rank, partial(tell, rank), size=18) for rank in RANKS}
    warning.setFixedHeight(warning.minimumSizeHint().height())
    suits.changed.connect(show_suit)
    show_suit()
    return Form([suits, warning, flowing(ranks.values())])


def _discussion(controller: GameController) -> Form:
    table: YearTable = controller.table
    opening = table.play.agenda[0].opening
    choices = {move.command: move.label for move in controller.prompt.moves if not move.gold}
    return Form([OneOf(choices, rules.OpenWith(opening), controller.send)])


def _project(panel: "YearPanel", picked: int | None) -> Form:
    controller = panel.controller
    table: YearTable = controller.table
    drawn = spare_marks(table)
    site = table.world.mark(picked) if picked else drawn[-1] if drawn else None
    label = "Pick another place" if site else "Pick a place that is already on the map"
    pick = Button(
        label, partial(controller.pick, panel.use_site), "quiet" if site else "plain", icon="map-marker-outline"
    )
    if site is None:
        return Form([pick])
    name = TextField("Name the project", "" if picked else site.name)

    def start(weeks: int) -> None:
        controller.send(rules.StartProject(site.id, weeks, name.text()))

    lengths = range(rules.least_weeks(table.play), rules.LONGEST_PROJECT + 1)
    dice = row(*(DieButton(weeks, partial(start, weeks)) for weeks in lengths), None, spacing=4)
    where: list[Part] = [Text(f"Its site: {mark_name(site)}", 15, "muted", wrap=False)] if picked else []
    pace = table.play.weeks_per_turn
    quick: list[Part] = (
        [Text(f"Dice fall by {pace}, so each turn does {pace} weeks of it.", 15, "muted")] if pace > 1 else []
    )
    return Form(
        [*where, name, caption("How many weeks? Click a die"), dice, *quick, pick], focus=name if picked else None
    )


def _failures(controller: GameController) -> Form:
    table: YearTable = controller.table
    ticks = {project.id: Switch(project_title(table, project)) for project in table.play.running}

    def fail() -> None:
        controller.send(rules.FailProjects(tuple(number for number, tick in ticks.items() if tick.isChecked())))

    return Form(list(ticks.values()), ("Fail those that are ticked", fail))


def _take_over(controller: GameController) -> Form:
    table: YearTable = controller.table
    which = OneOf(
        {project.id: project_title(table, project) for project in table.play.running}, table.play.running[0].id
    )
    name = TextField("What it becomes (optional)")
    return Form(
        [which, name], ("Take it over", lambda: controller.send(rules.PickProject(which.value, name.text()))), name
    )
