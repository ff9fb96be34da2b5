import os

import pytest

from indelible.session.recent import forget, recent, remember


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / f"{name}.indelible" for name in ("one", "שתיים", "three")]
    for path in paths:
        path.touch()
        os.utime(path, (0, 0))
        remember(path)
    return paths


def test_newest_first_and_each_once(files, monkeypatch):
    one, two, three = files
    monkeypatch.chdir(one.parent)
    remember(one.relative_to(one.parent))
    assert recent() == [one, three, two]


def test_a_missing_file_is_left_out_until_it_is_back(files):
    away = files[1].rename(files[1].with_name("away"))
    remember(files[2])
    assert recent() == [files[2], files[0]]
    away.rename(files[1])
    assert recent() == files[::-1]


def test_forgetting_drops_a_file_but_never_hides_a_game_in_the_data_folder(files, sessions):
    game = sessions.create().path
    for path in (game, *files[1:]):
        forget(path)
    assert set(recent()) == {game, files[0]}


@pytest.mark.parametrize(
    "junk", [b"", b"\xff\x00", b"{}", b"7", b"[[1, 2]]", b'[["a"]]', b'[["a\\u0000", 1]]', b"[" * 9999], ids=range(8)
)
def test_a_corrupt_list_is_started_afresh(files, home, junk):
    (home / "recent.json").write_bytes(junk)
    assert recent() == []
    remember(files[0])
    assert recent() == [files[0]]


def test_a_data_folder_that_cannot_be_written_stops_nothing(files, monkeypatch):
    monkeypatch.setenv("INDELIBLE_HOME", str(files[0] / "home"))
    remember(files[1])
    assert recent() == []
