"""How the sample plays The Quiet Year."""

from indelible.games.core.protocol import Prompt
from indelible.games.core.sample_player import SamplePlayer, SampleTable, go_on
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.events import ChangeContempt
from indelible.games.quiet_year.state import Opening


def _play(sample: SampleTable, prompt: Prompt) -> None:
    match prompt.step:
        case "detail":
            sample.draw_beginning(len(sample.table.players) - (prompt.player or 0))
            go_on(sample, prompt)
        case "name-resource":
            sample.do(rules.NameResource(_resource(sample)))
        case "resource" if not prompt.moves:
            sample.do(rules.PickResource(_resource(sample)))
        case "tell":
            _tell(sample, prompt)
        case "narrate":
            _narrate(sample, prompt)
        case "action":
            _act(sample)
        case "discover":
            _ = sample.draw_new() or sample.draw_change("twilight") or sample.draw_anything()
        case "discuss":
            _discuss(sample, prompt)
        case "project" | "start":
            _start_project(sample)
        case _:
            go_on(sample, prompt)


def _resource(sample: SampleTable) -> str:
    year = sample.table.play
    return sample.resource({*year.abundances, *year.scarcities, *(name for _, name in year.resources)})


def _tell(sample: SampleTable, prompt: Prompt) -> None:
    if sample.table.turn <= 10 or sample.chance.random() < 0.04:
        sample.draw_new()
    elif sample.chance.random() < 0.1:
        sample.draw_change(sample.chance.choice(("bleak", "twilight")))
    sample.jot(prompt, "event", 0.12)
    go_on(sample, prompt)


def _narrate(sample: SampleTable, prompt: Prompt) -> None:
    year = sample.table.play
    project = year.project(year.agenda[0].project)
    failed = project.outcome == "failed"
    if failed:
        sample.draw_change("bleak", project.mark)
    sample.jot(prompt, "failed" if failed else "finished", 0.25)
    go_on(sample, prompt)


def _act(sample: SampleTable) -> None:
    chance, busy = sample.chance, len(sample.table.play.running) >= 3
    sample.do(rules.ChooseAction(*chance.choices(("discover", "discuss", "project"), (2.4, 3.6, 1 if busy else 4))))
    other = chance.choice(sample.table.clockwise_from(sample.table.active.id)[:-1])
    if chance.random() < 0.2:
        sample.do(ChangeContempt(other.id, taken=not other.contempt or chance.random() < 0.7))


def _discuss(sample: SampleTable, prompt: Prompt) -> None:
    openings: tuple[Opening, ...] = ("question", "statement")
    sample.do(rules.OpenWith(sample.chance.choice(openings)))
    sample.jot(prompt, "discussion", 0.35)
    go_on(sample, prompt)


def _start_project(sample: SampleTable) -> None:
    year = sample.table.play
    weeks = sample.chance.randint(max(rules.least_weeks(year), 2), rules.LONGEST_PROJECT)
    site, name = sample.project_site([project.mark for project in year.running])
    sample.do(rules.StartProject(site, weeks, name))


PLAYER = SamplePlayer(_play)
