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

# In ems from the letters: how far the halo reaches, and the thin haze that quietens scenery beyond it.
HALO, HAZE = 0.13, 0.34
# The halo and the haze are worked out at no more than this many pixels to the em, and enlarged.
_HALO_PIXELS, _HAZE_PIXELS = 20, 7
# How firm the edge of an opaque haze is. A thinner one is much softer.
_HAZE_GAIN = 29
# In ems: the width of the line that carries a haze from letter to letter, and its height over the baseline.
_SPINE, _SPINE_HEIGHT = 0.55, 0.31
# Pixels to a unit of type, in the picture of an emoji.
EMOJI_SCALE = 2
_SMOOTH = Qt.TransformationMode.SmoothTransformation


class Halo(NamedTuple):
    # As opaque as it is at the edge of the letters.
    colour: QColor
    # The haze's opacity, as a share of that.
    haze: float
    # Whether the haze runs on between the letters, where scraps of dense scenery would read as more letters.
    unbroken: bool


class Sprite(NamedTuple):
    image: QImage
    # From the name's middle to the image's top left corner, in its pixels.
    corner: QPointF


def sprite(label: Label, pixels_per_em: float, ink: QColor, halo: Halo) -> Sprite:
    """Draws a name and its halo into a picture."""
    scale, at = pixels_per_em / label.size, label.pose.at
    box = label.box.grown((HAZE if halo.haze else HALO) * label.size)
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
    to_pixels = painter.transform()
    painter.end()

    image = _glow(letters, _HALO_PIXELS / pixels_per_em, 12, halo.colour)
    painter = QPainter(image)
    if halo.haze:
        hazed = letters.copy()
        if halo.unbroken:
            with QPainter(hazed) as on_copy:
                on_copy.setTransform(to_pixels)
                on_copy.strokePath(_spines(label), QPen(ink, _SPINE * label.size))
        painter.setOpacity(halo.haze)
        painter.drawImage(0, 0, _glow(hazed, _HAZE_PIXELS / pixels_per_em, _HAZE_GAIN * halo.haze**3, halo.colour))
        painter.setOpacity(1)
    painter.drawImage(0, 0, letters)
    painter.end()
    return Sprite(image, QPointF(left, top))


def _spines(label: Label) -> QPainterPath:
    """A line through the letters of each line of a name."""
    path, setting = QPainterPath(), label.setting
    for line in setting.lines:
        middle, ahead = curve(*label.pose, np.linspace(-0.5, 0.5, 9) * max(line.width - 0.7, 0) * label.size)
        spine = middle + 1j * ahead * (line.baseline - setting.height / 2 - _SPINE_HEIGHT) * label.size
        path.addPolygon(QPolygonF([QPointF(at.real, at.imag) for at in spine.tolist()]))
    return path


def _glow(letters: QImage, scale: float, gain: float, halo: QColor) -> QImage:
    """The letters spread by two pixels of a copy at `scale`. With more `gain`, the glow has a firmer edge."""
    ignore, share = Qt.AspectRatioMode.IgnoreAspectRatio, min(scale, 1)
    small = letters.scaled(ceil(letters.width() * share), ceil(letters.height() * share), ignore, _SMOOTH)
    pixels = np.frombuffer(small.bits(), dtype=np.uint32).reshape(small.height(), small.width())
    cover = (pixels >> 24).astype(np.float32)
    # Letters too small to be copied at that scale spread less, so that the glow keeps its share of the em.
    spread = 0.9 * (share / scale) ** 2
    for _ in range(2):
        cover[1:-1] += spread * (cover[:-2] + cover[2:])
        cover[:, 1:-1] += spread * (cover[:, :-2] + cover[:, 2:])
    # It levels off early, so a hairline is as well guarded as a stem.
    alpha = (halo.alpha() * np.tanh(cover * (gain / 255 / (1 + 2 * spread) ** 4))).astype(np.uint32)
    pixels[:] = alpha << 24 | (halo.rgb() & 0xFFFFFF)
    small.reinterpretAsFormat(QImage.Format.Format_ARGB32)
    small.convertTo(QImage.Format.Format_ARGB32_Premultiplied)
    return small.scaled(letters.size(), ignore, _SMOOTH)


def paint_halo(painter: QPainter, label: Label, halo: Halo) -> None:
    """Paints a halo for PDF and SVG, which cannot blur: a rough copy of the letters, thickly outlined twice."""
    rough = QPainterPath()
    for face, glyph, transform in _glyphs(label):
        for ring in _rough_outline(face, glyph):
            rough.addPolygon(transform.map(ring))
    haze_reach, haze_strength = (HAZE * halo.haze, halo.haze**1.2) if halo.haze else (HALO, 0.3)
    hazed = QPainterPath(rough)
    if halo.unbroken:
        hazed.addPath(_spines(label))
    for path, reach, strength in ((hazed, haze_reach, haze_strength), (rough, 0.6 * HALO, 0.9)):
        colour = QColor(halo.colour)
        colour.setAlphaF(strength * halo.colour.alphaF())
        width = 2 * reach * label.size
        painter.strokePath(path, QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))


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
