"""Opens a file, a folder or pasted text, and gives each to the reader of its shape."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from indelible.cards.reading import syntax
from indelible.cards.reading.delimited import rows_of, separator_of
from indelible.cards.reading.drafts import MAX_LINES, TOO_MANY_CARDS, TOO_MANY_LINES, Findings
from indelible.cards.reading.encodings import decoded
from indelible.cards.reading.labels import UNKNOWN, Label, hint_in, known_verb, playing_card
from indelible.cards.reading.prose import has_table, read_prose
from indelible.cards.reading.recognise import recognise
from indelible.cards.reading.report import Problem, Reading
from indelible.cards.reading.tables import read_table
from indelible.cards.reading.trees import read_tree
from indelible.cards.reading.workbooks import is_workbook, sheets_of
from indelible.files import cause
from indelible.refusal import Refusal, require

MAX_BYTES = 10_000_000
MAX_FILES = 1_000
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".toml", ".md", ".markdown", ".txt")
_TOO_LARGE = "is over 10 MB, which is the most that a deck can be."


def read_deck(path: Path) -> Reading:
    """Never raises: whatever goes wrong is among the reading's problems."""
    path = Path(path)

    def read(findings: Findings) -> None:
        try:
            if path.is_dir():
                _read_folder(path, findings)
            else:
                _read_file(_contents(path), path, hint_in(path.stem), findings)
        except OSError as error:
            raise Refusal(f"Could not read {_shown(str(error.filename or path))}: {cause(error)}.") from error

    return _reading(read, _shown(path.stem).replace("_", " "))


def read_pasted(text: str) -> Reading:
    def read(findings: Findings) -> None:
        require(len(text) <= MAX_BYTES, f"The text {_TOO_LARGE}")
        _read_text(_shown(text), "", UNKNOWN, findings)

    return _reading(read, "Pasted deck")


def _reading(read: Callable[[Findings], None], name: str) -> Reading:
    findings = Findings()
    try:
        read(findings)
        return recognise(findings, name)
    except Refusal as refusal:
        return Reading(None, (Problem("error", str(refusal)),))


def _shown(text: str) -> str:
    """A file's name, or a clipboard, may hold bytes that are no character."""
    return text.encode(errors="replace").decode()


def _contents(path: Path) -> bytes:
    size = path.stat().st_size
    require(path.is_file(), f"{_shown(path.name)} is not a file or a folder.")
    require(size <= MAX_BYTES, f"{_shown(path.name)} {_TOO_LARGE}")
    return path.read_bytes()


def _read_folder(folder: Path, findings: Findings) -> None:
    paths = list(islice(_paths_in(folder), MAX_FILES + 1))
    require(len(paths) <= MAX_FILES, f"The folder holds more than {MAX_FILES:,} files. Choose the deck's own folder.")
    files = sorted((path for path in paths if path.is_file()), key=_naturally)
    decks = [path for path in files if path.suffix.lower() in SUFFIXES]
    require(sum(path.stat().st_size for path in decks) <= MAX_BYTES, f"The folder {_TOO_LARGE}")
    for path in files:
        name = _shown(path.relative_to(folder).as_posix())
        with findings.part(f"file {name}"):
            try:
                if path in decks:
                    _read_file(_contents(path), path, _named_by(name), findings)
            except Refusal as refusal:
                require(str(refusal) != TOO_MANY_CARDS, TOO_MANY_CARDS)
                findings.error(findings.at(""), str(refusal))
    findings.name = ""


def _paths_in(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        yield from (Path(parent, name) for name in folders + files if not name.startswith((".", "~$")))


def _naturally(path: Path) -> str:
    """So that card 2 comes before card 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), str(path).casefold())


def _named_by(name: str) -> Label:
    """A file in a folder may be one card, as spring/7.txt is."""
    stem = name.rpartition(".")[0]
    label = playing_card(stem)
    return label if label and label.face else hint_in(stem)


def _read_file(data: bytes, path: Path, context: Label, findings: Findings) -> None:
    if not is_workbook(data):
        _read_text(decoded(data, findings), path.suffix.lower(), context, findings)
        return
    sheets = [(name, rows) for name, rows in sheets_of(data) if rows]
    for name, rows in sheets:
        about = Label(verb=known_verb(name)).over(hint_in(name)).over(context)
        if len(sheets) == 1:
            read_table(rows, about, findings)
        else:
            with findings.part(f"sheet {name}"):
                read_table(rows, about, findings)


def _read_text(text: str, suffix: str, context: Label, findings: Findings) -> None:
    """The shape is told from the text itself, since a suffix is often wrong and pasted text has none."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\x00", "").rstrip("\x1a")
    text = re.sub(r"^(?:```[\w ]*|\"?sep=.\"?)$", "", text, flags=re.M)
    as_toml = suffix == ".toml" or syntax.is_toml(text)
    if as_toml or syntax.is_json(text):
        document = syntax.parse_toml(text) if as_toml else syntax.parse_json(text)
        read_tree(syntax.tree_of(document), context, findings, exact=syntax.is_ours(document))
        return
    require(text.count("\n") <= MAX_LINES, TOO_MANY_LINES)
    lines = text.split("\n")
    if not has_table(lines) and (separator := separator_of(lines, expected=suffix in (".csv", ".tsv"))):
        read_table(rows_of(lines, separator, findings), context, findings)
    else:
        read_prose(lines, context, findings)
