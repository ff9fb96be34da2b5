"""The drafts of a killed process go. Nothing else does."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from indelible import files
from indelible.export.dispatch import export_file
from indelible.export.options import Options
from indelible.session.session import Session
from indelible.session.storage.locations import games_folder, spare_of
from indelible.session.storage.writing import write_session
from indelible.sweeping import UNCLAIMED_SECONDS, sweep_at_start, sweep_folder
from tests.games.tables import Played, year_opening

RELEASED = ".indelible-0123456789ab.part"
UNCLAIMED = "indelible-0123456789ab.part"
WRITER = """
import sys, tempfile
from pathlib import Path
from indelible import files
from indelible.export.encoding.folder import Folder
folder = Path(sys.argv[1])
tempfile.tempdir = sys.argv[1]
with files.written_whole(folder / "map.txt") as draft, Folder(folder / "wiki", ["a"]) as wiki, files.scratch_folder():
    draft.write_text("words")
    wiki.add("a", b"words")
    print("writing", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@contextmanager
def writing(folder):
    """Another process, with three drafts under way. It finishes them when its input is closed."""
    command = [sys.executable, "-c", WRITER, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        assert len(drafts(folder)) == 3
        yield process


def drafts(folder):
    return list(folder.rglob("*.part"))


def aged(*paths):
    long_ago = time.time() - 2 * UNCLAIMED_SECONDS
    for path in paths:
        for each in path, *path.rglob("*"):
            os.utime(each, (long_ago, long_ago))


def export_into(folder):
    export_file(Played(year_opening()).table, None, str(folder / "record.json"), Options())


def open_in(folder):
    write_session(year_opening(), path := folder / "game.indelible")
    Session.open(path).close()


NEXT_RUNS = {
    "an export there": export_into,
    "an export elsewhere": lambda folder: export_into(folder.parent),
    "a game opened there": open_in,
    "a start": lambda folder: sweep_at_start(),
}


@pytest.mark.parametrize("run", NEXT_RUNS)
def test_the_next_run_sweeps_what_a_kill_left(folder, run):
    with writing(folder) as process:
        process.kill()
    NEXT_RUNS[run](folder)
    assert drafts(folder) == drafts(files.claims_folder()) == []


def test_what_a_live_process_is_writing_stays_however_old(folder):
    with writing(folder) as process:
        aged(*drafts(folder))
        for run in NEXT_RUNS.values():
            run(folder)
        assert len(drafts(folder)) == 3
    assert (process.returncode, (folder / "wiki" / "a").read_text(), drafts(folder)) == (0, "words", [])


def test_what_this_process_is_writing_stays_claimed(folder):
    with files.written_whole(folder / "map.txt") as draft:
        aged(draft)
        sweep_at_start()
        subprocess.run([sys.executable, "-c", "from indelible.sweeping import *; sweep_at_start()"], check=True)
        assert draft.exists()


@pytest.mark.parametrize("name", [RELEASED, UNCLAIMED])
def test_a_draft_without_a_claim_goes_once_nothing_in_it_has_been_written_for_long(folder, name):
    (note := folder / name / "new" / "Index.md").parent.mkdir(parents=True)
    aged(folder / name)
    note.write_text("being written")
    sweep_folder(folder)
    assert note.exists()
    aged(folder / name)
    sweep_folder(folder)
    assert drafts(folder) == []


def test_the_released_versions_drafts_go_from_a_wiki_and_beside_it_and_from_the_data_folder(folder, home, qapp):
    for place in folder, folder / "wiki", home, games_folder(), spare_of(folder / "game").parent:
        place.mkdir(parents=True, exist_ok=True)
        (place / RELEASED).write_text("veiled since")
        aged(place / RELEASED)
    export_file(Played(year_opening()).table, None, f"{folder}/wiki/", Options(width=64))
    sweep_at_start()
    assert drafts(folder) + drafts(home) == []


def test_other_files_stay(folder):
    names = {"film.part", "indelible-notes.part", f"{UNCLAIMED}.txt", f"my {UNCLAIMED}", "indelible-0123456789abc.part"}
    for name in names:
        (folder / name).write_text("ours")
    aged(folder)
    sweep_folder(folder)
    assert {file.name for file in folder.iterdir()} == names


def test_a_link_with_a_drafts_name_is_not_ours(folder, tmp_path):
    (diary := tmp_path / "diary").write_text("ours")
    (folder / RELEASED).symlink_to(diary)
    os.utime(folder / RELEASED, (0, 0), follow_symlinks=False)
    sweep_folder(folder)
    assert (folder / RELEASED).read_text() == "ours"


@pytest.mark.parametrize("content", [b"", b"not a claim" * 100])
def test_a_broken_claim_is_dropped(content):
    files.claims_folder().mkdir()
    (files.claims_folder() / UNCLAIMED).write_bytes(content)
    sweep_at_start()
    assert drafts(files.claims_folder()) == []
