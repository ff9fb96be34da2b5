import sys

import pytest
from msgspec.structs import replace

from indelible.drawing.geometry import noise
from indelible.render import fills
from indelible.render.names import Lettering
from tests.render.references import (
    ALLOWED,
    LETTERED,
    NAME_LEVELS,
    SCENES,
    difference,
    lettering_of,
    picture,
    worst_difference,
)

pytestmark = pytest.mark.usefixtures("qapp")


def assert_matches(name, drawn):
    assert difference(name, drawn) <= ALLOWED
    if name in LETTERED:
        assert worst_difference(name, drawn) <= NAME_LEVELS


@pytest.mark.parametrize("name", SCENES)
def test_the_map_looks_as_it_did(name):
    assert_matches(name, picture(name))


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("other", [{"shift": 0.1}, {"oversample": 2}], ids=["rounding", "coverage"])
def test_a_reference_bears_other_antialiasing(name, other):
    assert_matches(name, picture(name, **other))


def forget_shapes():
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("indelible.drawing.") else ():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


@pytest.fixture
def other_noise(monkeypatch):
    """No shape that was made with one table of noise is used with the other."""
    monkeypatch.setattr(noise, "_TABLE", noise._random_table(16_380))
    monkeypatch.setattr(fills, "_cache", fills._FillCache())
    forget_shapes()
    yield
    forget_shapes()


@pytest.mark.usefixtures("other_noise")
@pytest.mark.parametrize("name", ["ground/coast", "ground/river", "pens/ridge", "pens/forest", "pens/washes"])
def test_a_reference_catches_a_change_in_the_noise(name):
    assert difference(name, picture(name)) > ALLOWED


@pytest.mark.parametrize("name", LETTERED)
@pytest.mark.parametrize("ems", [None, 1, 0.5j], ids=["missing", "moved across", "moved down"])
def test_a_reference_catches_any_one_name_that_is_missing_or_moved(name, ems):
    layout = lettering_of(LETTERED[name]())._plan
    assert layout.placed
    for mark, placed in list(layout.placed.items()):
        label = placed.label
        del layout.placed[mark]
        if ems:
            pose = label.pose._replace(at=label.pose.at + ems * label.size)
            layout.placed[mark] = placed._replace(label=replace(label, pose=pose))
        assert worst_difference(name, picture(name, lettering=Lettering(layout))) > NAME_LEVELS, label.text
        layout.placed[mark] = placed
