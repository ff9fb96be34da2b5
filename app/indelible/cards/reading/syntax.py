"""Tells JSON, TOML, YAML and scripts from other text, and gives each to its parser."""

import json
import re
import tomllib
from itertools import chain, takewhile
from typing import Any

import yaml

from indelible.cards.reading import scripts
from indelible.cards.reading.labels import label_of
from indelible.cards.reading.report import NotADeck, check_card_count
from indelible.cards.reading.values import MAX_DEPTH, TOO_DEEP, MultiDict, SizeLimit, as_list
from indelible.refusal import Refusal, require

YAML = (".yaml", ".yml")
_HASH = {0xE023: "#"}
_JSON_START = re.compile(r"""(?:\s++|//[^\n]*+|/\*.*?\*/)*+(?:\{|\[\s*(?:[\[{"'\]]|/[/*]|\d+\s*,|$))""", re.S)
# Typed text is often valid YAML by chance, so without a suffix it needs a block text, a bracket or nested keys.
_YAML_SIGN = re.compile(r"""^[\w "'♠-♧-]{1,60}:(?: [|>][-+]?$| [\[{]|.*\n +(?:- )?[a-z_]+:\s)""", re.M)


def parse(text: str, suffix: str) -> dict[str, object] | None:
    """The documents in the text, by variable name if they have one. None for a table or prose."""
    try:
        if suffix in YAML and not isinstance(document := _parse_yaml(text), str):
            return {"": document}
        if suffix == ".toml" or _looks_like_toml(text):
            return {"": _parse_toml(text)}
        if _JSON_START.match(text):
            return _parse_json(text)
        if suffix in scripts.SUFFIXES or scripts.is_code(text):
            return scripts.parse(text, is_script=suffix in scripts.SUFFIXES)
    except RecursionError as error:
        raise Refusal(TOO_DEEP) from error
    return _parse_if_yaml(text) if suffix in ("", ".txt") else None


def _looks_like_toml(text: str) -> bool:
    return bool(re.search(r"^\[\[[\w.]+\]\]", text, re.M) and re.search(r"^\w+ ?=", text, re.M))


def _parse_if_yaml(text: str) -> dict[str, object] | None:
    """Parses text that may be YAML or typed cards. None if it is broken as YAML, or repeats a key."""
    if not _YAML_SIGN.search(text) or "\n---" in text:
        return None
    try:
        # In typed text "well #2" is no comment, so that sign is hidden from the parser as a private character.
        document = _parse_yaml(re.sub(r"(?<=\S )#(?=\S)", "\ue023", text))
    except NotADeck:
        return None
    repeats_key = isinstance(document, MultiDict) and len(document) < len(document.pairs)
    return None if repeats_key else {"": document}


def _parse_json(text: str) -> dict[str, object]:
    """Several values may follow each other, as in JSON Lines."""
    limit = SizeLimit()

    def counted(pairs: list[tuple[str, object]]) -> MultiDict:
        limit.count(1 + len(pairs))
        return MultiDict(pairs)

    decoder, gap = json.JSONDecoder(object_pairs_hook=counted, strict=False), re.compile(r"[\s,]*")
    documents: list[object] = []
    position = 0
    try:
        while (found := gap.match(text, position)) and found.end() < len(text):
            document, position = decoder.raw_decode(text, found.end())
            documents.append(document)
            check_card_count(len(documents))
    except json.JSONDecodeError as error:
        # Comments, trailing commas, bare keys and single quotes are JavaScript. A missing comma or quote is not.
        if text[error.pos : error.pos + 1] not in '"{[':
            return scripts.parse_literals(text)
        raise Refusal(f"The JSON is broken at line {error.lineno}: {error.msg.removesuffix(' at').lower()}.") from error
    except ValueError as error:
        raise Refusal("The JSON holds a number that is too long to read.") from error
    return {"": documents[0] if len(documents) == 1 else documents}


def _parse_toml(text: str) -> object:
    check_card_count(text.count("[[cards]]"))
    SizeLimit().count(text.count(","))
    require(not re.search(rf"""(?:\.(?:[\w-]++|"\w*+")){{{MAX_DEPTH}}}""", text), TOO_DEEP)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise Refusal(f"The TOML is broken: {str(error)[:200]}.") from error


def _parse_yaml(text: str) -> object:
    """Built from the parser's events, so that no tag constructs anything and every scalar stays text, even "No"."""
    # The scanner looks far ahead for brackets, and would give up before the depth is counted below.
    require(not re.search(rf"[\[{{]{{{MAX_DEPTH + 2}}}", text), TOO_DEEP)
    # Text copied from a web page has no-break spaces, which YAML does not count as spaces.
    events = yaml.parse(text.replace("\xa0", " "), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    limit, anchors = SizeLimit(), dict[str, object]()

    def read(event: Any, depth: int) -> object:
        limit.count(depth=depth)
        if isinstance(event, yaml.AliasEvent) and event.anchor in anchors:
            return anchors[event.anchor]
        if isinstance(event, yaml.AliasEvent) or not re.fullmatch(r"(tag:yaml.org,2002:\w+)?", event.tag or ""):
            raise NotADeck(f"The YAML has an unknown alias or tag at line {event.start_mark.line + 1}.")
        inner = takewhile(lambda each: not isinstance(each, yaml.CollectionEndEvent), events)
        value: Any = event.value.translate(_HASH) if hasattr(event, "value") else [read(e, depth + 1) for e in inner]
        anchors[event.anchor] = _yaml_mapping(value, limit) if isinstance(event, yaml.MappingStartEvent) else value
        return anchors[event.anchor]

    try:
        documents = [read(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    except yaml.YAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if hasattr(error, "problem_mark") else ""
        raise NotADeck(f"The YAML is broken{line}. Indent with spaces, and quote any text with a colon.") from error
    return documents[0] if len(documents) == 1 else documents


def _yaml_mapping(items: list[Any], limit: SizeLimit) -> object:
    """The mapping of keys and values that alternate in `items`."""
    pairs = list(zip(items[::2], items[1::2], strict=True))
    require(all(isinstance(key, str) for key, _ in pairs), "The YAML has a key that is not text.")
    if len(pairs) == 1 and _is_sentence_with_colon(*pairs[0]):
        limit.count(text=(sentence := ": ".join(items)))
        return sentence
    own = [(key, value) for key, value in pairs if key != "<<"]
    if len(own) == len(pairs):
        return MultiDict(own)
    inherited = _merged_mappings(pairs)
    limit.count(sum(map(len, inherited)))
    return dict(chain(*map(dict.items, inherited), own))


def _is_sentence_with_colon(key: str, value: object) -> bool:
    """Whether a pair is like "- A stranger asks: who leads?", which is meant as one text."""
    return isinstance(value, str) and key.count(" ") > 1 and not label_of(key)


def _merged_mappings(pairs: list[tuple[str, Any]]) -> list[dict[str, object]]:
    """The mappings that merge keys refer to, with the one that wins last."""
    merged = [item for key, value in pairs if key == "<<" for item in as_list(value)]
    return [item for item in reversed(merged) if isinstance(item, dict)]
