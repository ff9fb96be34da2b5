"""indelible.spec as it runs on a Mac, with stand-ins for PyInstaller and for the Mac's wheels."""

import importlib.metadata
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

# Imported now, so that they do not see the pretended platform.
import indelible.export.dispatch
import indelible.ui.shell.licences  # noqa: F401

PACKAGING = Path(__file__).parents[2] / "packaging"
TAGS = {"pyside6-essentials": "cp310-abi3-macosx_14_0_universal2", "pyyaml": "cp311-cp311-macosx_10_9_x86_64"}
PLUGINS = [f"PySide6/Qt/plugins/imageformats/libq{name}.dylib" for name in ("jpeg", "macheif", "pdf")]


@pytest.fixture
def recipe(monkeypatch, tmp_path):
    """The names that the recipe has once it has run."""

    def distribution(package):
        return SimpleNamespace(read_text=lambda name: f"Tag: {TAGS.get(package, 'py3-none-any')}\n")

    def analysis(*_, **__):
        return MagicMock(binaries=[(place, f"/wheels/{place}", "BINARY") for place in PLUGINS], datas=[])

    (tmp_path / "indelible").mkdir()
    given = {"SPECPATH": str(PACKAGING), "DISTPATH": str(tmp_path), "Analysis": analysis}
    given |= {name: MagicMock() for name in ("PYZ", "EXE", "COLLECT", "BUNDLE")}
    with monkeypatch.context() as patch:
        for module in "PyInstaller.depend.bindepend", "PyInstaller.utils.hooks":
            patch.setitem(sys.modules, module, MagicMock())
        patch.setattr(sys, "path", sys.path[:])
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(importlib.metadata, "distribution", distribution)
        patch.setattr("indelible.ui.shell.licences.files", lambda package: [])
        names = runpy.run_path(str(PACKAGING / "indelible.spec"), given)
    del sys.modules["contents"]
    return names


def test_the_app_asks_for_the_macos_that_its_wheels_need(recipe):
    assert recipe["BUNDLE"].call_args.kwargs["info_plist"]["LSMinimumSystemVersion"] == "14.0"


def test_the_heic_plugin_is_kept_and_an_unused_one_is_not(recipe):
    assert [place for place, _, _ in recipe["files"]] == PLUGINS[:2]
