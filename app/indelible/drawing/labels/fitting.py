"""Fits a line to the ground, so that its name follows what the map shows, and not where the hand went."""

from dataclasses import replace

import numpy as np
from shapely.geometry.base import BaseGeometry

from indelible.drawing.geometry.areas import inside
from indelible.drawing.labels.label import boxes_at, touching
from indelible.drawing.labels.subject import Subject
from indelible.drawing.labels.survey import spine_of
from indelible.world.stroke import Box

# In map units: half the width of a front's ink, and the least dry length that is worth naming.
_FRONT, _LEAST_DRY = 16.0, 60.0


def along_front(subject: Subject, line: tuple[complex, ...]) -> Subject:
    """A copy of `subject` whose name runs along a border that encloses nothing."""
    if subject.kind == "site" or (found := spine_of(np.array(line))) is None:
        return subject
    spine, stride = found
    boxes = boxes_at(spine, _FRONT, _FRONT)
    return replace(subject, kind="line", pen="border", ink_boxes=boxes, lines=boxes, spine=spine, stride=stride)


def ashore(subject: Subject, water: BaseGeometry, sheet: Box) -> Subject:
    """A line without the stretches that lie in water, unless that would leave next to nothing."""
    spine, wet = subject.spine, inside(water, subject.spine)
    dry = ~wet & touching(boxes_at(spine, 0, 0), sheet)
    ink_boxes = subject.ink_boxes
    # A road goes on over water, as a bridge or a ferry.
    if subject.pen in ("river", "canal"):
        ink_boxes = ink_boxes.compress(~inside(water, subject.points), axis=1)
    if not wet.any() or dry.sum() * subject.stride < _LEAST_DRY or not ink_boxes.size:
        return subject
    return replace(subject, spine=spine[dry], ink_boxes=ink_boxes)
