"""The agenda: the tasks that are left this week, of which the first is due."""

from collections.abc import Iterable
from itertools import takewhile

from indelible.cards.effects import Effect
from indelible.games.core.protocol import Draft
from indelible.games.quiet_year.events import Planned, ProjectEnded
from indelible.games.quiet_year.state import Outcome, Project, Task, Year, is_veiled, narrator_of


def done(draft: Draft[Year], *next_up: Task) -> None:
    """Crosses off the first task, and puts these in its place."""
    draft.do(Planned((*next_up, *draft.play.agenda[1:])))


def do_first(draft: Draft[Year], *tasks: Task) -> None:
    """Puts these before the task that was due."""
    draft.do(Planned((*tasks, *draft.play.agenda)))


def tell_next(draft: Draft[Year], *tasks: Task) -> None:
    """Puts these first but for any endings, since projects are told of in the order that they ended."""
    agenda = draft.play.agenda
    waiting = len(list(takewhile(lambda task: task.kind == "narrate", agenda)))
    draft.do(Planned((*agenda[:waiting], *tasks, *agenda[waiting:])))


def put_instead(draft: Draft[Year], task: Task, *others: Task) -> None:
    """Crosses off a task, wherever it is, and puts these in its place."""
    agenda = draft.play.agenda
    at = agenda.index(task)
    draft.do(Planned((*agenda[:at], *others, *agenda[at + 1 :])))


def skip(draft: Draft[Year], *tasks: Task) -> None:
    draft.do(Planned(tuple(task for task in draft.play.agenda if task not in tasks)))


def as_tasks(effects: Iterable[Effect]) -> list[Task]:
    return [Task("effect", effect) for effect in effects]


def end_project(draft: Draft[Year], project: Project, outcome: Outcome) -> list[Task]:
    """Its starter narrates a project that runs its course, the active player any other, and nobody a veiled one."""
    narrator = narrator_of(draft.table, project.owner if outcome == "completed" else None)
    draft.do(ProjectEnded(project.id, outcome, narrator.id))
    return [] if is_veiled(draft.table, project) else [Task("narrate", project=project.id)]
