"""A week of The Quiet Year, from top to bottom: the event, the projects and the action.

Drawing the card lays out the week as an agenda of tasks. Each step that a player takes crosses one off, and then
`carry_on` does those that are only counting.
"""

from typing import ClassVar

from msgspec.structs import replace

from indelible.cards.effects import Action
from indelible.cards.oracle import KING_OF_SPADES, Face
from indelible.games.core.marks import PUT_ASIDE
from indelible.games.core.protocol import GAME_OVER, Draft, Step
from indelible.games.core.table import AnyTable
from indelible.games.core.turns import ChapterBegan, GameEnded, TurnEnded
from indelible.games.quiet_year import events
from indelible.games.quiet_year.agenda import as_tasks, done, end_project, put_instead
from indelible.games.quiet_year.clauses import falls_back
from indelible.games.quiet_year.effects import cross_off, has_object
from indelible.games.quiet_year.state import (
    FOR_DISCOVERY,
    Opening,
    Task,
    Year,
    can_act_at_once,
    due,
    narrator_of,
    options_of,
    owed,
    place_name,
    spare_marks,
)
from indelible.refusal import Refusal, require
from indelible.world.marks import Mark, Point
from indelible.world.words import visible_name

LONGEST_PROJECT = 6
STILL_OWED = "The card asks for more. Do it, or skip it."


class YearStep(Step, frozen=True):
    # The steps at which it is due; none for a correction, which can come at any time in play.
    when: ClassVar[tuple[str, ...]] = ()

    def check(self, table: AnyTable) -> None:
        events.require_year(table)
        if self.when:
            require(due(table) in self.when, GAME_OVER if table.play.over else "That is not the next step.")
        else:
            require(not table.play.setting_up, "Finish setting the table first.")

    def take(self, draft: Draft[Year]) -> None:
        self.act(draft)
        carry_on(draft)

    def act(self, draft: Draft[Year]) -> None:
        raise NotImplementedError


def carry_on(draft: Draft[Year]) -> None:
    """Does the counting up to the next thing that needs a player."""
    while not draft.play.over:
        year, step = draft.play, due(draft.table)
        task = next(iter(owed(year)), None)
        if step == "dice":
            done(draft, *advance_projects(draft))
        elif step == "tell" and task and task.effect and not has_object(year, task):
            put_instead(draft, task, *as_tasks(() if task.done_to else task.effect.otherwise))
        else:
            return


class BeginSeason(YearStep, frozen=True):
    called, when = "the new season", ("season",)

    def act(self, draft: Draft[Year]) -> None:
        draft.do(ChapterBegan(draft.play.deck[0].season))


# 1. The event. Draw a card, choose one of its alternatives, tell it, and do what it says (effects.py).


class DrawCard(YearStep, frozen=True):
    # Given only when the table draws real cards.
    face: Face | None = None
    called, when = "the draw", ("draw",)

    def act(self, draft: Draft[Year]) -> None:
        year = draft.play
        require(year.by_hand or not self.face, "The app holds the cards in this game.")
        require(self.face or (year.deck and not year.by_hand), "Draw from your own deck, and say what came up.")
        begin_week(draft, draft.table.active.id, self.face or year.deck[0])


def begin_week(draft: Draft[Year], player: int, face: Face) -> None:
    draft.do(events.WeekBegan(player, face))
    if face == KING_OF_SPADES:
        draft.do(events.EffectTold("end-game"), GameEnded())
        return
    # The weather has no alternatives, and the booklet's are chosen on its page.
    to_choose = any(option.text or option.effects for option in options_of(draft.table, face).values())
    draft.do(events.Planned((*[Task("choose")] * to_choose, Task("tell"), Task("dice"), Task("action"))))


class ChooseOption(YearStep, frozen=True):
    option: int
    called, when = "the choice", ("choose",)

    def act(self, draft: Draft[Year]) -> None:
        week = draft.play.turns[-1]
        option = options_of(draft.table, week.face).get(self.option)
        if option is None:
            raise Refusal("The card has no such choice.")
        draft.do(events.OptionChosen(self.option, falls_back(draft.play, option)))
        done(draft)
        put_instead(draft, Task("tell"), Task("tell"), *as_tasks(option.effects or ()))
        # What the table did while it read the card counts, toward an effect or else toward a fallback.
        uncounted = [happening for happening in week.happenings if not cross_off(draft, happening)]
        carry_on(draft)
        for happening in uncounted:
            cross_off(draft, happening)


class GoOn(YearStep, frozen=True):
    """Moves past a step that is only talk: the event, a narration or a discussion."""

    called, when = "the last step", ("tell", "narrate", "discuss")

    def act(self, draft: Draft[Year]) -> None:
        task = draft.play.agenda[0]
        require(due(draft.table) != "tell" or not owed(draft.play), STILL_OWED)
        if task.kind == "discuss":
            draft.do(events.ActionTaken("discuss"))
        elif task.kind == "narrate":
            named = draft.play.project(task.project).narrator
            if (narrator := narrator_of(draft.table, named).id) != named:
                draft.do(events.NarratorChanged(task.project, narrator))
        done(draft)
        if task.kind != "narrate" and not draft.play.agenda:
            # Its button said that the week ends.
            draft.do(TurnEnded())


# 2. The projects. Every die that was there before this week falls, and one that reaches zero is narrated.


def advance_projects(draft: Draft[Year]) -> list[Task]:
    narrations = []
    for project in draft.play.yet_to_fall:
        weeks_left = max(0, project.die - draft.play.weeks_per_turn)
        draft.do(events.DieFell(project.id, weeks_left))
        if weeks_left == 0:
            narrations += end_project(draft, project, "completed")
    return narrations


# 3. The action. Take exactly one: discover, discuss or start a project.


class ChooseAction(YearStep, frozen=True):
    action: Action
    # Someone who has already begun to draw may still say what the drawing is for.
    called, when, moves_on = "the choice of action", ("tell", "action"), False

    def act(self, draft: Draft[Year]) -> None:
        if due(draft.table) == "tell":
            require(not owed(draft.play), STILL_OWED)
            require(can_act_at_once(draft.play), "That is not the next step.")
            done(draft)
            carry_on(draft)
        done(draft, Task(self.action, granted=draft.play.agenda[0].granted))


class Discover(YearStep, frozen=True):
    mark: int
    called, when = "the discovery", ("discover",)

    def act(self, draft: Draft[Year]) -> None:
        require(self.mark in (mark.id for mark in spare_marks(draft.table, "event")), "Draw the discovery first.")
        draft.do(events.ActionTaken("discover", self.mark))
        done(draft)


def after_mark(draft: Draft[Year], mark: Mark) -> None:
    """A discovery is its Mark, so drying it takes the action, unless it is a slip and play has moved on."""
    if mark.role == FOR_DISCOVERY and due(draft.table) in Discover.when:
        Discover(mark.id).decide(draft)


class OpenWith(YearStep, frozen=True):
    """A discussion opens with a question or a statement, which sets the speaking order. `GoOn` closes it."""

    opening: Opening
    called, when, moves_on = "the opening", ("discuss",), False

    def act(self, draft: Draft[Year]) -> None:
        done(draft, replace(draft.play.agenda[0], opening=self.opening))


def least_weeks(year: Year) -> int:
    effect = year.agenda[0].effect
    return max(1, effect.weeks) if effect else 1


class StartProject(YearStep, frozen=True):
    mark: int
    weeks: int
    # Empty to go by the name of the site.
    name: str = ""
    # Where the die is put, if not beside the site.
    at: Point | None = None
    called, when = "the new project", ("project", "start")

    def act(self, draft: Draft[Year]) -> None:
        least, task = least_weeks(draft.play), draft.play.agenda[0]
        require(least <= self.weeks <= LONGEST_PROJECT, f"Agree on {least} to {LONGEST_PROJECT} weeks.")
        site, name = draft.table.world.mark(self.mark), visible_name(self.name)
        require(site.fog is None, "That Mark is veiled. Choose another site.")
        require(not site.stray, PUT_ASIDE)
        name = "" if name == place_name(draft.table, site.id) else name
        # The same project begun again after a Take back finds its words, and no other project does. The topic says
        # nothing of the name, since a later game and its record hold it even when the project is veiled.
        number, topics = len(draft.play.projects) + 1, draft.table.project_topics
        topic = topics.get((number, site.id, name), f"project-{number}-{site.id}-{len(topics) + 1}")
        draft.do(events.ProjectStarted(draft.table.active.id, site.id, self.weeks, name, self.at, topic))
        draft.do(events.EffectTold("start") if task.effect else events.ActionTaken("project"))
        done(draft)


class EndWeek(YearStep, frozen=True):
    """A turn ends when its player says so."""

    called, when = "the end of the week", ("end",)

    def act(self, draft: Draft[Year]) -> None:
        draft.do(TurnEnded())
