"""Paints one name with its halo: as a small picture for devices made of pixels, and as outlines for the others."""

from collections.abc import Iterator
from math import ceil, degrees, floor
from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QGlyphRun,
    QImage,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QRawFont,
    QTextLayout,
    QTransform,
)

from indelible.drawing.labels.label import Label, curve
from indelible.render.names_type import EM, shaped

# How far the halo reaches, in ems, and the fuller one of a name that lies over ink.
HALO, FULL_HALO = 0.16, 0.26
# The height of the band behind a line, in ems.
BAND = 0.7
# Pixels to a unit of type, in the picture of an emoji.
EMOJI_SCALE = 2
_SMOOTH = Qt.TransformationMode.SmoothTransformation


class Sprite(NamedTuple):
    image: QImage
    # From the name's middle to the image's top left corner, in its pixels.
    corner: QPointF


def sprite(label: Label, pixels_per_em: float, ink: QColor, halo: QColor) -> Sprite:
    """Draws a name and its halo into a picture."""
    scale, at = pixels_per_em / label.size, label.pose.at
    box = label.box.grown(1.5 * _reach(label) * label.size)
    left, top = floor((box.left - at.real) * scale), floor((box.top - at.imag) * scale)
    width, height = ceil(box.width * scale) + 1, ceil(box.height * scale) + 1
    letters = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    letters.fill(0)
    painter = QPainter(letters)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(-left, -top)
    painter.scale(scale, scale)
    painter.translate(-at.real, -at.imag)
    paint_letters(painter, label, ink)
    transform = painter.transform()
    painter.end()

    shape = letters.copy()
    if label.backed:
        with QPainter(shape) as painter:
            painter.setTransform(transform)
            _paint_band(painter, label, ink)
    image = _glow(shape, pixels_per_em * _reach(label), 8 if label.sheltered else 1.2, halo)
    painter = QPainter(image)
    painter.drawImage(0, 0, letters)
    painter.end()
    return Sprite(image, QPointF(left, top))


def _paint_band(painter: QPainter, label: Label, colour: QColor) -> None:
    """Paints a band along each line of a name, so that roofs and trees do not show between its letters."""
    band, measured = QPainterPath(), label.setting
    for line in measured.lines:
        half = max(line.width / 2 - 0.2, 0.01) * label.size
        middles, ahead = curve(*label.pose, np.linspace(-half, half, 9))
        along = middles + ahead * 1j * (line.baseline - 0.28 - measured.height / 2) * label.size
        band.addPolygon(QPolygonF([QPointF(at.real, at.imag) for at in along]))
    painter.strokePath(band, QPen(colour, BAND * label.size, c=Qt.PenCapStyle.RoundCap))


def _reach(label: Label) -> float:
    """How far a name's halo reaches, in ems."""
    return FULL_HALO if label.sheltered else HALO


def _glow(letters: QImage, reach: float, strength: float, halo: QColor) -> QImage:
    """Makes a halo by blurring the letters, and strengthening that until it hides what lies close behind them."""
    shrink = max(1.0, reach / 2)
    ignore = Qt.AspectRatioMode.IgnoreAspectRatio
    small = letters.scaled(ceil(letters.width() / shrink), ceil(letters.height() / shrink), ignore, _SMOOTH)
    pixels = np.frombuffer(small.bits(), dtype=np.uint32).reshape(small.height(), small.width())
    cover = (pixels >> 24).astype(np.float32)
    cover[1:-1] += 0.6 * (cover[:-2] + cover[2:])
    cover[:, 1:-1] += 0.6 * (cover[:, :-2] + cover[:, 2:])
    # The power keeps the far edge soft however strong the middle is.
    alpha = (240 * np.tanh(strength * (cover / 255) ** 1.5)).astype(np.uint32)
    pixels[:] = alpha << 24 | (halo.rgb() & 0xFFFFFF)
    small.reinterpretAsFormat(QImage.Format.Format_ARGB32)
    small.convertTo(QImage.Format.Format_ARGB32_Premultiplied)
    return small.scaled(letters.size(), ignore, _SMOOTH)


def paint_halo(painter: QPainter, label: Label, halo: QColor) -> None:
    """Paints a halo for PDF and SVG, which cannot blur: a rough copy of the letters, thickly outlined twice."""
    rough = QPainterPath()
    for face, glyph, transform in _glyphs(label):
        for ring in _rough_outline(face, glyph):
            rough.addPolygon(transform.map(ring))
    for reach, alpha in ((1, 0.45), (0.65, 0.85)) if label.sheltered else ((0.8, 0.25), (0.4, 0.5)):
        colour = QColor(halo)
        colour.setAlphaF(alpha)
        if label.backed:
            _paint_band(painter, label, colour)
        width = 2 * reach * _reach(label) * label.size
        painter.strokePath(rough, QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))


def paint_letters(painter: QPainter, label: Label, ink: QColor, *, as_text: bool = False) -> None:
    """Paints a name's letters. `as_text` keeps an SVG small, but leaves the typeface to whatever opens it."""
    if label.setting.supple and (label.pose.turn or label.pose.bend):
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for face, glyph, transform in _glyphs(label):
            path.addPath(transform.map(face.pathForGlyph(glyph)))
        painter.fillPath(path, ink)
        return
    painter.save()
    painter.setPen(ink)
    painter.translate(label.pose.at.real, label.pose.at.imag)
    painter.rotate(degrees(label.pose.turn))
    painter.scale(label.size / EM, label.size / EM)
    for layout, start in _lines(label):
        if as_text:
            layout.draw(painter, start)
        else:
            for run in layout.glyphRuns():
                paint_run(painter, start, run)
    painter.restore()


def paint_run(painter: QPainter, start: QPointF, run: QGlyphRun) -> None:
    """Paints a run of glyphs. On a PDF or an SVG, emoji are painted as a picture."""
    # Qt's PDF and SVG engines draw a glyph from its outline, and an emoji is a picture that has none.
    if painter.paintEngine().type() == QPaintEngine.Type.Raster or not _in_colour(run.rawFont()):
        painter.drawGlyphRun(start, run)
        return
    box = run.boundingRect().adjusted(-EM / 4, -EM / 4, EM / 4, EM / 4)
    image = QImage((box.size() * EMOJI_SCALE).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as on_image:
        on_image.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        on_image.setPen(painter.pen())
        on_image.scale(EMOJI_SCALE, EMOJI_SCALE)
        on_image.drawGlyphRun(-box.topLeft(), run)
    painter.drawImage(box.translated(start), image)


def _font_key(face: QRawFont) -> bytes:
    """A key for a font: its header, with its checksum. `familyName` crashes Qt 6.9 on a script with no font."""
    return bytes(face.fontTable("head").data())


_COLOURED: dict[bytes, bool] = {}


def _in_colour(face: QRawFont) -> bool:
    """Whether a font has one of the tables that hold coloured glyphs."""
    key = _font_key(face)
    if key not in _COLOURED:
        _COLOURED[key] = any(not face.fontTable(tag).isEmpty() for tag in ("CBLC", "COLR", "sbix"))
    return _COLOURED[key]


def _lines(label: Label) -> Iterator[tuple[QTextLayout, QPointF]]:
    """Each line's layout, and its start from the name's middle. Lines are centred, except in the key."""
    measured = label.setting
    widest = max(line.width for line in measured.lines)
    alignment = 0.5 if label.number is None else float(measured.right_to_left)
    for line in measured.lines:
        layout, shift = shaped(line, measured)
        yield (
            layout,
            shift + QPointF((widest - line.width) * alignment - widest / 2, line.baseline - measured.height / 2) * EM,
        )


def _glyphs(label: Label) -> Iterator[tuple[QRawFont, int, QTransform]]:
    """Each glyph's font and index, and the transform that puts it on the map."""
    scale = label.size / EM
    for layout, start in _lines(label):
        for run in layout.glyphRuns():
            face, glyphs = run.rawFont(), run.glyphIndexes()
            # Once Qt has been asked for an emoji's outline, it draws that emoji as a narrow blank everywhere.
            if _in_colour(face):
                continue
            origins = [start + position for position in run.positions()]
            halves = [advance.x() / 2 for advance in face.advancesForGlyphIndexes(glyphs)]
            middles = np.array([origin.x() + half for origin, half in zip(origins, halves, strict=True)])
            centres, directions = curve(*label.pose, middles * scale)
            for glyph, origin, half, centre, direction in zip(
                glyphs, origins, halves, centres, directions * scale, strict=True
            ):
                at = centre + direction * complex(-half, origin.y())
                yield (
                    face,
                    glyph,
                    QTransform(direction.real, direction.imag, -direction.imag, direction.real, at.real, at.imag),
                )


_ROUGH_OUTLINES: dict[tuple[bytes, str, int], list[QPolygonF]] = {}


def _rough_outline(face: QRawFont, glyph: int) -> list[QPolygonF]:
    """A glyph's outline, simplified and cached."""
    key = _font_key(face), face.styleName(), glyph
    if key not in _ROUGH_OUTLINES:
        rings = [[point.toTuple() for point in ring.toList()] for ring in face.pathForGlyph(glyph).toSubpathPolygons()]
        lines = [shapely.LineString(ring).simplify(EM / 40, preserve_topology=False) for ring in rings if len(ring) > 1]
        _ROUGH_OUTLINES[key] = [QPolygonF([QPointF(x, y) for x, y in line.coords]) for line in lines]
    return _ROUGH_OUTLINES[key]
