import pytest

from indelible.ui.widgets.theme import apply_theme
from tests.ui.canvas.harness import Easel


@pytest.fixture
def easel(qtbot):
    apply_theme()
    easel = Easel()
    qtbot.addWidget(easel)
    with qtbot.waitActive(easel):
        easel.show()
        easel.activateWindow()
    easel.canvas.settle()
    return easel


@pytest.fixture
def canvas(easel):
    return easel.canvas
