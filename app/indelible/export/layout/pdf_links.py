"""Bookmarks and links within a PDF. They are apart from `pdf_finish`, since pypdf is slow to import."""

from typing import NamedTuple

from indelible.world.stroke import Box


class Destination(NamedTuple):
    """Pages count from 0, and lengths from their top left corner."""

    page: int
    x: float
    y: float


class PdfLink(NamedTuple):
    page: int
    box: Box
    to: Destination


class Bookmark(NamedTuple):
    title: str
    to: Destination
    within: list["Bookmark"]
