import numpy as np
import pytest
import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from indelible.render.dice import paint_die

pytestmark = pytest.mark.usefixtures("qapp")


def blots(value):
    """The separate dark shapes on a die's face."""
    image = QImage(100, 100, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        paint_die(painter, QRectF(0, 0, 100, 100), value)
    green = np.array(image.constBits()).reshape(100, 100, 4)[12:88, 12:88, 1]
    y, x = np.nonzero(green < 128)
    return shapely.get_parts(shapely.union_all(shapely.box(x, y, x + 1.5, y + 1.5)))


@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_has_as_many_pips_as_its_value(value):
    assert len(blots(value)) == value


@pytest.mark.parametrize("value", [0, 7, 8, 12])
def test_zero_and_values_above_six_are_numerals(value):
    figures = blots(value)
    assert len(figures) == len(str(value))
    assert all(figure.bounds[3] - figure.bounds[1] > 35 for figure in figures)
