"""The steps that players take in The Quiet Year: setting the table, doing what a card says, and corrections.

The steps of an ordinary week are in week.py, and can be imported from here too.
"""

from typing import Literal

from indelible.cards.effects import Effect, Pool
from indelible.cards.oracle import KING_OF_SPADES
from indelible.games.core.players import NoteDropped
from indelible.games.core.protocol import GAME_OVER, Draft, StepTaken
from indelible.games.core.table import AnyTable
from indelible.games.core.turns import (
    CardReplaced,
    ChapterBegan,
    GameEnded,
    PlayBegan,
    TakeBack,
    TurnEnded,
    dry_unnamed,
)
from indelible.games.quiet_year import events
from indelible.games.quiet_year.agenda import do_first, end_project, put_instead, skip, tell_next
from indelible.games.quiet_year.effects import (
    asks_for,
    count_as_effect,
    cross_off,
    discardable,
    has_object,
    is_the_weeks_fall,
    rest_of_turn,
    untouched,
)
from indelible.games.quiet_year.state import (
    MAX_DIE,
    Happening,
    Project,
    Task,
    Year,
    by_the_book,
    die_after,
    options_of,
    owed,
    yet_to_draw,
    yet_to_name,
)
from indelible.games.quiet_year.week import (
    LONGEST_PROJECT,
    BeginSeason,
    ChooseAction,
    ChooseOption,
    Discover,
    DrawCard,
    EndWeek,
    GoOn,
    OpenWith,
    StartProject,
    YearStep,
    begin_week,
    least_weeks,
)
from indelible.refusal import Refusal, require
from indelible.world.words import visible_name

__all__ = [
    "LONGEST_PROJECT", "BeginSeason", "ChangeResource", "ChooseAbundance", "ChooseAction", "ChooseOption", "CorrectDie",
    "Discover", "DoEffect", "DrawCard", "EndProject", "EndWeek", "FinishDetail", "GoOn", "NameResource", "OpenWith",
    "RenameProject", "RenameResource", "StartProject", "TakeOver", "Waive", "least_weeks", "replace_card",
]  # fmt: skip

_STAYS_UNFINISHED = "The year is over, and unfinished projects stay unfinished."


def _running(year: Year, number: int) -> Project:
    project = year.project(number)
    require(project.ended is None, "That project has already ended.")
    return project


def _resource_name(typed: str) -> str:
    require(visible_name(typed), "Give the resource a name.")
    return visible_name(typed)


class FinishDetail(YearStep, frozen=True):
    called, when, moves_on = "the last detail’s turn", ("detail",), False

    def act(self, draft: Draft[Year]) -> None:
        player = yet_to_draw(draft.table)[0].id
        dry_unnamed(draft, player)
        draft.do(events.DetailDrawn(player))


class NameResource(YearStep, frozen=True):
    name: str
    called, when = "the resource", ("name-resource",)

    def act(self, draft: Draft[Year]) -> None:
        name = _resource_name(self.name)
        taken = (other.casefold() for _, other in draft.play.resources)
        require(name.casefold() not in taken, f"Someone has already named {name}. Name another.")
        draft.do(events.ResourceNamed(yet_to_name(draft.table)[0].id, name))


class ChooseAbundance(YearStep, frozen=True):
    name: str
    called, when = "the choice of abundance", ("abundance",)

    def act(self, draft: Draft[Year]) -> None:
        require(
            any(name == self.name for _, name in draft.play.resources), "Choose one of the resources that were named."
        )
        draft.do(events.AbundanceAgreed(self.name), PlayBegan(), ChapterBegan(draft.play.deck[0].season))


class DoEffect(YearStep, frozen=True):
    """Does an effect that is no single change to a die or a list. It is owed, or the table has it from its booklet."""

    effect: Effect
    # The project that survives, if all but one fail.
    spared: int = 0
    called, when = "the card’s effect", ("tell",)

    def act(self, draft: Draft[Year]) -> None:
        year, effect = draft.play, self.effect
        task = next((task for task in owed(year) if task.effect == effect), Task("effect", effect))
        require(task in year.agenda or by_the_book(draft.table), "The card does not ask for that.")
        possible = has_object(year, task)
        require(possible or effect.kind != "discard", "The king of spades is never discarded, so the next card stays.")
        require(possible, "There is nothing for that to act on.")
        if task in year.agenda:
            put_instead(draft, task)
        if effect.kind == "start":
            # It counts once the project has its site and its die.
            do_first(draft, task)
            return
        if not task.done_to:
            draft.do(events.EffectTold(effect.kind))
        self._carry_out(draft, untouched(year, task))

    def _carry_out(self, draft: Draft[Year], projects: list[Project]) -> None:
        effect, endings = self.effect, list[Task]()
        match effect.kind:
            case "dice" if effect.which == "all":
                for project in projects:
                    draft.do(events.DieSet(project.id, die := die_after(project, effect.weeks)))
                    endings += [] if die else end_project(draft, project, "early")
            case "fail" if effect.which == "all-but-one":
                spared = _running(draft.play, self.spared)
                endings = [task for each in projects if each != spared for task in end_project(draft, each, "failed")]
            case "hold":
                skip(draft, Task("dice"))
            case "grant":
                do_first(draft, Task(effect.action or "action", granted=True))
            case "discard":
                draft.do(events.CardsDiscarded(discardable(draft.play, effect.count)))
            case "end-week" if owed(draft.play):
                skip(draft, Task("dice"), Task("action"))
            case "end-week":
                draft.do(events.Planned(()), TurnEnded())
            case "end-game":
                draft.do(GameEnded())
            case _:
                raise Refusal("Do that to the dice or the lists.")
        if endings:
            tell_next(draft, *endings)


class Waive(YearStep, frozen=True):
    """Leaves the first owed effect undone."""

    called, when, moves_on = "the skipping", ("tell", "start"), False

    def act(self, draft: Draft[Year]) -> None:
        require(owed(draft.play), "The card asks for nothing more.")
        put_instead(draft, owed(draft.play)[0])


class CorrectDie(YearStep, frozen=True):
    project: int
    value: int
    called, moves_on = "the turn of the die", False

    def act(self, draft: Draft[Year]) -> None:
        project = _running(draft.play, self.project)
        require(0 <= self.value <= MAX_DIE, f"A die shows 0 to {MAX_DIE} weeks.")
        require(self.value or not draft.play.over, _STAYS_UNFINISHED)
        if is_the_weeks_fall(draft.table, project, self.value):
            draft.do(events.DieFell(project.id, self.value))
            return
        rest = rest_of_turn(draft.play, project, self.value)
        draft.do(events.DieSet(project.id, self.value, corrected=not asks_for(draft.table, "dice")))
        counted = count_as_effect(draft)
        if rest:
            tell_next(draft, *rest)
        if self.value == 0:
            # If no card brought it there, the die was wrong and the project has run its course.
            early = counted or asks_for(draft.table, "finish")
            tell_next(draft, *end_project(draft, project, "early" if early else "completed"))
            if not counted:
                count_as_effect(draft)


class EndProject(YearStep, frozen=True):
    """Whenever the fiction or a card ends a project before its time."""

    project: int
    outcome: Literal["early", "failed", "abandoned"] = "abandoned"
    called, moves_on = "the end of the project", False

    def act(self, draft: Draft[Year]) -> None:
        project = _running(draft.play, self.project)
        require(not draft.play.over, _STAYS_UNFINISHED)
        tell_next(draft, *end_project(draft, project, self.outcome))
        if self.outcome != "abandoned" or not by_the_book(draft.table):
            count_as_effect(draft)


class TakeOver(YearStep, frozen=True):
    """The active player redefines a project, and will tell how it ends."""

    project: int
    # What it becomes.
    name: str = ""
    called, moves_on = "the take-over", False

    def act(self, draft: Draft[Year]) -> None:
        project = _running(draft.play, self.project)
        require(not draft.play.over, _STAYS_UNFINISHED)
        draft.do(events.ProjectTakenOver(project.id, draft.table.active.id, visible_name(self.name)))
        count_as_effect(draft)


class RenameProject(YearStep, frozen=True):
    project: int
    name: str
    called, moves_on = "the project’s new name", False

    def act(self, draft: Draft[Year]) -> None:
        require(visible_name(self.name), "Give the project a name.")
        draft.do(events.ProjectRenamed(self.project, visible_name(self.name)))


class ChangeResource(YearStep, frozen=True):
    """Whenever the fiction changes what is abundant or scarce."""

    pool: Pool
    name: str
    remove: bool = False
    called, moves_on = "the change of resources", False

    def act(self, draft: Draft[Year]) -> None:
        name = _resource_name(self.name)
        listed = "abundant" if self.pool == "abundance" else "scarce"
        is_listed = draft.play.holds(self.pool, name)
        require(is_listed == self.remove, f"{name} is {'not' if self.remove else 'already'} {listed}.")
        other: Pool = "scarcity" if self.pool == "abundance" else "abundance"
        moves_over = draft.play.holds(other, name)
        draft.do(events.ResourceChanged(self.pool, name, self.remove))
        count_as_effect(draft)
        if moves_over:
            cross_off(draft, Happening("removed", pool=other, name=name))


class RenameResource(YearStep, frozen=True):
    """Mends a mistyped resource, in set-up too."""

    old: str
    new: str
    called, moves_on = "the resource’s new name", False

    def check(self, table: AnyTable) -> None:
        events.require_year(table)

    def act(self, draft: Draft[Year]) -> None:
        year, new = draft.play, _resource_name(self.new)
        listed = [name for _, name in year.resources] if year.setting_up else [*year.abundances, *year.scarcities]
        others = {name.casefold() for name in listed} - {self.old.casefold()}
        require(len(others) < len(listed), f"{self.old} is not among the resources.")
        require(new.casefold() not in others, f"{new} is already among the resources.")
        draft.do(events.ResourceRenamed(self.old, new))


def replace_card(draft: Draft[Year]) -> None:
    """The card becomes the weather. Its week is wound back to the draw, which undoes whatever the card did."""
    require(draft.play.turns, "No card has been drawn yet.")
    week = draft.play.turns[-1]
    require(week.face != KING_OF_SPADES, "The king of spades is never replaced.")
    require(not draft.play.over, GAME_OVER)
    require(draft.play.mid_turn, "No card is in hand. Take back the end of its week first.")
    require(options_of(draft.table, week.face), "This card is already the weather.")
    while draft.play.week == week.number:
        draft.do(TakeBack())
    # What was said of the card's event would never show again.
    said = (key for key in draft.table.note_keys(week.number, "event") if key in draft.table.notes)
    draft.do(*map(NoteDropped, said), CardReplaced(str(week.face)), StepTaken(DrawCard.called))
    begin_week(draft, week.player, week.face)
