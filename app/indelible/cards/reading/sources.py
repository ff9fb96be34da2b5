"""Opens a file, a folder or pasted text, and gives each to the reader of its shape."""

import os
import re
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path

import chardet

from indelible.cards.reading import scripts, syntax
from indelible.cards.reading.delimited import rows_of, separator_of
from indelible.cards.reading.labels import CardLabel, hint_in, known_verb, playing_card
from indelible.cards.reading.prose import has_table, read_markdown_tables, read_prose
from indelible.cards.reading.recognise import recognise
from indelible.cards.reading.report import DeckReport, Findings, NotADeck, Problem, TooManyCards
from indelible.cards.reading.rows import MAX_LINES, TOO_MANY_LINES
from indelible.cards.reading.tables import read_table
from indelible.cards.reading.trees import read_documents
from indelible.cards.reading.values import MAX_BYTES
from indelible.cards.reading.wording import text_of
from indelible.cards.reading.workbooks import WORKBOOK_SIGNATURES, sheets_of
from indelible.files import cause
from indelible.refusal import Refusal, require

MAX_FILES = 1_000
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (*_TABLE_SUFFIXES, ".md", ".markdown", ".txt", ".json", ".jsonl", ".toml", *syntax.YAML, *scripts.SUFFIXES)
_NOT_TEXT = "This is not a text file or a spreadsheet. Copy the text of the cards and paste it instead."
_TOO_LARGE = "is over 10 MB, which is the most that a deck can be."


def read_deck(path: Path) -> DeckReport:
    """Reads a file or a folder. Whatever is wrong with it is among the report's problems."""
    return _report(Path(path), text_of(Path(path).stem).replace("_", " "))


def read_pasted(text: str) -> DeckReport:
    return _report(text, "Pasted deck")


def _report(source: Path | str, name: str) -> DeckReport:
    findings = Findings()
    try:
        if isinstance(source, str):
            require(len(source) <= MAX_BYTES, f"The text {_TOO_LARGE}")
            _read_text(text_of(source), "", CardLabel(), findings)
        elif source.is_dir():
            _read_folder(source, findings)
        else:
            _read_file(source, hint_in(source.stem), findings)
        return recognise(findings, name)
    except OSError as error:
        message = f"Could not read {text_of(error.filename or source)}: {cause(error)}."
    except Refusal as refusal:
        message = str(refusal)
    return DeckReport(None, (Problem("error", message),))


def _read_folder(folder: Path, findings: Findings) -> None:
    skipped = []
    for path in _files_in(folder):
        name = text_of(path.relative_to(folder).as_posix())
        context = _label_in_path(name)
        with findings.part(f"file {name}"):
            try:
                if _has_deck_suffix(path):
                    _read_file(path, context, findings)
            except TooManyCards:
                raise
            except Refusal as refusal:
                if isinstance(refusal, NotADeck) and not any(context):
                    skipped.append(f"File {name}: {refusal}")
                else:
                    findings.error(findings.at(""), str(refusal))
    if skipped and not findings.drafts:
        raise Refusal(skipped[0])
    findings.name = ""


def _files_in(folder: Path) -> list[Path]:
    """The files in a folder and below it, in order, with 2 before 10."""
    paths = list(islice(_paths_in(folder), MAX_FILES + 1))
    require(len(paths) <= MAX_FILES, f"The folder holds more than {MAX_FILES:,} files. Choose the deck's own folder.")
    files = [path for path in paths if path.is_file()]
    size = sum(path.stat().st_size for path in files if _has_deck_suffix(path))
    require(size <= MAX_BYTES, f"The folder {_TOO_LARGE}")
    return sorted(files, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(9), str(path).casefold()))


def _has_deck_suffix(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _label_in_path(name: str) -> CardLabel:
    """The season or Tone that a file's path mentions, or the one card that it names, as spring/7.txt does."""
    stem = name.rpartition(".")[0]
    label = playing_card(stem)
    return label if label and label.face else hint_in(stem)


def _paths_in(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX", "node_modules"))]
        yield from (Path(parent, name) for name in folders + files if not name.startswith((".", "~$")))


def _read_file(path: Path, context: CardLabel, findings: Findings) -> None:
    require(path.stat().st_size <= MAX_BYTES, f"{text_of(path.name)} {_TOO_LARGE}")
    require(path.is_file(), f"{text_of(path.name)} is not a file or a folder.")
    if not (data := path.read_bytes()).startswith(WORKBOOK_SIGNATURES):
        _read_text(_decoded(data, findings), path.suffix.lower(), context, findings)
        return
    sheets = [(name, rows) for name, rows in sheets_of(data) if rows]
    for name, rows in sheets:
        about = CardLabel(verb=known_verb(name)).filled_from(hint_in(name)).filled_from(context)
        with findings.part(f"sheet {name}") if len(sheets) > 1 else nullcontext():
            read_table(rows, about, findings)


def _decoded(data: bytes, findings: Findings) -> str:
    """The text of a file, in the encoding that chardet finds."""
    found = chardet.detect(data, max_bytes=MAX_BYTES, prefer_superset=True, compat_names=False, no_match_encoding=None)
    encoding = found["encoding"]
    if not encoding or data.startswith(b"{\\rtf"):
        raise Refusal(_NOT_TEXT)
    if not encoding.startswith(("utf-8", "utf-16", "utf-32", "cp1252")):
        findings.warn(findings.at(""), f"the text was read as {encoding}. If letters look wrong, save it as UTF-8.")
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise Refusal(f"The file starts as {encoding.upper()} text, but is damaged or cut short.") from error


def _read_text(text: str, suffix: str, context: CardLabel, findings: Findings) -> None:
    """The shape is told from the text itself, since a suffix is often wrong and pasted text has none."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\x00", "").rstrip("\x1a")
    fence = re.search(r"^```(json|ya?ml|toml|[jt]s)\n([^`]++)^```", text, re.M)
    if fence and len(text) - len(fence[0]) < min(500, len(fence[0])) and text.count("```") == 2:  # Data with a caption.
        text, suffix = "\n" * text.count("\n", 0, fence.start(2)) + fence[2], f".{fence[1]}"
    text = re.sub(r"^(?:```[\w ]*|\"?sep=.\"?)$", "", text, flags=re.M)
    if (documents := syntax.parse(text, suffix)) is not None:
        read_documents(documents, context, findings)
        return
    require(text.count("\n") <= MAX_LINES, TOO_MANY_LINES)
    if has_table(lines := text.split("\n")):
        read_markdown_tables(lines, context, findings)
    elif separator := separator_of(lines, expected=suffix in _TABLE_SUFFIXES):
        read_table(list(rows_of(lines, separator, findings)), context, findings)
    else:
        for index in [index for index, line in enumerate(lines) if scripts.CODE.match(line)]:
            findings.warn(findings.at(f"line {index + 1}"), "this looks like code, so it was left out.")
            lines[index] = ""
        read_prose(lines, context, findings)
