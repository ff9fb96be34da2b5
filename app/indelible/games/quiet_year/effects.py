"""What a card asks for. Each effect is owed until the table does it, by hand or by its offer, or waives it."""

from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from indelible.cards.effects import Effect, EffectKind
from indelible.cards.oracle import KING_OF_SPADES
from indelible.games.core.protocol import Draft
from indelible.games.quiet_year.agenda import put_instead
from indelible.games.quiet_year.events import EffectTold
from indelible.games.quiet_year.state import Happening, Project, Task, Year, YearTable, by_the_book, die_after, owed


def discardable(year: Year, count: int) -> int:
    """A discard stops at the king of spades, which stays on top."""
    return len(list(takewhile(lambda face: face != KING_OF_SPADES, year.deck[:count])))


def untouched(year: Year, task: Task) -> list[Project]:
    """The running projects that an effect has yet to be done to."""
    return [project for project in year.running if project.id not in task.done_to]


def has_object(year: Year, task: Task) -> bool:
    """An effect with nothing to act on does nothing, or gives way to its fallback."""
    effect = task.effect
    assert effect
    match effect.kind:
        case "fail" if effect.which == "all-but-one":
            return len(year.running) > 1
        case "finish" | "fail" | "dice" | "take-over":
            return bool(untouched(year, task))
        case "hold":
            return bool(year.yet_to_fall) and Task("dice") in year.agenda
        case "resource" if effect.name:
            return year.holds(effect.pool, effect.name) == effect.remove
        case "resource":
            return not effect.remove or bool(year.pool(effect.pool))
        case "discard":
            return discardable(year, effect.count) > 0
        case _:
            return True


def kind_of(year: Year, happening: Happening) -> EffectKind | None:
    """The sort of effect that a change to the dice or the lists amounts to."""
    match happening.kind:
        case "added" | "removed":
            return "resource"
        case "changed" | "corrected":
            return "dice"
        case "taken-over":
            return "take-over"
        case "ended":
            return "finish" if year.project(happening.project).outcome in ("early", "completed") else "fail"
        case _:
            return None


def fulfils(year: Year, happening: Happening, task: Task) -> bool:
    effect = task.effect
    if not effect or effect.kind != kind_of(year, happening) or happening.project in task.done_to:
        return False
    same_way = (happening.pool, happening.kind == "removed") == (effect.pool, effect.remove)
    # A table may have its own word for what a card adds.
    return effect.kind != "resource" or (same_way and (not effect.remove or _names(happening, task)))


def _names(happening: Happening, task: Task) -> bool:
    return bool(task.effect and task.effect.name.casefold() in happening.name.casefold())


def asks_for(table: YearTable, *kinds: EffectKind) -> bool:
    """Whether the card in hand is owed an effect of one of these kinds, or may be for all that the app knows."""
    return by_the_book(table) or any(task.effect and task.effect.kind in kinds for task in owed(table.play))


def _weeks_asked(year: Year, project: Project) -> int:
    """The signed change that the card still asks of a die, or 0."""
    asked = (task.effect for task in owed(year) if task.effect and project in untouched(year, task))
    return next((effect.weeks for effect in asked if effect.kind == "dice"), 0)


def is_the_weeks_fall(table: YearTable, project: Project, value: int) -> bool:
    """Whether a die that is turned to this value is being counted down by hand, and so must not fall again.

    With the booklet, any turn of a die is taken to be the card's doing.
    """
    year = table.play
    is_due = Task("dice") in year.agenda and Task("choose") not in year.agenda and project in year.yet_to_fall
    asked = _weeks_asked(year, project) or by_the_book(table)
    turned = is_due and any(each.project == project.id for each in year.turns[-1].happenings)
    return is_due and not (asked or turned) and 0 < value == project.die - year.weeks_per_turn


def rest_of_turn(year: Year, project: Project, value: int) -> list[Task]:
    """What would still be owed on a die that is turned to this value, if that is only part of what the card asks."""
    rest = die_after(project, _weeks_asked(year, project)) - value
    # With 0 among them, it counts as begun even when there is no other project.
    others = (0, *(each.id for each in year.running if each.id != project.id))
    return [Task("effect", Effect("dice", weeks=rest), done_to=others)] if rest * (value - project.die) > 0 else []


def cross_off(draft: Draft[Year], happening: Happening) -> bool:
    """Counts what has happened toward the first owed effect that it fulfils, or one that names it. False if none."""
    fulfilled = (task for task in owed(draft.play) if fulfils(draft.play, happening, task))
    task = max(fulfilled, key=partial(_names, happening), default=None)
    if not (task and task.effect):
        return False
    if not task.done_to:
        draft.do(EffectTold(task.effect.kind))
    rest = replace(task, done_to=(*task.done_to, happening.project))
    goes_on = task.effect.which in ("all", "all-but-one") and has_object(draft.play, rest)
    put_instead(draft, task, *[rest] * goes_on)
    return True


def count_as_effect(draft: Draft[Year]) -> bool:
    """Counts the latest change to the dice or the lists as the card's doing, if it can be."""
    happenings = draft.play.turns[-1].happenings if draft.play.mid_turn else ()
    if happenings and by_the_book(draft.table) and (kind := kind_of(draft.play, happenings[-1])):
        draft.do(EffectTold(kind))
        return True
    return bool(happenings) and cross_off(draft, happenings[-1])


def is_done_already(year: Year, effect: Effect) -> bool:
    """Whether the table has done it by hand since the card was drawn."""
    return any(fulfils(year, happening, Task("effect", effect)) for happening in year.turns[-1].happenings)


def as_the_table_writes(year: Year, name: str) -> str:
    """A card's name for a resource, spelt as on the lists, or in lower case if most of the table's own are."""
    listed = (*year.abundances, *year.scarcities)
    own = [typed for _, typed in year.resources]
    lower = 2 * sum(typed[:1].islower() for typed in own) > len(own) and name[1:].islower()
    return next((each for each in listed if each.casefold() == name.casefold()), name.lower() if lower else name)
