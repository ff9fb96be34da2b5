"""Events of the right shape, with any values that their types allow."""

import struct
from functools import cache

import msgspec
from msgspec import inspect

from indelible.games import engine
from indelible.refusal import Refusal

WORDS = ("", " ", "Spring", "Winter", "Age I", "Age III", "The beginning", "End of Age", "North", "Seed", "\0", "{0}")
WORDS += ("prompt", "site", "discovery", "0/1/answer", "0/0/x", "K of spades", "<b>%s</b>", "מפה🗺", "x" * 120)
FLOATS = (0.0, 1.0, -1.0, 0.5, 1e-30, 6.0, 200.0, 999.0, 3840.0, 50_000.0, -50_000.0)
shape_of = cache(inspect.type_info)


def absurd_event(chance, like=None):
    """Any event that decodes; or, given one, the same with one value changed, however deep."""
    while True:
        if like is None:
            plain = _value(shape_of(chance.choice(engine.all_events())), chance)
        else:
            plain = _changed(msgspec.msgpack.decode(engine.encode(like)), shape_of(type(like)), chance)
        try:
            return engine.decode(msgspec.msgpack.encode(plain))
        except Refusal:
            like = like if chance.random() < 0.8 else None


def _changed(plain, shape, chance):
    if isinstance(shape, inspect.UnionType):
        shape = shape.types[0] if plain is not None else shape
    if isinstance(shape, inspect.StructType) and shape.fields and isinstance(plain, dict):
        field = chance.choice(shape.fields)
        return plain | {field.encode_name: _changed(plain.get(field.encode_name), field.type, chance)}
    if isinstance(shape, inspect.VarTupleType) and plain:
        at = chance.randrange(len(plain))
        middle = [_changed(plain[at], shape.item_type, chance)]
        return chance.choice([plain[:at] + middle + plain[at + 1 :]] * 3 + [plain[:at], plain[at:], plain * 2])
    if isinstance(shape, inspect.TupleType) and plain:
        at = chance.randrange(len(plain))
        return [*plain[:at], _changed(plain[at], shape.item_types[at], chance), *plain[at + 1 :]]
    return _value(shape, chance)


def _value(shape, chance, depth=0):
    def inner(part):
        return _value(part, chance, depth + 1)

    match shape:
        case inspect.StructType():
            fields = {f.encode_name: inner(f.type) for f in shape.fields if f.required or chance.random() < 0.5}
            if shape.array_like:
                return [inner(field.type) for field in shape.fields]
            return fields | ({shape.tag_field: shape.tag} if shape.tag_field else {})
        case inspect.NamedTupleType():
            return [inner(field.type) for field in shape.fields]
        case inspect.TupleType():
            return [inner(part) for part in shape.item_types]
        case inspect.CollectionType():
            return [inner(shape.item_type) for _ in range(chance.choice([0, 1, 1, 2, 3]) if depth < 6 else 0)]
        case inspect.UnionType():
            return inner(chance.choice(shape.types))
        case inspect.LiteralType():
            return chance.choice(shape.values)
        case inspect.IntType():
            return chance.choice([0, 0, 1, 1, 2, 3, 5, 7, shape.le or 2**63 - 1, shape.ge or 0, -1])
        case inspect.FloatType():
            return chance.choice((*FLOATS, float("nan"), float("inf")))
        case inspect.StrType():
            return chance.choice(WORDS)
        case inspect.BytesType():
            points = [(chance.choice(FLOATS), chance.choice(FLOATS), 0.5) for _ in range(chance.randint(1, 4))]
            sane = b"".join(struct.pack("<3f", *point) for point in points)
            return sane if chance.random() < 0.8 else chance.randbytes(len(sane))
        case inspect.BoolType():
            return chance.random() < 0.5
        case inspect.NoneType():
            return None
    raise AssertionError(f"teach the fuzzer about {shape}")
