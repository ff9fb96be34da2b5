"""Chooses the format from the name asked for, and refuses at once what cannot be written."""

import os
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType

from indelible.export.options import MAX_SIDE, MIN_WIDTH, PAPER_SIZES, Options
from indelible.files import cause, same_file
from indelible.games.core.table import AnyTable
from indelible.refusal import Refusal, require
from indelible.sweeping import sweep_claimed, sweep_folder
from indelible.worker import off_worker

WIKI = "/"
# Each format's module, which has its `write` and `preview`. It is imported when needed, since its libraries are slow.
FORMATS = {
    ".png": "png",
    ".svg": "svg",
    ".pdf": "pdf",
    ".html": "html",
    ".md": "markdown",
    ".gif": "gif",
    ".json": "record",
    WIKI: "wiki",
}
_SQLITE = b"SQLite format 3\x00"


def export_file(table: AnyTable, source: Path | None, out: str, options: Options) -> list[str]:
    """`source` is the session's own file. An `out` that ends in a slash is the wiki folder.

    Returns a sentence for each edited file that a wiki kept. Cancelling it leaves nothing behind.
    """
    check_export(source, out, options)
    off_worker(partial(_sweep, Path(out)))
    if format_of(out) != ".json":
        # Imported here because a record needs no Qt, which takes a tenth of a second to load.
        from indelible.render.fonts import start_headless

        start_headless()
    return _module_of(format_of(out)).write(table, Path(out), options) or []


def _sweep(out: Path) -> None:
    sweep_claimed()
    # A wiki's draft lies beside it the first time, and inside it afterwards.
    sweep_folder(out.parent)
    sweep_folder(out)


def preview(table: AnyTable, kind: str, options: Options, width: int) -> object:
    """A QImage of what one of the `FORMATS` would give, no more than `width` pixels on a side."""
    check_options(options)
    # The record holds the chronicle, and its own module keeps clear of Qt.
    return _module_of(".md" if kind == ".json" else kind).preview(table, options, width)


def _module_of(kind: str) -> ModuleType:
    return off_worker(partial(import_module, f"indelible.export.formats.{FORMATS[kind]}"))


def check_export(source: Path | None, out: str, options: Options) -> None:
    kind, path = format_of(out), Path(out)
    check_options(options)
    try:
        _check_place(path, source, folder=kind == WIKI)
    except OSError as error:
        raise Refusal(f"Could not write {path}: {cause(error)}.") from error


def format_of(out: str) -> str:
    kind = WIKI if out.endswith((WIKI, os.sep)) else Path(out).suffix.lower()
    suffixes = ", ".join(suffix for suffix in FORMATS if suffix != WIKI)
    require(kind in FORMATS, f"Cannot tell what to make of “{out}”. End it in one of {suffixes}, or in / for a wiki.")
    return kind


def check_options(options: Options) -> None:
    require(
        options.width is None or MIN_WIDTH <= options.width <= MAX_SIDE,
        f"A picture can be from {MIN_WIDTH} to {MAX_SIDE:,} pixels wide.",
    )
    require(options.paper_size in (None, *PAPER_SIZES), f"The paper sizes are {', '.join(PAPER_SIZES)}.")


def _check_place(path: Path, source: Path | None, folder: bool) -> None:
    require(path.parent.is_dir(), f"Could not write {path}: there is no folder {path.parent}.")
    if not path.exists():
        return
    itself = source is not None and same_file(path, source)
    require(not itself, f"{path} is the session itself. Choose another name.")
    if folder:
        require(path.is_dir(), f"{path} is a file, and a wiki needs a folder.")
        return
    require(not path.is_dir(), f"{path} is a folder. Choose another name.")
    require(path.is_file(), f"{path} is not an ordinary file. Choose another name.")
    # Any database, since a damaged session is the one that most needs keeping.
    with path.open("rb") as file:
        require(file.read(len(_SQLITE)) != _SQLITE, f"{path} holds a session or another database. Choose another name.")
