"""A workbook is called damaged only when its reader says so."""

import io
from unittest.mock import Mock

import pytest
import xlsxwriter

from indelible.cards.reading import as_text, read_deck, workbooks
from tests.cards.reading.kept import SAMPLES, saved

SAMPLE = SAMPLES / "oracle" / "sheet-per-season.xlsx"


@pytest.mark.parametrize("data", [SAMPLE.read_bytes()[:2_000], b"\xd0\xcf\x11\xe0" + bytes(600)], ids=["xlsx", "xls"])
def test_a_damaged_workbook_is_refused(data, tmp_path):
    assert "may be damaged" in as_text(read_deck(saved(tmp_path, "deck.xlsx", data)))


def test_a_time_that_is_too_large_is_named(tmp_path):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        book.add_worksheet().write("A1", 1e12, book.add_format({"num_format": "[h]:mm"}))
    assert "formatted as a time" in as_text(read_deck(saved(tmp_path, "deck.xlsx", packed.getvalue())))


def test_a_panic_in_the_reader_means_a_damaged_file(monkeypatch):
    class PanicException(BaseException):
        pass

    monkeypatch.setattr(workbooks, "CalamineWorkbook", Mock(from_filelike=Mock(side_effect=PanicException)))
    assert "may be damaged" in as_text(read_deck(SAMPLE))


@pytest.mark.parametrize("fault", [DeprecationWarning, TypeError, MemoryError])
def test_a_fault_in_the_program_is_not_blamed_on_the_file(fault, monkeypatch):
    monkeypatch.setattr(workbooks, "CalamineWorkbook", Mock(from_filelike=Mock(side_effect=fault)))
    with pytest.raises(fault):
        read_deck(SAMPLE)
