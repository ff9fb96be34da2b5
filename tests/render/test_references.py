import pytest

from indelible.drawing.pens import coats
from indelible.render import fills
from tests.render.references import ALLOWED, SCENES, difference, picture

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("name", SCENES)
def test_the_map_looks_as_it_did(name):
    assert difference(name, picture(name)) <= ALLOWED


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("other", [{"shift": 0.1}, {"oversample": 2}], ids=["rounding", "coverage"])
def test_a_reference_bears_other_antialiasing(name, other):
    assert difference(name, picture(name, **other)) <= ALLOWED


@pytest.mark.parametrize("name", ["coast", "river", "ridge", "forest", "washes", "sample"])
def test_a_reference_catches_a_change_in_the_noise(monkeypatch, name):
    monkeypatch.setattr(coats, "_LOTS", coats._shuffled(16_380))
    monkeypatch.setattr(fills, "_cache", fills._FillCache())
    assert difference(f"version-1/{name}", picture(f"version-1/{name}")) > ALLOWED
