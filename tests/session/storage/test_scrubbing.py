"""Deleted words are not in a closed file. Set INDELIBLE_FUZZ=25 or INDELIBLE_KILLS=1000 for the long runs."""

import errno
import json
import os
import re
import shutil
import time
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from typing import Literal

import pytest
from msgspec import Struct

from indelible import worker
from indelible.games import engine
from indelible.games.catalogue import prompt_of
from indelible.games.commands import NameChapter, NameMark, NamePlace, ReplaceCard, UndoMark
from indelible.games.core import cast, players
from indelible.games.core.ink import AddLayer, ClearInk, CorrectMark, LiftMarkVeil, RedoInk, RenameLayer, UndoInk
from indelible.games.core.players import Retitle, VeilNote, WriteNote
from indelible.games.core.protocol import Event, StepTaken
from indelible.games.core.table import Agreement, mark_key
from indelible.games.core.turns import FinishEarly, TakeBack
from indelible.games.quiet_year import rules
from indelible.games.quiet_year.contempt import GoUnheard
from indelible.games.reachable import same_game
from indelible.games.record import record_of
from indelible.games.undo import Undo
from indelible.refusal import Refusal
from indelible.session.recovery.rescue import rescue
from indelible.session.storage import database, event_words, rewriting, scrubbing
from indelible.session.storage.file_sync import file_state
from indelible.session.storage.locations import spare_of
from indelible.session.storage.log import Log, stamped
from indelible.session.storage.migration.conversion import leads_to
from indelible.session.storage.reading import check, load, read_table
from indelible.session.storage.rows import TimedEvent, rows_of
from indelible.session.storage.scrubbing import scrubbed
from indelible.session.storage.writing import write_session
from tests.games.tables import Played, ages_opening, next_commands, year_opening
from tests.games.test_any_play import OPENINGS, anything
from tests.session.games import beside, events_in, eventually, forge, ink, played, seen
from tests.session.player import close_until_killed
from tests.session.storage.test_kills import KILLS, processes
from tests.session.storage.test_trouble import FAULTS, full, play_on, read_only, vanished

SEEDS = 3 * int(os.environ.get("INDELIBLE_FUZZ", "1"))
FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("version-*/*.indelible"))
KEY = "0/0/aside"
DELETED = WriteNote(KEY, "A SECRET"), WriteNote(KEY, "")
TYPED = re.compile("typed[0-9]+x")


def do(session, *commands):
    for command in commands:
        session.do(command)
    return session


def holds_secret(*folders):
    return any(b"SECRET" in file.read_bytes() for folder in folders for file in folder.rglob("*") if file.is_file())


def typing(game, word):
    """Commands that type, mend or delete words, and that may or may not be legal now."""
    chance, table = game.chance, game.table
    mark, few = chance.randint(1, len(table.world.marks) + 1), chance.randint(1, 3)
    told = [line.note for story in table.past for line in story.lines if line.note]
    key = chance.choice([*(key for key, _ in game.prompt.notes), *table.notes, *told[:3], mark_key(mark)])
    resource = chance.choice([*getattr(table.play, "abundances", ()), *getattr(table.play, "scarcities", ()), "Tea"])
    return chance.choice([
        [WriteNote(key, word()), WriteNote(key, chance.choice(["", f" {word()}\n"]))], [WriteNote(key, word())],
        [VeilNote(key)], [ink(), NameMark(word(), note=word())], [ink(), NameMark(word(), note=word()), UndoMark()],
        [NameMark(word(), spot=(9, 9), note=word())], [UndoMark()], [UndoMark(), ClearInk()], [NamePlace(mark, word())],
        [CorrectMark(mark, word(), word(), None, 0, None)], [Retitle(f" {word()}  ")], [AddLayer(word())],
        [RenameLayer(len(table.world.layers) - 1, word())], [players.RenamePlayer(few - 1, word())],
        [players.Arrive(word(), 0)], [players.Agree(Agreement(word(), word(), word(), word()))],
        [players.StrikeSubjects((word(),))], [cast.AddFigure(word(), note=word())], [cast.RemoveFigure(few)],
        [cast.CorrectFigure(few, word())], [cast.VeilFigure(few)], [NameChapter("Age I", word())],
        [rules.NameResource(word())], [GoUnheard(word())], [rules.ChangeResource("scarcity", word())],
        [rules.ChangeResource("scarcity", resource.upper(), True)], [rules.RenameResource(resource.lower(), word())],
        [rules.StartProject(mark, 3, word())], [rules.RenameProject(few, word())], [rules.TakeOver(few, word())],
        [rules.Waive()], [ReplaceCard()], [TakeBack()] * few,
        [Undo()] * few,
    ])  # fmt: skip


def wander(game, steps, word):
    for _ in range(steps):
        roll = game.chance.random()
        with suppress(Refusal):
            if roll < 0.55:
                game.do(*typing(game, word))
            elif roll < 0.7:
                game.do(anything(game))
            elif not game.table.play.over:
                game.do(*next_commands(game.table, game.chance))
    return game


def all_that_can_be_seen(table):
    """Found as a table would: by drying its ink, lifting every veil, and undoing and taking back all that it can."""

    def attempt(table, command):
        with suppress(Refusal):
            return engine.fold(engine.decide(table, command), table)

    def look(table):
        notes = {key: table.note(key) for key in table.notes}
        own = table.agreement, table.struck_subjects, table.world.layers, prompt_of(table), table.play
        views.append(json.dumps(record_of(table)) + repr((notes, own, table.steps and table.steps.top.step)))

    views = []
    look(table)
    lifts = [LiftMarkVeil(mark.id) for mark in table.world.withheld] + [VeilNote(k, False) for k in table.veiled_notes]
    for lift in (*lifts, *(cast.VeilFigure(figure.id, False) for figure in table.figures)):
        table = attempt(table, lift) or table
    wet = table
    while wet.world.wet.done and not wet.world.wet:
        wet = attempt(wet, UndoInk())
    while wet.world.wet.undone and not wet.world.wet:
        wet = attempt(wet, RedoInk())
    if dried := attempt(wet, NameMark("Dried")):
        look(dried)
    elif wet.world.wet and wet.undone_mark:
        # An undone discovery dries only at its own step, and its note waits until then.
        views.append(wet.undone_mark.note)
    table = attempt(table, ClearInk()) or table
    while table:
        look(table)
        undone = attempt(table, UndoMark()) if table.has_afterword else None
        table = attempt(table, TakeBack()) or (undone and (attempt(undone, ClearInk()) or undone))
    return views


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("kind", [*OPENINGS, "typed sequel"])
def test_a_closed_file_holds_the_same_game_and_only_the_words_that_it_can_reach(sessions, path, kind, seed):
    numbers = count()

    def word():
        return f"Typed{next(numbers)}x"

    if kind in OPENINGS:
        game = Played(OPENINGS[kind](Random(seed)), seed)
    else:
        game = Played(year_opening(after=wander(Played(ages_opening(2), seed), 150, word).play().table), seed)
    session, done = sessions.create(path, game.events), len(game.events)
    for sitting in range(3):
        if sitting == 2 and seed % 2:
            with suppress(Refusal):
                game.do(FinishEarly())
        wander(game, 80, word)
        # The game in memory is never scrubbed, so its events also show that the reopened one plays on alike.
        session._log.add(stamped(game.events[done:]))
        done, before = len(game.events), session._log
        session.close()
        session = sessions.open(path)
        views = all_that_can_be_seen(game.table)
        assert all_that_can_be_seen(session.table) == views
        assert [time for _, time in session._log.timed_events] == [time for _, time in before.timed_events]
        assert session.seconds_per_turn == before.seconds_per_turn
        assert (leads_to(before, session._log), leads_to(session._log, before)) == (True, True)
        stored = path.read_bytes().decode("latin-1") + repr(events_in(path))
        assert set(TYPED.findall(stored.lower())) <= set(TYPED.findall("".join(views).lower()))
        assert scrubbed(session._log) is session._log
        assert list(beside(path)) == [path.name]


def test_an_event_that_nobody_has_listed_is_covered():
    class Verse(Struct, frozen=True):
        lines: dict[str, tuple[str, ...]]

    class Sung(Event, frozen=True):
        tune: Literal["slow", "fast"]
        verse: Verse | None

    event = Sung("slow", Verse({"first": ("la", "lo")}))
    assert event_words.reworded(event, str.upper) == Sung("slow", Verse({"FIRST": ("LA", "LO")}))


def test_a_file_with_nothing_to_remove_is_neither_replayed_nor_touched(sessions, path, monkeypatch):
    session = do(sessions.create(path, played("year")), WriteNote(KEY, "Kept"), VeilNote(KEY), TakeBack(), TakeBack())
    assert session.flush()
    before = file_state(path)
    monkeypatch.delattr(Log, "with_events")
    session.close()
    assert file_state(path) == before
    assert b"Kept" in path.read_bytes()


@pytest.mark.parametrize("file", FIXTURES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_kept_file_is_the_same_game_once_scrubbed(sessions, path, file):
    do(sessions.open(shutil.copyfile(file, path)), *DELETED).close()
    assert not holds_secret(path.parent)
    assert seen(read_table(path)) == seen(read_table(file))


@pytest.mark.parametrize("version", [2, 3])
def test_a_file_from_before_or_from_a_crash_is_scrubbed_by_opening_and_closing_alone(sessions, path, version):
    forge(path, [*year_opening(), *DELETED], version=version)
    database.journal_of(path).write_bytes(bytes(512) + b"A SECRET in a journal that never became hot")
    before = beside(path)
    check(path)
    read_table(path)
    assert beside(path) == before
    sessions.open(path).close()
    assert not holds_secret(path.parent)


def test_once_the_ending_stands_what_only_take_back_could_reach_goes(sessions, path):
    session = sessions.create(path, played("year"))
    do(session, rules.ChangeResource("scarcity", "SECRET"), rules.RenameResource("SECRET", "Salt"), FinishEarly())
    do(session, NameMark("Later", spot=(5, 5))).close()
    assert holds_secret(path.parent)
    do(sessions.open(path), NameMark("Later still", spot=(9, 9))).close()
    assert not holds_secret(path.parent)


@pytest.mark.parametrize("narrated", [False, True])
def test_an_undone_projects_name_goes_unless_its_narration_needs_it(sessions, path, narrated):
    game = Played(year_opening()).go_to("action").do(rules.ChooseAction("project"))
    number = len(game.table.play.projects) + 1
    start = rules.StartProject(game.mark("A weir").id, 3, "SECRET"), rules.EndProject(number)
    game.do(*start).do(WriteNote(key := game.prompt.notes[0][0], "It fell." * narrated), Undo(), Undo())
    sessions.create(path, game.events).close()
    assert holds_secret(path.parent) == narrated
    assert not narrated or prompt_of(do(sessions.open(path), *start).table).notes[0][0] == key


@pytest.mark.parametrize(("opening", "step"), [(ages_opening, "answer"), (year_opening, "tell")])
def test_what_was_said_of_a_replaced_card_goes(sessions, path, opening, step):
    game = Played(opening()).go_to(step)
    do(sessions.create(path, game.events), WriteNote(game.prompt.notes[-1][0], "SECRET"), ReplaceCard()).close()
    assert not holds_secret(path.parent)


def test_save_as_leaves_the_words_in_neither_file(sessions, path, home):
    session = do(sessions.create(path), *DELETED)
    copy = session.save_as(path.with_name("copy"))
    assert not holds_secret(path.parent, home)
    assert do(session, ink()).flush()
    assert seen(read_table(copy)) == seen(session.table)


@pytest.mark.parametrize("plays_on", [False, True])
def test_save_as_uses_the_copy_that_was_scrubbed_ahead_unless_play_has_gone_on(sessions, path, monkeypatch, plays_on):
    session = do(sessions.create(), *DELETED)
    session.prepare_save_as()
    eventually(worker.is_idle)
    if plays_on:
        session.do(ink())
    else:
        monkeypatch.delattr(Log, "with_events")
    expected = seen(session.table)
    session.save_as(path)
    assert (seen(read_table(path)), holds_secret(path.parent)) == (expected, False)


def test_a_read_only_file_is_left_alone_and_its_copy_is_scrubbed(sessions, path, tmp_path):
    write_session([*year_opening(), *DELETED], path)
    before = beside(path)
    with read_only(path.parent):
        sessions.open(path).close()
        copy = sessions.open(path).save_as(tmp_path / "copy")
    assert (beside(path), b"SECRET" in copy.read_bytes()) == (before, False)


def test_a_rescue_and_a_sequel_are_born_without_them(sessions, path, tmp_path):
    write_session([*played("ages"), *DELETED, *engine.decide(engine.fold(played("ages")), FinishEarly())], path)
    sessions.create(tmp_path / "sequel.indelible", year_opening(after=read_table(path)))
    assert [b"SECRET" in file.read_bytes() for file in (rescue(path).path, tmp_path / "sequel.indelible")] == [
        False
    ] * 2


@pytest.mark.parametrize("fault", FAULTS)
def test_a_spare_is_scrubbed_and_still_lands_in_its_file(sessions, path, home, fault):
    session = do(sessions.create(path), rules.FinishDetail(), rules.FinishDetail(), rules.FinishDetail())
    assert do(session, rules.NameResource("SECRET")).flush()
    with fault(path.parent):
        do(session, ink(points=2000), ClearInk(), rules.RenameResource("SECRET", "Salt"), TakeBack(), TakeBack())
        play_on(session).close()
    assert spare_of(path).exists()
    assert not holds_secret(home)
    assert seen(read_table(path)) == seen(session.table)
    again = sessions.open(path)
    assert ("recovered" in again.notice, again.flush()) == (True, True)
    again.close()
    assert (seen(read_table(path)), spare_of(path).exists()) == (seen(session.table), False)
    assert not holds_secret(path.parent, home)


def test_a_scrubbed_spare_is_played_on_while_its_disk_is_still_full(sessions, path):
    session = do(sessions.create(path), DELETED[0])
    session.flush()
    with vanished(path.parent):
        do(session, DELETED[1]).close()
    with full(path.parent):
        again = do(sessions.open(path), ink())
        assert (again.flush(), again.safe) == (False, True)
    assert again.flush()
    assert seen(read_table(path)) == seen(again.table)


@pytest.mark.parametrize("behind", [0, 1])
@pytest.mark.parametrize("plays_on", [False, True])
def test_a_sync_tool_may_put_back_a_state_from_before_the_scrubbing(sessions, path, behind, plays_on):
    session, states = sessions.create(path), []
    for command in DELETED:
        do(session, command).flush()
        states.insert(0, path.read_bytes())
    session.close()
    again = sessions.open(path)
    path.write_bytes(states[behind])
    assert do(again, *[ink()] * plays_on).flush()
    again.close()
    assert (seen(read_table(path)), holds_secret(path.parent)) == (seen(again.table), False)


def test_a_sync_tool_may_bring_the_file_as_another_computer_scrubbed_it(sessions, path, tmp_path):
    session = do(sessions.create(path), *DELETED)
    session.flush()
    sessions.open(other := Path(shutil.copy(path, tmp_path / "other.indelible"))).close()
    theirs = other.read_bytes()
    other.replace(path)
    # Writing it back at once would have two idle computers take turns for ever.
    assert (session.flush(), path.read_bytes()) == (True, theirs)
    assert do(session, ink()).flush()
    assert seen(read_table(path)) == seen(session.table)


def test_other_words_at_the_same_moment_are_another_game():
    logs = [Log("0" * 32).with_events(TimedEvent(e, 0) for e in (*year_opening(), Retitle(t))) for t in "AB"]
    assert not leads_to(*logs)


def test_a_second_window_follows_across_the_scrubbing_and_changes_nothing_itself(sessions, path):
    first = do(sessions.create(path), Retitle("SECRET"), Retitle("Mended"))
    first.flush()
    second, before = sessions.open(path), beside(path)
    sessions.open(path).close()
    assert beside(path) == before
    first.close()
    assert not second.refresh()
    do(sessions.open(path), Retitle("Later")).flush()
    assert (second.refresh(), second.table.title) == (True, "Later")


@pytest.mark.parametrize("closed_again", [False, True])
def test_a_game_that_is_reopened_before_the_worker_gets_to_it_loses_nothing(sessions, path, monkeypatch, closed_again):
    jobs = []
    monkeypatch.setattr(worker, "finish_later", jobs.append)
    do(sessions.create(path), *DELETED).close(background=True)
    again = sessions.open(path)
    if closed_again:
        do(again, ink()).close()
    before = beside(path)
    jobs[0]()
    assert beside(path) == before
    again.close()
    assert (seen(read_table(path)), holds_secret(path.parent)) == (seen(again.table), False)


def test_quitting_waits_for_the_scrubbing(sessions, path):
    do(sessions.create(path), *DELETED).close(background=True)
    worker.cancel_all()
    assert not holds_secret(path.parent)


def no_room(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("module", "name", "broken"),
    [
        (scrubbing, "reachable_texts", lambda table: set()),
        (rewriting, "rows_of", lambda events: list(rows_of(events))[:-1]),
        (database, "fill", no_room),
        (rewriting, "rename", lambda *_, **__: no_room()),
    ],
    ids=["another game", "a short copy", "a full disk", "no rename"],
)
def test_a_scrubbing_that_goes_wrong_leaves_the_file_as_it_was(sessions, path, monkeypatch, module, name, broken):
    session = do(sessions.create(path), *DELETED)
    session.flush()
    before = beside(path)
    monkeypatch.setattr(module, name, broken)
    session.close()
    assert beside(path) == before


def test_tables_that_differ_only_far_down_their_steps_are_not_the_same_game():
    start = Played(played("year")).table
    steps = [StepTaken("a step")] * 3000
    one, same, other = (engine.fold([StepTaken(first), *steps], start) for first in ("one", "one", "other"))
    assert (same_game(one, same), same_game(one, other)) == (True, False)


def test_a_kill_at_any_moment_of_the_scrubbing_loses_nothing(sessions, home, tmp_path):
    tally, events = Counter(), [*played("year"), *DELETED]
    for seed in range(KILLS // 2):
        (folder := tmp_path / str(seed)).mkdir()
        write_session(events, path := folder / "game.indelible")
        original, _ = load(path)
        ours, theirs = processes().Pipe(duplex=False)
        closer = processes().Process(target=close_until_killed, args=(str(home), str(path), theirs))
        closer.start()
        with ours, theirs:
            try:
                time.sleep(Random(seed).uniform(0, 1.2) * ours.recv())
            finally:
                closer.kill()
                closer.join()
        tally.update(["as it was" if holds_secret(folder) else "scrubbed"], with_a_draft=len(beside(path)) - 1)
        assert load(path)[0].timed_events in (original.timed_events, scrubbed(original).timed_events)
        sessions.open(path).close()
        assert (list(beside(path)), holds_secret(folder)) == ([path.name], False)
        assert seen(read_table(path)) == seen(original.table)
    print(dict(tally))
