"""Reads a vault as Obsidian does."""

import re
from urllib.parse import unquote

import yaml

from tests.export.worlds import rendered


def links(note, vault):
    """Where each link leads, by Obsidian's rules."""
    by_name = {file.name.removesuffix(".md"): file for file in vault.rglob("*")}
    wiki = []
    for name, heading in re.findall(r"(?<!\\)\[\[([^\]|#]+)(?:#([^\]|]+))?(?:\|[^\]]+)?]]", note.read_text("utf-8")):
        assert not heading or f"## {heading}\n" in by_name[name].read_text("utf-8")
        wiki.append(by_name[name])
    return wiki + [note.parent / unquote(found["href"]) for tag, found in rendered(note).tags if tag == "a"]


def assert_sound(vault):
    """No two notes have one name, and every link leads to a file."""
    notes = list(vault.rglob("*.md"))
    assert len({note.name.casefold() for note in notes}) == len(notes)
    assert all(target.is_file() for note in notes for target in links(note, vault))


def text_of(vault, name):
    (note,) = (note for note in vault.rglob("*.md") if note.stem == name)
    return note.read_text("utf-8")


def properties_of(vault, name):
    return yaml.safe_load(text_of(vault, name).split("---\n")[1])
