"""Whoever reads a game while another window has it, or had it, sees every veil."""

import pytest

from indelible.games.commands import NameMark
from indelible.games.core.ink import VeilMark
from indelible.session.storage.reading import read_table, stamp_of
from tests.session.games import beside, ink


@pytest.fixture
def playing(sessions, path):
    session = sessions.create(path)
    session.do(ink())
    session.do(NameMark("SECRET"))
    assert session.flush()
    return session


def veil_while_the_drive_is_away(session, path):
    away = path.parent.rename(path.parent.with_name("away"))
    session.do(VeilMark(1))
    assert not session.flush()
    return away


def test_a_veil_that_only_reached_the_spare_is_seen_by_every_reader(playing, path):
    stamp = stamp_of(path)
    away = veil_while_the_drive_is_away(playing, path)
    playing.close()
    away.rename(path.parent)
    before = beside(path)
    assert read_table(path).world.marks[0].fog
    assert (beside(path), stamp_of(path) == stamp) == (before, False)


def test_a_read_only_window_notices_a_veil(playing, sessions, path):
    second = sessions.open(path)
    assert (bool(second.read_only), second.refresh(), playing.refresh()) == (True, False, False)
    playing.do(VeilMark(1))
    assert playing.flush()
    assert (second.refresh(), second.table.world.marks[0].name, second.refresh()) == (True, "", False)


def test_a_read_only_window_notices_a_veil_while_the_drive_is_away(playing, sessions, path):
    second = sessions.open(path)
    veil_while_the_drive_is_away(playing, path)
    assert (second.refresh(), second.table.world.marks[0].name) == (True, "")
