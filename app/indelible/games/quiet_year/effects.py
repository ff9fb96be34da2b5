"""What an event can do."""

from collections.abc import Iterable
from itertools import takewhile

from indelible.cards.effects import Effect
from indelible.cards.oracle import KING_OF_SPADES
from indelible.games.core.protocol import Draft
from indelible.games.core.turns import GameEnded
from indelible.games.quiet_year.agenda import done, end_project, skip
from indelible.games.quiet_year.events import CardsDiscarded, DieSet, EffectTold, Planned, ResourceChanged
from indelible.games.quiet_year.state import MAX_DIE, Project, Task, Year


def discardable(year: Year, count: int) -> int:
    """A discard stops at the king of spades, which stays on top."""
    return len(list(takewhile(lambda face: face != KING_OF_SPADES, year.deck[:count])))


def has_object(year: Year, effect: Effect) -> bool:
    """An effect with nothing to act on does nothing, or gives way to its fallback."""
    match effect.kind:
        case "fail" if effect.which == "all-but-one":
            return len(year.running) > 1
        case "finish" | "fail" | "dice" | "take-over":
            return bool(year.running)
        case "hold":
            return bool(year.older_projects) and Task("dice") in year.agenda
        case "resource" if effect.name:
            return year.holds(effect.pool, effect.name) == effect.remove
        case "resource":
            return not effect.remove or bool(year.pool(effect.pool))
        case "discard":
            return discardable(year, effect.count) > 0
        case _:
            return True


def needs_a_player(year: Year, effect: Effect) -> bool:
    match effect.kind:
        case "finish" | "fail" | "dice":
            return effect.which == "any" or (effect.which != "all" and len(year.running) > 1)
        case "resource":
            return not effect.name
        case "discard":
            return year.by_hand
        case _:
            return effect.kind in ("start", "take-over")


def interrupts(year: Year, effect: Effect) -> bool:
    """Whether it would ask a player for something, or may end a project whose ending must be told."""
    if not has_object(year, effect):
        return any(interrupts(year, other) for other in effect.otherwise)
    shortens = effect.kind == "dice" and effect.weeks < 0
    return needs_a_player(year, effect) or shortens or effect.kind in ("finish", "fail", "end-game")


def as_the_table_writes(year: Year, name: str) -> str:
    """A card's name for a resource, spelt as on the lists, or in lower case if most of the table's own are."""
    listed = (*year.abundances, *year.scarcities)
    own = [typed for _, typed in year.resources]
    lower = 2 * sum(typed[:1].islower() for typed in own) > len(own) and name[1:].islower()
    return next((each for each in listed if each.casefold() == name.casefold()), name.lower() if lower else name)


def resolve(draft: Draft[Year], effect: Effect, projects: Iterable[Project] = (), resource: str = "") -> None:
    """Carries out the effect at the head of the agenda, on these projects or this resource."""
    next_up: list[Task] = []
    draft.do(EffectTold(effect.kind))
    match effect.kind:
        case "finish" | "fail":
            for project in projects:
                next_up += end_project(draft, project, "early" if effect.kind == "finish" else "failed")
        case "dice":
            for project in projects:
                weeks_left = min(max(0, project.die + effect.weeks), MAX_DIE)
                draft.do(DieSet(project.id, weeks_left))
                if weeks_left == 0:
                    next_up += end_project(draft, project, "early")
        case "hold":
            skip(draft, Task("dice"))
        case "resource":
            draft.do(ResourceChanged(effect.pool, resource, effect.remove))
        case "grant":
            _grant(draft, Task(effect.action or "action", granted=True))
        case "discard":
            draft.do(CardsDiscarded(discardable(draft.play, effect.count)))
        case "end-week":
            skip(draft, Task("dice"), Task("action"))
        case "end-game":
            draft.do(GameEnded())
    done(draft, *next_up)


def _grant(draft: Draft[Year], action: Task) -> None:
    """A granted action comes once the event has been told, and before the dice."""
    agenda = draft.play.agenda
    rest = tuple(task for task in agenda if task in (Task("dice"), Task("action")))
    draft.do(Planned((*agenda[: len(agenda) - len(rest)], action, *rest)))
