"""The steps of The Quiet Year that need more than a row of buttons."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from indelible.cards.effects import Effect
from indelible.cards.oracle import RANKS, SEASONS, SUITS, Face, Rank, Suit
from indelible.drawing.dressing.shapes import form_of, path_of
from indelible.games.chronicle import mark_name
from indelible.games.commands import NameMark
from indelible.games.core.turns import TakeBack
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.offers import BY_THE_BOOK
from indelible.games.quiet_year.state import YearTable, owed, place_name, spare_marks, speaking_order
from indelible.ui.controller import GameController
from indelible.ui.games.panel import Form, Gold, digit_keys, move_button, typed_form
from indelible.ui.games.quiet_year.tracker import dice_row
from indelible.ui.widgets.autosave_fields import DraftField
from indelible.ui.widgets.choosers import OneOf
from indelible.ui.widgets.controls import Button, Text, caption
from indelible.ui.widgets.layouts import Part, column, flowing, in_pairs
from indelible.world.marks import Mark
from indelible.world.places import places_of
from indelible.world.stroke import bounds

ACTIONS = {
    "Discover": "draw a new opportunity, problem or feature",
    "Discuss": "each voice is heard once",
    "Project": "it takes one to six weeks",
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


def _middle_of(site: Mark) -> tuple[float, float] | None:
    """Halfway along a site that is one long line, such as a road."""
    if len(site.strokes) != 1 or form_of(site.strokes[0]) != "line":
        return None
    middle = path_of(site.strokes[0], 3)[1]
    return float(middle.real), float(middle.imag)


def form_for(controller: GameController, site: Site | None, use_site: Callable[[int], object]) -> Form | None:
    prompt = controller.prompt
    match prompt.step:
        case "name-resource":
            return typed_form(controller, "A resource", "Add this resource", rules.NameResource)
        case "action":
            about = [Text(f"{label}: {words}.", 15, "muted") for label, words in ACTIONS.items()]
            keys = digit_keys(controller, [move.command for move in prompt.moves])
            return Form(about, keys=keys, ways_on=_actions(controller))
        case "tell-card":
            return _real_card(controller)
        case "tell":
            return _telling(controller)
        case "narrate" if prompt.site:
            return _ending(controller, prompt.site)
        case "discover":
            kept = (move_button(controller, move.label, move.command) for move in prompt.moves if not move.gold)
            return Form(after_notes=[*kept, *_way_back(controller)])
        case "discuss" if not controller.table.alone:
            return _discussion(controller)
        case "project" | "start":
            return _project(controller, site, use_site)._replace(after_notes=_way_back(controller))
        case _:
            return None


def can_choose_again(controller: GameController) -> bool:
    """Whether the last step only said what is to come, so that taking it back loses nothing."""
    steps = controller.table.steps
    only_chose = steps and steps.top.step in (rules.ChooseAction.called, rules.DoEffect.called)
    return bool(only_chose and controller.prompt.step in ("discover", "discuss", "project", "start"))


def _way_back(controller: GameController) -> list[Part]:
    back = Button("Do something else", partial(controller.send, TakeBack()), "quiet", icon="arrow-left", size=14)
    return [back] if can_choose_again(controller) else []


def _telling(controller: GameController) -> Form:
    prompt = controller.prompt
    if effect := next((task.effect for task in owed(controller.table.play)), None):
        return _owed(controller, effect)
    form = _by_the_book(controller) if prompt.extras else Form()
    if prompt.moves[0].gold:
        return form
    return form._replace(ways_on=_actions(controller))


def _actions(controller: GameController) -> list[Gold]:
    ways = zip(ACTIONS, controller.prompt.moves, strict=True)
    return [(label, partial(controller.send, move.command)) for label, move in ways]


def _owed(controller: GameController, effect: Effect) -> Form:
    """Offers to do what the card asks, or to skip it. Doing it on the dice or the trays serves as well."""
    *offers, waive = controller.prompt.moves
    skip = Button(waive.label, partial(controller.send, waive.command), "quiet", size=14)
    if not offers:
        name = DraftField(controller, f"The new {effect.pool}", controller.table.turn)

        def add() -> None:
            if name.text().strip() or name.hasFocus():
                name.send(partial(rules.ChangeResource, effect.pool))
            else:
                name.setFocus()

        return Form(gold=(f"Add this {effect.pool}", add), after_notes=[name, skip])
    if effect.kind == "take-over":
        name = DraftField(controller, "What it becomes (optional)", controller.table.turn)
        ways = [
            (move.label, partial(name.send, partial(rules.TakeOver, project.id)))
            for move, project in zip(offers, controller.table.play.running, strict=True)
        ]
        buttons = [Button(*way, wrap=True) for way in ways] if len(ways) > 1 else []
        return Form(gold=None if buttons else ways[0], after_notes=[name, *buttons, skip])
    buttons = [move_button(controller, move.label, move.command) for move in offers if not move.gold]
    return Form(after_notes=[*buttons, skip])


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
    return Form(after_notes=[how, in_pairs(buttons)])


def _ending(controller: GameController, site: int) -> Form:
    """Offers to show what a project has left on the map."""
    table: YearTable = controller.table
    project, place = table.play.project(table.play.agenda[0].project), places_of(table.world.marks).of(site)
    built = project.outcome in ("completed", "early")
    label = "It is rebuilt as…" if place.state == "ruined" else "What stands there now?"
    parts: list[Part] = [
        Button(
            label, partial(controller.change_asked.emit, site, "becomes"), "quiet", icon="autorenew", size=14, wrap=True
        )
    ]
    if not built and place.state == "standing":
        parts.append(move_button(controller, "Leave it in ruins", NameMark("", site, change="ruined"), "pillar"))
    return Form(after_notes=parts)


def speakers(table: YearTable) -> list[str]:
    """Who speaks in the discussion, in order."""
    opening, opener = table.play.agenda[0].opening, table.active
    others = [f"{each.name} answers" if each == opener else each.name for each in speaking_order(table, opening)]
    return [f"{opener.name} {'asks' if opening == 'question' else 'opens'}", *others]


def _discussion(controller: GameController) -> Form:
    table: YearTable = controller.table
    opening = table.play.agenda[0].opening
    choices = {move.command: move.label for move in controller.prompt.moves if not move.gold}
    voices = [
        Text(name, 21 if n else 26, "text" if n else "accent", serif=True) for n, name in enumerate(speakers(table))
    ]
    opens = OneOf(choices, rules.OpenWith(opening), controller.send)
    return Form([column(*voices, spacing=0), opens], leading=voices)


def _project(controller: GameController, picked: Site | None, use_site: Callable[[int], object]) -> Form:
    table: YearTable = controller.table
    drawn = spare_marks(table)
    site = table.world.mark(picked.mark) if picked else drawn[-1] if drawn else None
    label = "Pick or draw another site" if site else "Pick a place that is already on the map"
    pick = Button(
        label, partial(controller.pick, use_site), "quiet" if site else "plain", icon="map-marker-outline", wrap=True
    )
    if site is None:
        return Form([pick])
    name = DraftField(
        controller, "Name the project", (table.turn, site.id), "" if picked else place_name(table, site.id)
    )

    def start(weeks: int) -> None:
        name.send(partial(rules.StartProject, site.id, weeks, at=picked.at if picked else _middle_of(site)))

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
