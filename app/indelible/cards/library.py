"""The decks that a user keeps: one versioned JSON file each, in the data folder."""

import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, cast

import msgspec

from indelible.cards.ages import AgeDeck
from indelible.cards.decks import BUNDLED_KEY as BUNDLED_KEY
from indelible.cards.decks import BUNDLED_KEYS, Deck, bundled_decks
from indelible.cards.oracle import BOOKLET, Oracle
from indelible.files import cause, data_folder, written_whole
from indelible.refusal import Refusal, require

VERSION = 1
BOOKLET_KEY = "booklet"


class LibraryEntry(NamedTuple):
    key: str
    deck: Deck
    # Comes with the app, so it cannot be renamed or removed. True of the booklet too.
    bundled: bool


class _Versioned(msgspec.Struct):
    version: int = VERSION


def list_decks(game: str) -> list[LibraryEntry]:
    """The default deck, the booklet if the game has one, the other bundled decks, then the user's by name."""
    kept = _readable()
    booklet = kept.pop(BOOKLET_KEY, BOOKLET)
    own = [LibraryEntry(key, deck, False) for key, deck in kept.items() if game_of(deck) == game]
    own.sort(key=lambda entry: entry.deck.name.casefold())
    default, *others = [LibraryEntry(key, deck, True) for key, deck in bundled_decks(game).items()]
    if game == "three-ages":
        return [default, *others, *own]
    return [default, LibraryEntry(BOOKLET_KEY, booklet, True), *others, *own]


def game_of(deck: Deck) -> str:
    return "three-ages" if isinstance(deck, AgeDeck) else "quiet-year"


def unreadable() -> list[str]:
    """A message for each file in the library that is damaged, or newer than this program."""
    messages = []
    for path in _files():
        try:
            _load(path)
        except Refusal as refusal:
            messages.append(str(refusal))
    return messages


def keep(deck: Deck, key: str | None = None) -> str:
    """Saves a new deck, or with `key` replaces one, and returns its key."""
    require(key not in BUNDLED_KEYS, "A bundled deck cannot be changed. Make a copy of it.")
    key = key or _new_key(deck.name)
    path = _path(key)
    try:
        data = msgspec.json.encode(deck)
        # Limits are checked on reading, so never write what could not be read back.
        msgspec.json.decode(data, type=Deck)
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            _load(path)  # Refuses, so that a damaged or newer file is never overwritten.
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"This deck cannot be kept: {error}.") from error
    except OSError as error:
        raise Refusal(f"Could not write {path}: {cause(error)}.") from error
    with written_whole(path) as draft:
        draft.write_bytes(msgspec.json.format(data, indent=1))
    return key


def remove(key: str) -> None:
    """Deletes a deck. For the booklet, forgets the effects that were picked."""
    require(key not in BUNDLED_KEYS, "A bundled deck cannot be deleted.")
    try:
        _path(key).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Could not delete {_path(key)}: {cause(error)}.") from error


def _files() -> list[Path]:
    try:
        return sorted(path for path in data_folder("decks").glob("[!.]*.json") if path.stem not in BUNDLED_KEYS)
    except OSError:
        return []


def _readable() -> dict[str, Deck]:
    decks = {}
    for path in _files():
        with suppress(Refusal):
            decks[path.stem] = _load(path)
    return decks


def _load(path: Path) -> Deck:
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise Refusal(f"The deck {path} was saved by a newer Indelible, and has been left as it is.")
        deck: Deck = msgspec.json.decode(data, type=Oracle if path.stem == BOOKLET_KEY else Deck)
    except OSError as error:
        raise Refusal(f"Could not read the deck {path}: {cause(error)}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(f"The deck {path} is damaged, and has been left as it is.") from error
    return deck


def _path(key: str) -> Path:
    # Keys also come from saved games, which may come from anyone.
    require(re.fullmatch(r"[^./\\:\x00][^/\\:\x00]*", key), "There is no such deck.")
    return data_folder("decks") / f"{key}.json"


def _new_key(name: str) -> str:
    stem = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:40] or "deck"
    return f"{stem}-{secrets.token_hex(4)}"


def is_deck_file(document: object) -> bool:
    """Whether parsed JSON or TOML is a deck as the library or the bundled files hold it."""
    for kind in (AgeDeck, Oracle):
        with suppress(msgspec.ValidationError, UnicodeError):
            deck = cast(Deck, msgspec.convert(document, kind))
            require(deck.version <= VERSION, "This deck was saved by a newer Indelible.")
            return True
    return False
