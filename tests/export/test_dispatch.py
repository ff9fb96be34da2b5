"""What holds for every format."""

import errno
import json
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import CancelledError
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from indelible import worker
from indelible.export.dispatch import export_file
from indelible.export.options import Options
from indelible.games.core.ink import CorrectMark, VeilMark
from indelible.games.core.players import VeilNote, WriteNote
from indelible.refusal import Refusal
from indelible.world.stroke import Box, Stroke, pack
from tests.export.worlds import HOSTILE, OUTS, contents, draw, export, hostile, run, valley, words_of
from tests.games.tables import Played, ages_opening, year_opening
from tests.windows import QUESTION_MARK

pytestmark = pytest.mark.usefixtures("qapp")
WORDY = [out for out in OUTS if out not in ("map.png", "map.gif")]
SMALL = {"width": 480}


def seen(table, folder, out):
    """All that an export holds. A PDF also holds the time, so that one is printed and read instead."""
    path = export(table, folder, out, **SMALL, title=True, legend=True)
    return (run("pdftoppm", "-r", 30, path), words_of(path)) if out == "map.pdf" else contents(folder)


def with_secret(secret, points):
    played = valley("three-ages")
    mark = draw(played, secret, Stroke(pack(points), width=30))
    key = played.table.note_key(1, "prompt")
    played.do(CorrectMark.of(mark, note=f"About {secret}"), WriteNote(key, f"Said of {secret}"))
    draw(played, "What came after", Stroke(pack([(2300, 1500)])), changes=mark.id)
    return played.table, played.do(VeilMark(mark.id), VeilNote(key)).table


@pytest.mark.parametrize("out", OUTS)
def test_nothing_in_an_export_depends_on_what_is_veiled(tmp_path, out):
    bare, veiled = with_secret("Gallows", [(2000, 1200), (2400, 1400)])
    _, other = with_secret("Plague pit", [(2000, 1400), (2200, 1200), (2400, 1400)])
    shown = seen(veiled, tmp_path / "one", out)
    assert shown == seen(other, tmp_path / "other", out)
    assert shown != seen(bare, tmp_path / "bare", out)


@pytest.mark.parametrize("out", [out for out in WORDY if out != "map.svg"])
@pytest.mark.parametrize("game", ["quiet-year", "three-ages"])
def test_only_the_cards_that_were_drawn_are_told(tmp_path, game, out):
    played = valley(game)
    now = played.table
    record = json.loads(export(played.play().table, tmp_path, "end.json").read_text("utf-8"))
    cards = [turn["card"] for turn in record["turns"]] + [each["card"] for each in record["undrawn"]]
    texts = [[card.get("prompt"), card.get("vibe"), *(o["text"] for o in card.get("options", ()))] for card in cards]
    words = words_of(export(now, tmp_path, out, **SMALL))
    told = [any(text[:32] in words for text in card if text) for card in texts]
    assert told[: now.turn] == [True] * now.turn
    openings = {text[:32] for card in texts[: now.turn] for text in card if text}
    assert not [
        text for card in texts[now.turn :] for text in card if text and text[:32] in words and text[:32] not in openings
    ]


@pytest.mark.parametrize("out", ["map.png", "map.svg", "map.gif"])
def test_a_picture_does_not_depend_on_the_cards_to_come(tmp_path, out):
    one, other = (Played(year_opening(seed=seed)).table for seed in (1, 2))
    assert one.play.deck != other.play.deck
    assert seen(one, tmp_path / "one", out) == seen(other, tmp_path / "other", out)


@pytest.mark.parametrize("out", WORDY)
def test_awkward_names_come_out_as_they_were_typed(tmp_path, out):
    words = words_of(export(hostile(), tmp_path / "here", out, **SMALL))
    assert [name for name in (*HOSTILE, "</title><b>R&D</b>") if name not in words] == []
    assert [path.name for path in tmp_path.iterdir()] == ["here"]


@pytest.mark.parametrize("out", OUTS)
def test_an_empty_map_can_be_exported_to_an_awkward_path(tmp_path, out):
    folder = tmp_path / f"מפה 🗺 #1{QUESTION_MARK}%20"
    path = export(Played(ages_opening()).table, folder, out.upper(), **SMALL, title=True, frame=True, legend=True)
    assert (path / "Index.md" if path.is_dir() else path).stat().st_size > 0
    assert not list(folder.rglob("*.part"))


@pytest.mark.parametrize("out", OUTS)
def test_progress_rises_and_cancelling_leaves_the_last_export_as_it_was(tmp_path, monkeypatch, out):
    export(Played(year_opening()).table, tmp_path, out, **SMALL)
    before = contents(tmp_path)
    reported = []

    def cancel_when_nearly_done(job, share):
        reported.append(share)
        if share >= 0.65:
            job.cancel()

    monkeypatch.setattr(worker.Job, "progress", property(fset=cancel_when_nearly_done), raising=False)
    writing = partial(export_file, valley().table, None, f"{tmp_path}/{out}", Options(**SMALL))
    with pytest.raises(CancelledError):
        worker.submit(writing, worker.Priority.LONG).future.result()
    assert reported == pytest.approx(sorted(reported), abs=0.01)
    assert contents(tmp_path) == before
    assert not list(tmp_path.rglob("*.part"))


@pytest.mark.parametrize("out", OUTS)
def test_a_full_disk_is_a_refusal_that_leaves_nothing(tmp_path, monkeypatch, out):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("indelible.files.sync", full)
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(Refusal, match="no space left"):
        export(Played(year_opening()).table, tmp_path, out, **SMALL)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("out", "options", "why"),
    [
        ("map.bmp", {}, r"\.png, \.svg"),
        ("map", {}, "/ for a wiki"),
        ("gone/map.png", {}, "no folder"),
        ("map.png", {"width": 16_385}, "16,384"),
        ("map.png", {"width": 0}, "from 16"),
        ("map.png", {"paper_size": "A9"}, "A4"),
        ("map.png", {"area": Box(5000, 0, 6000, 900)}, "None of the map"),
        ("map.png", {"area": Box(0, 0, 10, 2000)}, "80,000"),
        ("map.gif", {"width": 4000}, "3,840"),
        ("map.html", {"width": 9000}, "8,192"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(tmp_path, out, options, why):
    with pytest.raises(Refusal, match=why):
        export(valley().table, tmp_path, out, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("reach", [os.link, os.symlink, os.rename, lambda old, new: new.write_bytes(old.read_bytes())])
def test_no_session_is_overwritten_under_any_name(tmp_path, reach):
    source, out = tmp_path / "game.indelible", tmp_path / "map.png"
    with closing(sqlite3.connect(source)) as database:
        database.execute("create table events (n)")
    kept = source.read_bytes()
    reach(source, out)
    with pytest.raises(Refusal, match="session"):
        export_file(valley().table, source, str(out), Options())
    assert out.read_bytes() == kept


def test_a_folder_and_a_file_are_not_taken_for_each_other(tmp_path):
    (tmp_path / "map.png").mkdir()
    (tmp_path / "wiki").write_text("mine")
    for out, why in ("map.png", "is a folder"), ("wiki/", "is a file"):
        with pytest.raises(Refusal, match=why):
            export(valley().table, tmp_path, out)


@pytest.mark.parametrize(("out", "spared"), [("map.json", "PySide6"), ("map.png", "PIL jinja2 PySide6.QtWidgets")])
def test_a_format_loads_only_what_it_needs(tmp_path, out, spared):
    script = f"""
import sys
from indelible.export.dispatch import Options, export_file
from tests.games.tables import Played, year_opening
export_file(Played(year_opening()).table, None, sys.argv[1], Options(64))
print([name for name in {spared.split()} if name in sys.modules])
"""
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", script, tmp_path / out], cwd=root, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")
