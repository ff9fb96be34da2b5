"""Adds what Qt's PDF writer cannot: bookmarks, links within the document, and a choice of JPEG quality."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, Fit, FloatObject, NameObject, NumberObject, StreamObject

from indelible.export.layout.pdf_links import Bookmark, Destination, PdfLink

MOST_BYTES = 9_500_000
# Qt always writes at 94. These are tried in turn, each with a share of a picture's width, until the document fits.
_QUALITIES = ((84, 1.0), (72, 1.0), (66, 0.75))


def finished(pdf: bytes, width: float, bookmarks: Sequence[Bookmark], links: Sequence[PdfLink]) -> bytes:
    """`width` is a page's, in the units of the bookmarks and links."""
    writer = PdfWriter(clone_from=BytesIO(pdf))
    pages = list(writer.pages)
    scale, height = pages[0].mediabox.width / width, pages[0].mediabox.height

    def view_of(to: Destination) -> Fit:
        return Fit.xyz(max(to.x - 8, 0) * scale, height - max(to.y - 8, 0) * scale)

    def add(marks: Sequence[Bookmark], parent: Any) -> None:
        for title, to, within in marks:
            item = writer.add_outline_item(
                title=title, page_number=pages[to.page], parent=parent, fit=view_of(to), is_open=False
            )
            add(within, item)

    add(bookmarks, None)
    for page, box, to in links:
        corners = box.left * scale, height - box.bottom * scale, box.right * scale, height - box.top * scale
        view = view_of(to)
        # Not pypdf's Link, which names its page by number. The standard asks for a reference, and so do some readers.
        link = {
            "/Type": NameObject("/Annot"),
            "/Subtype": NameObject("/Link"),
            "/Rect": ArrayObject(FloatObject(round(side, 1)) for side in corners),
            "/Border": ArrayObject([NumberObject(0)] * 3),
            "/Dest": ArrayObject([pages[to.page].indirect_reference, view.fit_type, *view.fit_args]),
        }
        writer.add_annotation(pages[page], DictionaryObject({NameObject(key): link[key] for key in link}))
    writer.page_mode = "/UseOutlines"
    pictures = {id(picture): (picture, picture.get_data()) for page in pages for picture in _photographs(page)}
    for quality, share in _QUALITIES:
        for picture, original in pictures.values():
            _repack(picture, original, quality, share)
        writer.write(packed := BytesIO())
        if packed.tell() <= MOST_BYTES:
            break
    return packed.getvalue()


def _photographs(page: Any) -> Iterator[StreamObject]:
    """Its JPEGs, but for emoji, which have a mask of their own size."""
    for reference in page["/Resources"].get("/XObject", {}).values():
        picture = reference.get_object()
        if picture.get("/Filter") == "/DCTDecode" and "/SMask" not in picture and "/Mask" not in picture:
            yield picture


def _repack(picture: StreamObject, original: bytes, quality: int, share: float) -> None:
    with Image.open(BytesIO(original)) as opened:
        size = max(round(opened.width * share), 1), max(round(opened.height * share), 1)
        opened.resize(size, Image.Resampling.LANCZOS).save(packed := BytesIO(), "JPEG", quality=quality, optimize=True)
    # The base class stores bytes as they are. The subclass would try to encode them, and has no JPEG encoder.
    StreamObject.set_data(picture, packed.getvalue())
    picture.update({NameObject("/Width"): NumberObject(size[0]), NameObject("/Height"): NumberObject(size[1])})
