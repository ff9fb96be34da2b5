import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from indelible.games.three_ages.arcs import PRESETS, AgePlan, Arc
from indelible.games.three_ages.saved_arcs import all_arcs, forget_arc, save_arc
from indelible.refusal import Refusal

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "arc-version-1.json"
AGES = (AgePlan((9, 0, 0), "bright", 3), AgePlan(None, None, 0), AgePlan((1, 2, 6), "bleak", 9))
OURS = Arc("Dusk ☾", "Down we go.", AGES, players=3, opens_with_seeds=False)


def own():
    assert all_arcs()[: len(PRESETS)] == PRESETS
    return all_arcs()[len(PRESETS) :]


def test_an_arc_is_kept_replaced_by_name_and_forgotten():
    save_arc(OURS)
    assert own() == (OURS,)
    save_arc(changed := replace(OURS, name="DUSK ☾", about=""))
    assert own() == (changed,)
    forget_arc(OURS)
    assert own() == ()


def test_a_version_1_file_still_opens(home):
    (home / "arcs").mkdir()
    shutil.copy(VERSION_1, home / "arcs")
    assert own() == (OURS,)


def test_a_name_is_never_a_path(home):
    save_arc(replace(OURS, name="../../out/side"))
    assert [path.parent for path in home.rglob("*") if path.is_file()] == [home / "arcs"]


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"name": " \n"}, "a name"),
        ({"name": "fully  RANDOM"}, "preset"),
        ({"name": "x" * 121}, "too long"),
        ({"name": "\ud800"}, "cannot be kept"),
        ({"players": 9}, "cannot be kept"),
    ],
)
def test_an_arc_that_could_not_be_found_again_is_refused(changes, saying):
    with pytest.raises(Refusal, match=saying):
        save_arc(replace(OURS, **changes))
    assert own() == ()


def test_a_file_that_cannot_be_read_is_passed_over_and_left_alone(home):
    save_arc(OURS)
    newer = VERSION_1.read_bytes().replace(b'"version":1', b'"version":2')
    strays = {"empty": b"", "cut": newer[:40], "deep": b'{"x":' + b"[" * 90_000, "newer": newer}
    for name, contents in strays.items():
        (home / "arcs" / f"{name}.json").write_bytes(contents)
    (home / "arcs" / "folder.json").mkdir()
    assert own() == (OURS,)
    assert {name: (home / "arcs" / f"{name}.json").read_bytes() for name in strays} == strays
