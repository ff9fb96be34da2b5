import tomllib
from collections import Counter
from typing import get_args

import numpy as np
import pytest

from indelible.bundled import resource
from indelible.drawing import stamps
from indelible.drawing.stamps import GROUPS, Stamp, all_stamps, find_stamp, stamped, usual_size
from indelible.refusal import Refusal
from indelible.world.stroke import Ink


def drawn(drawing):
    return Stamp("test", "Test", "signs", (), "rust", drawing).lines


def test_every_group_is_well_stocked():
    counts = Counter(stamp.group for stamp in all_stamps())
    assert list(counts) == list(GROUPS)
    assert min(counts.values()) >= 12


def test_no_two_stamps_share_an_id_a_name_or_a_drawing():
    for field in "id", "name", "drawing":
        assert len({getattr(stamp, field) for stamp in all_stamps()}) == len(all_stamps())


def test_every_stamp_fills_its_box_and_closes_its_fills():
    for stamp in all_stamps():
        points = np.concatenate([line.points for line in stamp.lines])
        assert points.dtype == np.float32
        assert 0.8 < np.abs(points).max() < 1, stamp.id
        assert stamp.accent in get_args(Ink), stamp.id
        for line in stamp.lines:
            assert len(line.points) >= 2, stamp.id
            assert line.fill == "none" or np.allclose(line.points[0], line.points[-1]), stamp.id


def test_every_stamp_is_found_by_its_id():
    for stamp in all_stamps():
        assert find_stamp(stamp.id) is stamp


@pytest.mark.parametrize(
    ("path", "middle"),
    [("M-80,0 L0,-40 80,0", (0, -0.4)), ("M-80,0 Q0,-100 80,0", (0, -0.5)), ("M-80,0 C-80,80 80,80 80,0", (0, 0.6))],
)
def test_a_path_is_followed_to_within_a_wobble(path, middle):
    (line,) = drawn(f"line {path}")
    assert line.points[[0, -1]] == pytest.approx(np.array([(-0.8, 0), (0.8, 0)]), abs=0.02)
    assert np.hypot(*(line.points - middle).T).min() < 0.05


def test_hatching_stays_inside_its_outline_and_out_of_a_notch():
    lines = drawn("hatch M-80,-80 L-30,-80 -30,40 30,40 30,-80 80,-80 80,80 -80,80 Z")
    x, y = np.concatenate([np.linspace(*line.points, 9) for line in lines]).T
    assert len(lines) > 20
    assert max(np.abs(x).max(), np.abs(y).max()) < 0.82
    assert not ((np.abs(x) < 0.27) & (y < 0.37)).any()


@pytest.mark.parametrize("group", GROUPS)
def test_stamps_are_read_as_a_toml_parser_reads_them(group):
    entries = tomllib.loads(resource("stamps", f"{group}.toml").read_text(encoding="utf-8"))
    read = {s.id: (s.name, s.keywords, s.accent, s.drawing) for s in all_stamps() if s.group == group}
    assert read == {
        id: (entry["name"], tuple(entry["keywords"].split()), entry["accent"], entry["drawing"])
        for id, entry in entries.items()
    }


def test_finding_one_stamp_parses_no_other(monkeypatch):
    last, parsed, parse = all_stamps()[-1], [], stamps._stamp
    monkeypatch.setattr(stamps, "_stamp", lambda group, id: parsed.append(id) or parse(group, id))
    assert find_stamp.__wrapped__(last.id) == last
    assert parsed == [last.id]


def test_a_stamp_is_placed_by_its_centre_width_and_turn():
    stroke = stamped("hut", 100, 200, size=80, ink="rust", turn=90)
    assert (stroke.pen, stroke.stamp, stroke.ink) == ("stamp", "hut", "rust")
    assert stroke.points[:, :2] == pytest.approx(np.array([(100, 200), (100, 240)]))


def test_an_unknown_stamp_is_refused():
    assert find_stamp("../hut") is None
    with pytest.raises(Refusal, match="no stamp called “gazebo”"):
        stamped("gazebo", 0, 0)


@pytest.mark.parametrize(
    ("kind", "ids"),
    [
        ("world", "rat wolf town volcano"),
        ("world", "padlock man lorry castle town mountain"),
        ("village", "padlock man lorry cottage castle town"),
        ("city", "padlock man lorry house cathedral"),
        ("village", "bee goat cottage dragon"),
        ("stars", "probe starship world red-star"),
    ],
)
def test_stamps_are_sized_against_each_other(kind, ids):
    sizes = [usual_size(id, kind) for id in ids.split()]
    assert sizes == sorted(set(sizes))
