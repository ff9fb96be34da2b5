"""The steps of The Quiet Year that need more than a row of buttons."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from indelible.cards.oracle import RANKS, SEASONS, SUITS, Face, Rank, Suit
from indelible.games.chronicle import mark_name
from indelible.games.commands import NameMark
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.prompts import BY_THE_BOOK
from indelible.games.quiet_year.state import YearTable, place_name, project_title, spare_marks
from indelible.ui.controller import GameController
from indelible.ui.games.panel import Form, digit_keys, move_button, typed_form
from indelible.ui.games.quiet_year.tracker import dice_row
from indelible.ui.widgets.autosave_fields import DraftField
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Button, Switch, Text, caption
from indelible.ui.widgets.layouts import Part, flowing, in_pairs
from indelible.world.places import places_of
from indelible.world.stroke import bounds

ACTIONS = {
    "discover": ("binoculars", "draw a new opportunity, problem or feature"),
    "discuss": ("forum-outline", "everyone speaks once"),
    "project": ("hammer", "it takes one to six weeks"),
}
# In map units: about five dice across.
SMALL_SITE = 400


class Site(NamedTuple):
    """A place that was picked for a project, and where its die goes if not beside it."""

    mark: int
    at: tuple[float, float] | None


def site_at(table: YearTable, mark: int, clicked: tuple[float, float] | None) -> Site:
    """The die lies at the click, unless it would hide much of the drawing there. Then it stands beside it."""
    strokes = tuple(stroke for each in places_of(table.world.marks).of(mark).present for stroke in each.strokes)
    box = bounds(strokes) if strokes else None
    return Site(mark, clicked if box and max(box.width, box.height) > SMALL_SITE else None)


def form_for(controller: GameController, site: Site | None, use_site: Callable[[int], object]) -> Form | None:
    agenda = controller.table.play.agenda
    effect = agenda[0].effect if agenda else None
    match controller.prompt.step:
        case "name-resource":
            return typed_form(controller, "A resource", "Add this resource", rules.NameResource)
        case "resource" if effect and not effect.remove:
            return typed_form(controller, f"The new {effect.pool}", f"Add this {effect.pool}", rules.PickResource)
        case "action":
            return Form(
                [
                    move_button(controller, f"{move.label}: {ACTIONS[action][1]}", move.command, ACTIONS[action][0])
                    for move, action in zip(controller.prompt.moves, ACTIONS, strict=True)
                ],
                keys=digit_keys(controller, [move.command for move in controller.prompt.moves]),
            )
        case "tell-card":
            return _real_card(controller)
        case "tell" if controller.prompt.extras:
            return _by_the_book(controller)
        case "narrate" if controller.prompt.site:
            return _ending(controller, controller.prompt.site)
        case "discuss":
            return _discussion(controller)
        case "project" | "start":
            return _project(controller, site, use_site)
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


def _by_the_book(controller: GameController) -> Form:
    """The table reads its entry and does it, as on paper. Each button keeps its place, whether or not it applies."""
    possible = {move.label for move in controller.prompt.extras}
    buttons = [
        Button(label, partial(controller.send, rules.DoEffect(effect)), size=14, wrap=True)
        for label, effect in BY_THE_BOOK.items()
    ]
    for label, button in zip(BY_THE_BOOK, buttons, strict=True):
        button.setEnabled(label in possible)
    things = "a die or a resource" if controller.table.play.running else "a resource"
    how = Text(f"Only if the card says so: click {things} to change it, or", 14, "muted")
    return Form(after_notes=[how, in_pairs(buttons)], shows_detail=False)


def _ending(controller: GameController, site: int) -> Form:
    """Offers to show what a project has left on the map."""
    table: YearTable = controller.table
    project, place = table.play.project(table.play.agenda[0].project), places_of(table.world.marks).of(site)
    built = project.outcome in ("completed", "early")
    label = "It is rebuilt as…" if place.state == "ruined" else "Draw or name what stands there now"
    parts: list[Part] = [
        Button(label, partial(controller.change_asked.emit, site, "becomes"), icon="autorenew", wrap=True)
    ]
    if not built and place.state == "standing":
        parts.append(move_button(controller, "Leave it in ruins", NameMark("", site, change="ruined"), "pillar"))
    return Form(gold=("Go on", partial(controller.send, rules.GoOn())), after_notes=parts, shows_detail=False)


def _discussion(controller: GameController) -> Form:
    table: YearTable = controller.table
    opening = table.play.agenda[0].opening
    choices = {move.command: move.label for move in controller.prompt.moves if not move.gold}
    return Form([OneOf(choices, rules.OpenWith(opening), controller.send)])


def _project(controller: GameController, picked: Site | None, use_site: Callable[[int], object]) -> Form:
    table: YearTable = controller.table
    drawn = spare_marks(table)
    site = table.world.mark(picked.mark) if picked else drawn[-1] if drawn else None
    label = "Pick another place" if site else "Pick a place that is already on the map"
    pick = Button(
        label, partial(controller.pick, use_site), "quiet" if site else "plain", icon="map-marker-outline", wrap=True
    )
    if site is None:
        return Form([pick])
    name = DraftField(
        controller, "Name the project", (table.turn, site.id), "" if picked else place_name(table, site.id)
    )

    def start(weeks: int) -> None:
        name.send(partial(rules.StartProject, site.id, weeks, at=picked.at if picked else None))

    lengths = range(rules.least_weeks(table.play), rules.LONGEST_PROJECT + 1)
    dice = dice_row(lengths, start)
    where = Text(f"Its site: {mark_name(site, table)}", 15, "muted", wrap=False)
    pace = table.play.weeks_per_turn
    quick: list[Part] = (
        [Text(f"Dice fall by {pace}, so each turn does {pace} weeks of it.", 15, "muted")] if pace > 1 else []
    )
    return Form(
        [where, name, caption("How many weeks?"), dice, *quick, pick],
        focus=name if picked or not name.text() else None,
        keys={str(weeks): partial(start, weeks) for weeks in lengths},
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
    name = DraftField(controller, "What it becomes (optional)", table.turn)
    return Form([which, name], ("Take it over", lambda: name.send(partial(rules.PickProject, which.value))), name)
