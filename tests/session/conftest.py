import pytest

from indelible.session.session import Session
from tests.games.tables import year_opening


@pytest.fixture
def sessions():
    """Makes and opens sessions, and closes them all when the test ends."""

    class Sessions(list):
        def create(self, path=None, opening=None):
            self.append(Session.create(opening or year_opening(), path))
            return self[-1]

        def open(self, path):
            self.append(Session.open(path))
            return self[-1]

    made = Sessions()
    yield made
    for session in made:
        session.close()


@pytest.fixture
def path(tmp_path):
    """Where a game may go, alone in a folder that stands for a drive."""
    (tmp_path / "drive").mkdir()
    return tmp_path / "drive" / "game.indelible"
