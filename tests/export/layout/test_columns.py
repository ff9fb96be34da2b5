from itertools import groupby
from random import Random

import pytest

from indelible.export.layout.columns import Block, Columns
from indelible.world.stroke import Box

BODY = Box(0, 0, 600, 400)


def entry(name, lines):
    return [Block(20, before=0 if line else 10, anchors=[name]) for line in range(lines)]


def columns_of(pages):
    """The names of the lines in each column."""
    return [[each.block.anchors[0] for each in column] for page in pages for _, column in groupby(page, lambda p: p.x)]


@pytest.mark.parametrize("seed", range(20))
def test_an_entry_is_divided_only_if_it_is_taller_than_a_column_and_no_line_is_lost(seed):
    chance = Random(seed)
    lengths = {f"entry {number}": chance.randint(1, 24) for number in range(chance.randint(1, 30))}
    head = chance.choice([0, 60, 300])
    pages = Columns(BODY, chance.randint(1, 5)).pages([entry(*each) for each in lengths.items()], head)
    columns = columns_of(pages)
    assert [name for column in columns for name in column] == [n for n, lines in lengths.items() for _ in range(lines)]
    assert all(sum(name in column for column in columns) == 1 for name, lines in lengths.items() if lines <= 20)
    assert all(each.y + each.block.height <= BODY.bottom for page in pages for each in page)
    assert all(each.y >= head for each in pages[0])


def test_a_last_entry_is_not_left_alone_on_its_page():
    pages = Columns(BODY, 2).pages([entry(name, 9) for name in "abcde"])
    assert [sorted(set(column)) for column in columns_of(pages[1:])] == [["d"], ["e"]]


def test_a_heading_at_the_top_of_a_page_is_not_left_without_its_first_entry():
    tall = [entry("tall", 19)]
    assert [len(page) for page in Columns(BODY, 2).pages(tall, 60)] == [0, 19]
    assert [len(page) for page in Columns(BODY, 2).pages(tall, 60, must_begin=True)] == [19]
