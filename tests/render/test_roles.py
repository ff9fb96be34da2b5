"""The style file and the code that paints the map name the same roles."""

import ast
import re
from collections import defaultdict
from pathlib import Path
from typing import get_args

import numpy as np
import pytest

import indelible
from indelible.drawing import style
from indelible.render import fills
from indelible.render.names import lay_out_names
from indelible.render.painter import MapPainter
from indelible.world.marks import Paper
from indelible.world.style_file import Role, style_file
from tests.render import gallery
from tests.render.drawn import painted

LOOK_UP = style.look_up


def picture(scene):
    """Paints a scene and its names with no colour taken from a cache."""

    def draw(painter):
        MapPainter(scene).paint(painter, scene.sheet)
        lay_out_names(scene, scale, every=True).paint(painter, scene.sheet)

    scale = 500 / scene.sheet.width
    LOOK_UP.cache_clear()
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(fills, "_cache", fills._FillCache())
            return painted(draw, scene.sheet, scale)
    finally:
        LOOK_UP.cache_clear()


@pytest.fixture(scope="module")
def users(qapp):
    """For each role, the scenes that show it or a role that is like it, with their pictures."""
    found, asked = defaultdict(list), set()

    def noting(role, *rest):
        paint = LOOK_UP(role, *rest)
        while role and paint.shows:
            asked.add(role)
            role = style_file("painted").roles[role].like
        return paint

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(style, "look_up", noting)
        for scene in gallery.scenes():
            asked.clear()
            before = picture(scene).astype(np.uint8)
            for role in asked:
                found[role].append((scene, before))
    return dict(found)


def test_every_role_is_used(users):
    assert set(style_file("painted").roles) - set(users) == set()


def test_the_same_style_paints_the_same_picture(users):
    for scene, before in {id(shown[0][0]): shown[0] for shown in users.values()}.values():
        assert (picture(scene) == before).all()


@pytest.mark.parametrize("role", style_file("painted").roles)
def test_changing_a_role_changes_the_picture(users, monkeypatch, role):
    layers = style.MapStyle().paint(role).layer_opacities
    monkeypatch.setitem(style_file("painted").roles, role, Role(colour="#ff00ff", layers=layers))
    assert any((picture(scene) != before).any() for scene, before in users[role])


def test_no_painting_code_holds_a_colour_or_tests_for_a_paper():
    app, found = Path(indelible.__file__).parent, []
    for path in [*(app / "drawing").rglob("*.py"), *(app / "render").rglob("*.py")]:
        source = path.read_text(encoding="utf-8")
        found += [(path.name, colour) for colour in re.findall(r"#[0-9a-fA-F]{6}\b", source)]
        for test in ast.walk(ast.parse(source)):
            if isinstance(test, ast.Compare | ast.MatchValue | ast.Dict):
                parts = test.keys if isinstance(test, ast.Dict) else ast.walk(test)
                words = {part.value for part in parts if isinstance(part, ast.Constant)}
                found += [(path.name, paper) for paper in get_args(Paper) if paper in words]
    assert found == []
