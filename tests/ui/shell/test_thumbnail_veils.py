from indelible.games.core.commands import NameMark
from indelible.games.core.ink import VeilMark
from indelible.session.session import Session
from indelible.ui.shell.thumbnails import thumbnail
from tests.games.tables import year_opening
from tests.session.games import ink


def test_a_thumbnail_does_not_outlive_a_veil_that_only_reached_the_spare(qapp, tmp_path):
    (drive := tmp_path / "drive").mkdir()
    session = Session.create(year_opening(), drive / "game.indelible")
    session.do(ink(1_500_900, points=400))
    session.do(NameMark("Secret"))
    assert session.flush()
    before = thumbnail(session.path).picture
    away = drive.rename(tmp_path / "away")
    session.do(VeilMark(1))
    session.close()
    away.rename(drive)
    after = thumbnail(session.path).picture
    assert bytes(after.constBits()) != bytes(before.constBits())
