"""How `indelible sample` plays The Quiet Year."""

from indelible.games.core.protocol import Prompt
from indelible.games.core.sample_player import SampleTable
from indelible.games.quiet_year import rules, week
from indelible.games.quiet_year.contempt import ChangeContempt, GoUnheard
from indelible.games.quiet_year.state import Opening, owed

_OPENINGS: tuple[Opening, ...] = ("question", "statement")


def take_step(sample: SampleTable, prompt: Prompt) -> None:
    match prompt.step:
        case "name-resource":
            sample.do(rules.NameResource(_resource(sample)))
        case "tell" if owed(sample.table.play):
            _do_effect(sample, prompt)
        case "tell":
            _talk(sample, prompt)
            sample.do(week.GoOn())
        case "end":
            sample.do(week.EndWeek())
        case "action":
            _act(sample)
        case "discover":
            sample.draw()
        case "project" | "start":
            year = sample.table.play
            site, name, at = sample.project(busy=[project.mark for project in year.running])
            weeks = sample.chance.randint(max(week.least_weeks(year), 2), week.LONGEST_PROJECT)
            sample.do(week.StartProject(site, weeks, name, at))
        case _:
            _talk(sample, prompt)
            sample.go_on(prompt)


def _talk(sample: SampleTable, prompt: Prompt) -> None:
    """Whatever is drawn or said before a step that needs neither."""
    chance, year = sample.chance, sample.table.play
    match prompt.step:
        case "detail":
            sample.draw()
        case "tell":
            if sample.table.turn <= 8:
                sample.draw()
            elif chance.random() < 0.2:
                sample.change(chance.choice(("bleak", "twilight", "bright")))
            sample.write_note(prompt, "event", 0.3)
        case "narrate":
            project = year.project(year.agenda[0].project)
            failed = project.outcome == "failed"
            if failed or chance.random() < 0.25:
                sample.change("bleak" if failed else "bright", project.mark)
            sample.write_note(prompt, "failed" if failed else "finished", 0.4)
        case "discuss":
            sample.do(week.OpenWith(chance.choice(_OPENINGS)))
            sample.write_note(prompt, "discussion", 0.4)


def _do_effect(sample: SampleTable, prompt: Prompt) -> None:
    effect = owed(sample.table.play)[0].effect
    assert effect
    if offers := [move for move in prompt.moves if move.command != rules.Waive()]:
        sample.do(sample.chance.choice(offers).command)
    else:
        sample.do(rules.ChangeResource(effect.pool, _resource(sample)))


def _resource(sample: SampleTable) -> str:
    year = sample.table.play
    return sample.word("resource", but={*year.abundances, *year.scarcities, *(name for _, name in year.resources)})


def _act(sample: SampleTable) -> None:
    chance, table = sample.chance, sample.table
    weights = 2.4, 3.6, 1 if len(table.play.running) >= 3 else 4
    sample.do(week.ChooseAction(*chance.choices(("discover", "discuss", "project"), weights)))
    if table.alone:
        if chance.random() < 0.1:
            sample.do(GoUnheard(sample.word("people")))
        return
    other = chance.choice(table.clockwise_from(table.active.id)[:-1])
    if chance.random() < 0.2:
        sample.do(ChangeContempt(other.id, taken=not other.contempt or chance.random() < 0.7))
