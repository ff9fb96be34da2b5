"""A veil after going closer leaves the other Marks as they would be had it come before."""

from random import Random

import pytest
from msgspec.structs import replace

from indelible.drawing.closer.framing import framed
from indelible.drawing.closer.redraw import redrawn
from indelible.drawing.ground.ground import Ground
from indelible.games import engine
from indelible.games.closer import closer_map
from indelible.games.commands import NameMark
from indelible.games.core.ink import AddInk, LiftMarkVeil, VeilMark
from indelible.games.core.mending import MendMark
from indelible.games.core.opening import TableSet
from indelible.games.core.protocol import with_world
from indelible.games.core.refitting import Fit, Redrawn, RefitMarks, needs_refit
from indelible.games.core.turns import FinishEarly
from indelible.games.undo import Undo
from indelible.games.viewpoint import scene_of
from indelible.refusal import Refusal
from indelible.session.recovery.salvage import SurvivingRow, salvage
from indelible.session.refitting import refit_of
from indelible.session.storage.reading import read_table
from indelible.session.storage.rows import TimedEvent, rows_of
from indelible.session.storage.writing import write_session
from indelible.world.marks import FIRST_SHEET, Locator
from indelible.world.stroke import Box
from tests.drawing.ground.crude import any_turn, blank, box
from tests.games.tables import PLAYERS, Played, ages_opening, line, year_opening
from tests.games.twins import gone_closer, refit, rival_realms

OLD, NEW = 2, 3


def any_closer_map(seed):
    """A table with a careless map, a part of it, and the game that begins there."""
    chance, scene = Random(seed), blank()
    for _ in range(30):
        scene = any_turn(chance, scene)
    marks = tuple(replace(mark, name="" if mark.fog else str(mark.id)) for mark in scene.marks)
    wider = with_world(Played(ages_opening(2)).table, marks=marks)
    x, y = chance.uniform(0, 2500), chance.uniform(0, 1500)
    area = framed(Box(x, y, x + chance.uniform(700, 2500), y), FIRST_SHEET)
    kind, chosen = chance.choice(["village", "city"]), chance.choice(marks).id
    events = closer_map(wider, redrawn(scene_of(wider), area, kind, chosen), area, chosen=chosen)
    return wider, area, Played(engine.begin(TableSet("", PLAYERS[:2]), ages_opening(2)[-1], wider, closer=events))


def ink_of(marks):
    return {mark.name: mark.strokes for mark in marks if mark.strokes}


def land_of(game, mark):
    return Ground(scene_of(game.table)).area_of(mark).area


@pytest.mark.parametrize("seed", range(8))
def test_with_nothing_veiled_a_refit_changes_nothing(seed):
    *_, near = any_closer_map(seed)
    assert near.table.world.marks and not needs_refit(near.table.world)
    assert refit_of(near.table.world) == RefitMarks((), Fit((), near.table.world.open_sea))


@pytest.mark.parametrize("seed", range(8))
def test_it_makes_no_odds_whether_a_veil_comes_before_going_closer_or_after(seed):
    wider, area, near = any_closer_map(seed)
    before = near.table.world
    secrets = Random(seed).sample(before.marks, len(before.marks) // 3)
    refit(near.do(*(VeilMark(mark.id) for mark in secrets)))
    wider = engine.fold([VeilMark(int(mark.name)) for mark in secrets], wider)
    along = [int(mark.name) for mark in before.marks]
    expected = ink_of(redrawn(scene_of(wider), area, before.kind, along=along).marks)
    assert ink_of(near.table.world.marks) == {name: ink for name, ink in expected.items() if int(name) in along}
    refit(near.do(*(LiftMarkVeil(mark.id) for mark in secrets)))
    assert (near.table.world.marks, near.table.world.open_sea) == (before.marks, before.open_sea)


def test_a_wider_map_whose_own_locator_has_no_strokes_still_counts_as_a_closer_one():
    wider = with_world(gone_closer(rival_realms().table).table, locator=Locator((0, 0, 0.5, 0.5)), open_sea=True)
    world = gone_closer(wider).table.world
    assert world.locator.wider and refit_of(world).fit == Fit(open_sea=True)


def test_a_realm_has_its_land_back_from_one_that_is_veiled():
    near = gone_closer(rival_realms().table)
    whole = land_of(near, OLD) + land_of(near, NEW)
    assert land_of(refit(near.do(VeilMark(NEW))), OLD) == pytest.approx(whole, rel=0.01)


def test_a_mend_is_kept_and_once_it_is_undone_the_mark_is_refitted():
    near = gone_closer(rival_realms().table)
    mended = tuple(replace(stroke, ink="sea") for stroke in near.table.world.mark(OLD).strokes)
    refit(near.do(MendMark(OLD, mended), VeilMark(NEW)))
    assert near.table.world.mark(OLD).strokes == mended
    unmended = refit(gone_closer(rival_realms().table).do(VeilMark(NEW)))
    assert refit(near.do(Undo())).table.world.mark(OLD) == unmended.table.world.mark(OLD)


def test_a_sequel_to_a_closer_map_is_refitted_too():
    sequel = Played(year_opening(after=gone_closer(rival_realms().table).do(FinishEarly()).table))
    whole = land_of(sequel, OLD) + land_of(sequel, NEW)
    assert land_of(refit(sequel.do(VeilMark(NEW))), OLD) == pytest.approx(whole, rel=0.01)


def test_a_veil_on_what_was_drawn_here_needs_no_refit():
    near = gone_closer(rival_realms().table).do(AddInk((box("border", 900, 900, 1400, 1400),)), NameMark("Late"))
    assert not needs_refit(near.do(VeilMark(NEW + 1)).table.world)


def test_a_mark_with_more_ink_than_the_locator_keeps_is_left_whole(monkeypatch):
    monkeypatch.setattr("indelible.games.core.locator._MOST_POINTS", 4_000)
    doodle = tuple(replace(line(1100 + 10 * n, 600), seed=10 + n) for n in range(60))
    near = gone_closer(rival_realms().do(AddInk(doodle), NameMark("A crowd")).table)
    assert len(refit(near.do(VeilMark(NEW))).table.world.marks[-1].strokes) == 60


def test_a_file_that_was_left_before_the_refit_reads_as_after_it(path):
    near = gone_closer(rival_realms().table).do(VeilMark(NEW))
    write_session(near.events, path)
    assert read_table(path).world.marks == refit(near).table.world.marks


def test_a_rescue_keeps_a_refit_unless_it_would_land_on_other_marks():
    near = refit(gone_closer(rival_realms().table).do(VeilMark(NEW)))
    rows = rows_of(TimedEvent(event, 0) for event in near.events)
    found = [SurvivingRow(*row[:4], event) for row, event in zip(rows, near.events, strict=True)]
    assert salvage(found, True).log.table.world.marks == near.table.world.marks
    world = salvage([found[0], *found[2:]], True).log.table.world
    assert [mark.name for mark in world.marks] == ["Old", ""] and not needs_refit(world)


@pytest.mark.parametrize("fit", [Fit((Redrawn(9, (line(),)),)), Fit((Redrawn(NEW, (line(),)),)), Fit(wider=Fit())])
def test_a_senseless_refit_is_refused(fit):
    with pytest.raises(Refusal, match="going closer"):
        gone_closer(rival_realms().table).do(VeilMark(NEW), RefitMarks((), fit))
