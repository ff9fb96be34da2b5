"""Reads the literals in JavaScript and TypeScript from a syntax tree. Nothing is run, and other code is refused."""

import re
import time
from itertools import pairwise
from typing import Any

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from indelible.cards.reading.labels import hint_in, label_of
from indelible.cards.reading.report import NotADeck
from indelible.cards.reading.values import MAX_VALUES, TOO_MANY_VALUES, MultiDict, SizeLimit
from indelible.refusal import Refusal, require

SUFFIXES = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx")
# Lines that the usual programming languages have and typed cards do not.
CODE = re.compile(
    r"""[ \t]*+(?:(?:export\ )?(?:const|let|var)\ \w+(?::[^=\n]+)?\ ?=|export\ (?:default|type|interface|\{)
    |(?:from\ [\w.]+\ )?import\ [\w.{*"']+(?:;|.*\ from\ ["']|\ as\ \w+$)|(?:def|func|fn|\W?function)\ ?\w*\(
    |[\w.\ <>\[\]:]{1,60}=\ ?(?:\{|\[(?![\w\ ]+\]\ \w)|new\ \w+[(<\[])|(?:new\ )?[\w.]++\((?:["'{]|\w+[.,=:]|$)
    |\#include|\#!/|return\ [{\[(]|(?!\)$)[\])}]++[;,]?$|.*\)\ ?\{$
    |</?(?i:html|head|body|script|style|table|tr|td|template|!doctype|\?php|\?xml)\b)""",
    re.X | re.M,
)
_MAX_SECONDS = 10
_CONSTANTS = {"true": True, "True": True} | dict.fromkeys(("false", "False", "null", "None", "undefined", "NaN"))
# Strings and comments, and keys such as 7H that JavaScript wants quoted.
_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|`[^`]*+`?|//[^\n]*+|\b(\d\w*+)(?=:)""", re.S)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "v": "\v", "f": "\f", "b": "", "0": "", "\n": ""}
_IGNORED = re.compile(r"(import|empty|type_alias|interface|enum)_[a-z]+|export_clause|string|identifier")
_CONTAINERS = ("program", "export_statement", "expression_statement", "lexical_declaration", "variable_declaration")
_WRAPPERS = ("as_expression", "satisfies_expression", "non_null_expression", "parenthesized_expression")


def is_code(text: str) -> bool:
    """One or two odd lines among many do not make a program."""
    lines = [line for line in text.split("\n", 2_000)[:2_000] if line.strip() and not re.match(r"\s*(/[/*]|\*)", line)]
    code = sum(bool(CODE.match(line)) for line in lines)
    return code > 2 or (code > 0 and (3 * code > len(lines) or bool(CODE.match(lines[0]))))


def parse_literals(text: str) -> dict[str, object]:
    """JSON that is only valid as JavaScript. Each of its lines may hold a value, as in JSON Lines."""
    text = re.sub(r"(?<=[\]}])(?=\s*\n[\[{])", ",", re.sub(r"(?m)(?<=[\]}]);$", "", text))
    values: Any = parse(f"export default [{text}\n]", is_script=True).get("", [])
    return {"": values[0] if len(values) == 1 else values}


def parse(text: str, *, is_script: bool) -> dict[str, object]:
    """The variables that no other variable uses, by name. Unless `is_script`, the text may be in any language."""
    require(len(text) - len(re.sub(r"[^\w\s]+", "", text)) <= 2 * MAX_VALUES, TOO_MANY_VALUES)
    source = text.encode()
    root = _syntax_tree(source)
    if root.has_error:
        if (mended := _TOKEN.sub(_mended_token, text)) != text:
            return parse(mended, is_script=is_script)
        node = _first_error(root)
        is_data = is_script and not re.search(r"=>|\bfunction\b", text)
        raise Refusal(f"The file is broken near line {node.end_point.row + 1}.") if is_data else _refusal(node)
    script = _LiteralReader(source)
    script.declare(root)
    unused = [(name, value) for name, value in script.variables.items() if name not in script.used]
    return {name: value for name, value in unused if isinstance(value, list | dict)}


def _syntax_tree(source: bytes) -> Node:
    deadline = time.process_time() + _MAX_SECONDS
    parser = Parser(Language(tree_sitter_typescript.language_typescript()))
    # Recovering from syntax errors is slow, and ending the input is a way to stop it.
    root = parser.parse(lambda at, _: source[at : at + 4096] if time.process_time() < deadline else b"").root_node
    require(time.process_time() < deadline, "The script is too large or too broken to read.")
    return root


def _mended_token(token: re.Match[str]) -> str:
    """Quotes a bare key or escapes the line breaks in a string, as people who type data forget to."""
    return f'"{token[1]}"' if token[1] else re.sub(r"(?<!\\)\n", r"\\n\\\n", token[0])


def _first_error(node: Node) -> Node:
    while inner := [child for child in node.children if child.has_error]:
        node = inner[0]
    return node


class _LiteralReader:
    def __init__(self, source: bytes) -> None:
        self.variables: dict[str, object] = {}
        self.used: set[str] = set()
        self._source, self._limit = source, SizeLimit()

    def declare(self, node: Node) -> None:
        if node.type in _CONTAINERS:
            for part in _parts(node):
                self.declare(part)
        elif node.type in ("variable_declarator", "assignment_expression"):
            self._assign(node)
        elif not _IGNORED.fullmatch(node.type):
            self.variables[""] = self._value(node)

    def _assign(self, node: Node) -> None:
        parts = _parts(node)
        target, value = parts[0], parts[-1]
        if target.type not in ("identifier", "member_expression") or self._text(target) in self.variables:
            raise _refusal(node)
        # In "module.exports = spring", the variable keeps its own name, which may give the season.
        is_export = target.type == "member_expression" and value.type == "identifier"
        if len(parts) > 1 and value.type != "type_annotation" and not is_export:
            self.variables[self._text(target)] = self._value(value)

    def _value(self, node: Node) -> Any:
        self._limit.count()
        match node.type:
            case "string" | "template_string":
                return self._string(node)
            case "binary_expression":
                return self._concatenation(node)
            case "number" | "unary_expression":
                return self._number(node)
            case "array":
                return self._array(node)
            case "object":
                return self._object(node)
            case "call_expression":
                return self._frozen(node)
            case kind if kind in _WRAPPERS:
                return self._value(_parts(node)[0])
        return self._reference(node)

    def _string(self, node: Node) -> str:
        text = "".join(map(self._fragment, _parts(node)))
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # Joins escaped surrogate pairs.

    def _concatenation(self, node: Node) -> str:
        if not any(child.type == "+" for child in node.children):
            raise _refusal(node)
        return "".join(self._operand(part, str) for part in _parts(node))

    def _number(self, node: Node) -> int | str:
        text = self._text(node)
        if not re.fullmatch(r"[-+]?[\d.][\w.]{0,30}", text):
            raise _refusal(node)
        return int(text) if text.removeprefix("-").isdecimal() else text

    def _array(self, node: Node) -> list[object]:
        if any(left.type in ("[", ",") and right.type == "," for left, right in pairwise(node.children)):
            raise _refusal(node)  # A hole would shift the ranks after it.
        return [item for part in _parts(node) for item in self._items(part)]

    def _object(self, node: Node) -> dict[str, object]:
        parts = _parts(node)
        pairs = [pair for part in parts for pair in self._pairs(part)]
        return dict(pairs) if any(part.type == "spread_element" for part in parts) else MultiDict(pairs)

    def _frozen(self, node: Node) -> object:
        """The argument of Object.freeze, the only call that is allowed."""
        parts = _parts(node)
        arguments = _parts(parts[-1])
        if self._text(parts[0]) != "Object.freeze" or len(arguments) != 1:
            raise _refusal(node)
        return self._value(arguments[0])

    def _reference(self, node: Node) -> object:
        """A constant, an earlier variable, or a member such as Suit.Hearts."""
        name = self._text(node)
        owner, _, member = name.rpartition(".")
        self.used |= {name, owner} - {""}
        if name in self.variables or name in _CONSTANTS:
            return self.variables.get(name, _CONSTANTS.get(name))
        if isinstance(table := self.variables.get(owner), dict) and member in table:
            return table[member]
        if owner.isidentifier() and member.isidentifier() and (label_of(member) or "verb" in owner.casefold()):
            return member
        raise _refusal(node)

    def _items(self, node: Node) -> list[object]:
        spread = node.type == "spread_element"
        node = _parts(node)[0] if spread else node
        value = self._operand(node, list) if spread else self._value(node)
        # In [...spring, ...summer], the names may be all that gives the seasons.
        if node.type == "identifier" and any(hint_in(self._text(node))) and not isinstance(value, str):
            return [{self._text(node): value}]
        return value if spread else [value]

    def _pairs(self, node: Node) -> list[tuple[str, object]]:
        if node.type == "spread_element":
            return list(self._operand(_parts(node)[0], dict).items())
        if node.type != "pair":
            return [(self._text(node), self._reference(node))]
        key, value = _parts(node)
        key = _parts(key)[0] if key.type == "computed_property_name" else key
        name = self._text(key) if key.type == "property_identifier" else str(self._operand(key, str | int))
        return [(name, self._value(value))]

    def _fragment(self, node: Node) -> str:
        if node.type == "template_substitution":
            return str(self._operand(_parts(node)[0], str | int))
        text = self._text(node)
        if re.fullmatch(r"\\[ux]\{?(?:10|0*[\da-fA-F]?)[\da-fA-F]{1,4}\}?", text):
            return chr(int(text[2:].strip("{}"), 16))
        return _ESCAPES.get(text[1:], text[1:]) if node.type == "escape_sequence" else text

    def _operand(self, node: Node, kind: Any) -> Any:
        """A value that is about to be copied into another, which counts towards the limits."""
        if not isinstance(value := self._value(node), kind):
            raise _refusal(node)
        self._limit.count(len(value) if kind in (list, dict) else 0, text=value if isinstance(value, str) else "")
        return value

    def _text(self, node: Node) -> str:
        return self._source[node.start_byte : node.end_byte].decode()


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra]


def _refusal(node: Node) -> NotADeck:
    problem = f"This is a program, not plain data (see line {node.start_point.row + 1}), and programs are never run."
    return NotADeck(f"{problem} Have it save its cards as JSON, or copy their words into a spreadsheet.")
