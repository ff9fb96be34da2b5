"""There is only one format so far, so these pretend that a second has come."""

import pytest

from indelible.session.session import Damaged
from indelible.session.storage import database, migration
from indelible.session.storage.source import header_of
from indelible.session.storage.writing import write_session
from tests.session.games import beside, events_in, ink, played


@pytest.fixture
def old(path, monkeypatch):
    write_session(played("ages"), path)
    monkeypatch.setattr(database, "VERSION", 2)
    monkeypatch.setitem(migration.STEPS, 1, lambda connection: connection.execute("DROP TRIGGER never_erase"))
    return path


def test_reading_an_older_file_leaves_it_as_it_is(old):
    before = beside(old)
    assert events_in(old) == list(played("ages"))
    assert beside(old) == before


def test_opening_an_older_file_replaces_it_with_a_migrated_one(old, sessions):
    session = sessions.open(old)
    session.do(ink())
    assert session.flush()
    assert header_of(old).version == 2
    assert list(beside(old)) == [old.name]
    assert events_in(old) == [*played("ages"), ink()]


@pytest.mark.parametrize("slip", ["DELETE FROM events WHERE number = 5", "not even SQL"])
def test_a_migration_that_goes_wrong_leaves_the_original(old, sessions, monkeypatch, slip):
    monkeypatch.setitem(migration.STEPS, 1, lambda copy: copy.executescript(f"DROP TRIGGER never_erase; {slip}"))
    before = beside(old)
    with pytest.raises(Damaged):
        sessions.open(old)
    assert beside(old) == before
