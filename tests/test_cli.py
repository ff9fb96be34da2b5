import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from PIL import Image

from indelible import __version__
from indelible.cli import main
from indelible.games.core.players import Retitle
from indelible.session.storage.writing import write_session
from tests.games.tables import Played, year_opening
from tests.windows import QUESTION_MARK


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    path = tmp_path_factory.mktemp("cli") / f"מפה 🗺 #1{QUESTION_MARK}%.indelible"
    game = Played(year_opening()).do(Retitle("Ærø 海")).play(until=lambda table: table.turn == 16)
    write_session(game.events, path)
    return path


@pytest.fixture
def run(capsys, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main([str(word) for word in words])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


def process(*words, stdout=subprocess.PIPE, flags=(), **variables):
    """The real program, with no display to be had."""
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, *flags, "-m", "indelible", *map(str, words)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=env | variables, check=False)


def refused(result, saying):
    return result.status == 1 and result.err.count("\n") == 1 and saying in result.err


def test_a_wiki_export_succeeds_and_names_each_note_that_it_kept(run, session, tmp_path):
    assert run("export", session, "wiki/", "--width", 64).err == ""
    (tmp_path / "wiki" / "Index.md").write_text("ours")
    again = run("export", session, "wiki/", "--width", 64)
    assert (again.status, again.err) == (0, "indelible: Index.md has been edited, so it was not replaced.\n")


def test_the_version_is_printed(run):
    assert vars(run("--version")) == {"status": 0, "out": f"indelible {__version__}\n", "err": ""}


@pytest.mark.parametrize(
    "call",
    [
        "--nonsense",
        "one two",
        "export only-one",
        "export a b.png --width wide",
        "export a b.png --width 100 --paper A4",
        "check",
        "deck",
        "deck shuffle a",
        "sample out",
        "sample out --game chess",
        "sample out --game quiet-year --seed x",
    ],
)
def test_a_wrong_call_is_status_2(run, call, tmp_path):
    result = run(*call.split())
    assert (result.status, result.out, "usage:" in result.err) == (2, "", True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("given", [True, False])
def test_the_window_is_given_the_file_and_gives_the_status(run, session, monkeypatch, given):
    opened = []
    monkeypatch.setitem(
        sys.modules, "indelible.ui.shell.app", SimpleNamespace(run=lambda path: opened.append(path) or 1)
    )
    assert run(*[session] * given).status == 1
    assert opened == [session if given else None]


def test_a_mistyped_command_opens_no_window(run):
    assert refused(run("exprot"), "no file or command called exprot")


def test_a_sample_can_be_checked_and_exported(run, tmp_path):
    assert run("sample", "s.indelible", "--game", "three-ages", "--players", 3, "--turns", 4).status == 0
    assert "4 turns" in run("check", "s.indelible").out
    assert run("export", "s.indelible", "s.JSON").status == 0
    record = json.loads((tmp_path / "s.JSON").read_bytes())
    assert (record["players"], len(record["turns"]), record["over"]) == (["North", "East", "South"], 4, False)


def test_a_sample_overwrites_nothing(run, tmp_path):
    (tmp_path / "mine").write_text("precious")
    assert refused(run("sample", "mine", "--game", "quiet-year"), "already exists")
    assert (tmp_path / "mine").read_text() == "precious"


@pytest.mark.parametrize(
    ("call", "saying"),
    [
        ("out --players 7", "1 to 6 players"),
        ("out --players 0", "1 to 6 players"),
        ("out --strokes 10000000", "200,000 strokes"),
        ("out --strokes -1", "200,000 strokes"),
        ("out --turns -1", "negative"),
        ("nowhere/out --turns 0", "Could not write"),
        ("folder/", "one file"),
    ],
)
def test_a_sample_past_a_limit_is_status_1_and_writes_nothing(run, tmp_path, call, saying):
    assert refused(run("sample", *call.split(), "--game", "three-ages"), saying)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("call", "saying"),
    [
        ("m.png --width 99999", "pixels wide"),
        ("m.png --width 0", "pixels wide"),
        ("m.png --paper B5", "paper sizes"),
        ("m.png --turn 17", "from 0 to 16"),
        ("m.png --layer Monsoon", "Spring, Summer"),
        ("m.png --area 3000 0 1000 500", "off the map"),
        ("m.png --area 0 0 500 -500", "at least"),
        ("m.docx", ".png"),
        ("nowhere/m.png", "no folder"),
    ],
)
def test_a_bad_export_is_status_1_and_writes_nothing(run, session, tmp_path, call, saying):
    before = session.read_bytes()
    assert refused(run("export", session, *call.split()), saying)
    assert (list(tmp_path.iterdir()), session.read_bytes()) == ([], before)


def test_an_export_never_replaces_its_session(run, session, tmp_path):
    (tmp_path / "game.json").write_bytes(session.read_bytes())
    assert refused(run("export", "game.json", "./game.json"), "the session itself")
    assert (tmp_path / "game.json").read_bytes() == session.read_bytes()


def test_each_flag_changes_the_picture(run, session, tmp_path):
    flags = ["", "--no-names", "--turn 3", "--layer spring", "--layer Summer", "--fade", "--area 0 0 2000 2000"]
    flags += ["--transparent", "--title", "--frame", "--legend"]
    pictures = set()
    for flag in flags:
        assert run("export", session, "m.png", "--width", 320, *flag.split()).status == 0
        pictures.add((tmp_path / "m.png").read_bytes())
    assert len(pictures) == len(flags)


def test_a_paper_size_is_known_in_any_letter_case(run, session, tmp_path):
    assert run("export", session, "m.pdf", "--paper", "letter").status == 0
    assert b"792" in (tmp_path / "m.pdf").read_bytes().partition(b"/MediaBox")[2][:60]


@pytest.mark.parametrize("command", [("check",), ("export", "m.png")])
@pytest.mark.parametrize("contents", [None, b"", b"not a session"])
def test_what_is_not_a_session_is_status_1(run, tmp_path, command, contents):
    if contents is not None:
        (tmp_path / "odd").write_bytes(contents)
    assert refused(run(command[0], "odd", *command[1:]), "odd")
    assert not (tmp_path / "m.png").exists()


def test_a_missing_card_is_only_a_warning(run, tmp_path):
    (tmp_path / "deck.csv").write_text("card,text\nAH,A stranger calls.\n2H,The well is dry.\n")
    result = run("deck", "check", "deck.csv", "--json")
    found = json.loads(result.out)
    assert (result.status, result.err, found["game"], len(found["cards"])) == (0, "", "quiet-year", 2)
    assert {problem["level"] for problem in found["problems"]} == {"warning"}
    assert "2 cards" in run("deck", "check", "deck.csv").out


def test_a_doubled_card_is_an_error_and_the_json_is_still_printed(run, tmp_path):
    (tmp_path / "deck.csv").write_text("card,text\nAH,A stranger calls.\nAH,The well is dry.\n2H,It rains.\n")
    result = run("deck", "check", "deck.csv", "--json")
    assert refused(result, "ace of hearts")
    assert "error" in {problem["level"] for problem in json.loads(result.out)["problems"]}


def test_a_message_is_one_line_whatever_the_file_is_called(run):
    result = run("check", "two\nlines\x1b[2J")
    assert refused(result, "two lines")
    assert "\x1b" not in result.err


def test_a_fault_is_logged_and_shows_no_traceback(run, session, home, monkeypatch):
    monkeypatch.setattr("indelible.session.storage.reading.check", lambda path: 1 / 0)
    assert refused(run("check", session), "last-fault.txt")
    assert "ZeroDivisionError" in (home / "log" / "last-fault.txt").read_text()


def test_a_png_needs_no_display(session, tmp_path):
    done = process("export", session, tmp_path / "m.PNG", "--width", 400, QT_QPA_PLATFORM="xcb")
    assert (done.returncode, done.stderr) == (0, b"")
    with Image.open(tmp_path / "m.PNG") as picture:
        assert picture.size == (400, 225)


def test_a_terminal_without_unicode_gets_escapes(session):
    done = process("check", session, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\xc6r\xf8 \u6d77" in done.stdout


@pytest.mark.parametrize("call", ["--help", "check"])
def test_a_broken_pipe_is_a_failed_write(session, call):
    reader, writer = os.pipe()
    os.close(reader)
    done = process(call, session, stdout=writer, PYTHONUNBUFFERED="")
    os.close(writer)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [b"indelible: Could not write to standard output: broken pipe."]


@pytest.mark.parametrize(("call", "unneeded"), [("--version", b"numpy"), ("check", b"PySide6")])
def test_a_command_loads_only_what_it_needs(session, call, unneeded):
    imported = process(call, session, flags=("-X", "importtime")).stderr
    assert b"indelible.cli" in imported
    assert unneeded not in imported
