"""The course of a week. It is an agenda of tasks: the app does those that are only counting, and waits at the rest."""

from collections.abc import Iterable
from itertools import takewhile

from indelible.cards.effects import Effect
from indelible.cards.oracle import KING_OF_SPADES, Face
from indelible.games.core.protocol import Draft
from indelible.games.core.turns import GameEnded, TurnEnded
from indelible.games.quiet_year.events import (
    CardsDiscarded,
    DieFell,
    DieSet,
    EffectTold,
    Planned,
    ProjectEnded,
    ResourceChanged,
    WeekBegan,
)
from indelible.games.quiet_year.state import MAX_DIE, Outcome, Project, Task, Year, narrator_of, options_of


def begin_week(draft: Draft[Year], player: int, face: Face) -> None:
    draft.do(WeekBegan(player, face))
    if face == KING_OF_SPADES:
        draft.do(EffectTold("end-game"), GameEnded())
        return
    event = (Task("choose"),) if options_of(draft.table, face) else ()
    draft.do(Planned((*event, Task("tell"), Task("dice"), Task("action"))))


def done(draft: Draft[Year], *next_up: Task) -> None:
    """Crosses off the first task, and puts these in its place."""
    draft.do(Planned((*next_up, *draft.play.agenda[1:])))


def as_tasks(effects: Iterable[Effect]) -> list[Task]:
    return [Task("effect", effect) for effect in effects]


def carry_on(draft: Draft[Year]) -> None:
    """Does the bookkeeping up to the next thing that needs a player."""
    while draft.play.agenda and not draft.play.over:
        task = draft.play.agenda[0]
        if task.kind == "dice":
            done(draft, *advance_projects(draft))
        elif task.effect and not has_object(draft.play, task.effect):
            done(draft, *as_tasks(task.effect.otherwise))
        elif task.effect and not needs_a_player(draft.play, task.effect):
            resolve(draft, task.effect, draft.play.running, task.effect.name)
        else:
            return
    if draft.play.mid_turn and not draft.play.over:
        draft.do(TurnEnded())


def older_projects(year: Year) -> list[Project]:
    """A project that this week's event started waits until next week."""
    return [project for project in year.running if project.started < year.week]


def advance_projects(draft: Draft[Year]) -> list[Task]:
    """Step two of a week."""
    narrations = []
    for project in older_projects(draft.play):
        weeks_left = max(0, project.die - draft.play.weeks_per_turn)
        draft.do(DieFell(project.id, weeks_left))
        if weeks_left == 0:
            narrations.append(end_project(draft, project, "completed"))
    return narrations


def end_project(draft: Draft[Year], project: Project, outcome: Outcome) -> Task:
    """Its starter narrates a project that runs its course, and the active player one that an event ends."""
    narrator = narrator_of(draft.table, project.keeper if outcome == "completed" else None)
    draft.do(ProjectEnded(project.id, outcome, narrator.id))
    return Task("narrate", project=project.id)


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
            return bool(older_projects(year)) and Task("dice") in year.agenda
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


def resolve(draft: Draft[Year], effect: Effect, projects: Iterable[Project] = (), resource: str = "") -> None:
    """Carries out the effect at the head of the agenda, on these projects or this resource."""
    next_up: list[Task] = []
    draft.do(EffectTold(effect.kind))
    match effect.kind:
        case "finish" | "fail":
            next_up = [end_project(draft, p, "early" if effect.kind == "finish" else "failed") for p in projects]
        case "dice":
            for project in projects:
                weeks_left = min(max(0, project.die + effect.weeks), MAX_DIE)
                draft.do(DieSet(project.id, weeks_left))
                if weeks_left == 0:
                    next_up.append(end_project(draft, project, "early"))
        case "hold":
            _skip(draft, Task("dice"))
        case "resource":
            draft.do(ResourceChanged(effect.pool, resource, effect.remove))
        case "grant":
            _grant(draft, Task(effect.action or "action", granted=True))
        case "discard":
            draft.do(CardsDiscarded(discardable(draft.play, effect.count)))
        case "end-week":
            _skip(draft, Task("dice"), Task("action"))
        case "end-game":
            draft.do(GameEnded())
    done(draft, *next_up)


def _grant(draft: Draft[Year], action: Task) -> None:
    """A granted action comes once the event has been told, and before the dice."""
    agenda = draft.play.agenda
    rest = tuple(task for task in agenda if task in (Task("dice"), Task("action")))
    draft.do(Planned((*agenda[: len(agenda) - len(rest)], action, *rest)))


def _skip(draft: Draft[Year], *tasks: Task) -> None:
    draft.do(Planned(tuple(task for task in draft.play.agenda if task not in tasks)))
