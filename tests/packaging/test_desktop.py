import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from indelible.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Desktop entries are Linux's")
INSTALL = Path(__file__).parents[2] / "packaging" / "linux" / "install.sh"


@pytest.fixture
def share(tmp_path, monkeypatch):
    """A desktop of our own, with no session bus."""
    for name in [name for name in os.environ if name.startswith(("XDG_", "DBUS_", "DISPLAY", "WAYLAND_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return tmp_path / ".local" / "share"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "St Ives.indelible"
    assert main(["sample", str(path), "--game", "quiet-year", "--turns", "1"]) == 0
    return path


def output(*command):
    return subprocess.check_output(command, text=True, timeout=60)


def stand_in(folder):
    """A program that notes what it was asked to open."""
    folder.mkdir()
    program = folder / "indelible"
    program.write_text('#!/bin/sh\nprintf %s "$1" > "$HOME/opening" && mv "$HOME/opening" "$HOME/opened"\n')
    program.chmod(0o755)
    return program


@pytest.mark.parametrize("folder", ["plain", 'Ann\'s "best" $games \\ & `more`'])
def test_opening_a_game_from_the_desktop_starts_the_program(share, game, tmp_path, folder):
    output("sh", INSTALL, stand_in(tmp_path / folder))
    assert output("desktop-file-validate", share / "applications" / "indelible.desktop") == ""
    output("gio", "open", game)
    deadline = time.monotonic() + 30
    while not (tmp_path / "opened").exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert (tmp_path / "opened").read_text() == str(game)


def test_a_game_is_known_even_without_its_suffix(share, game, tmp_path):
    output("sh", INSTALL, stand_in(tmp_path / "bin"))
    renamed = shutil.copy(game, tmp_path / "attachment")
    assert "application/x-indelible" in output("gio", "info", "--attributes=standard::content-type", renamed)


def test_removing_leaves_no_trace_of_the_app(share, tmp_path):
    output("sh", INSTALL, stand_in(tmp_path / "bin"))
    assert len(list(share.rglob("indelible.*"))) == 4
    output("sh", INSTALL, "--remove")
    assert [file for file in share.rglob("*") if file.is_file() and b"indelible" in file.read_bytes().lower()] == []


def test_a_program_that_is_not_there_is_refused(share, tmp_path):
    done = subprocess.run(["sh", INSTALL, tmp_path / "nothing"], capture_output=True, text=True)
    assert (done.returncode, "There is no program" in done.stderr, share.exists()) == (1, True, False)
