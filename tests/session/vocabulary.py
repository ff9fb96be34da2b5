"""The names that a file depends on, spelt out so that they can be pinned."""

import json

from msgspec import inspect, to_builtins

from indelible.games import engine


def vocabulary():
    """A line for each event, and for each thing inside one. Defaults are there because files leave them out."""
    lines = set()

    def spelt(shape):
        if isinstance(shape, inspect.StructType):
            name = shape.tag or shape.cls.__name__
            if name not in met:
                met.add(name)
                lines.add(f"{name}({', '.join(map(spelt_field, shape.fields))})")
            return name
        if isinstance(shape, inspect.LiteralType):
            return "|".join(sorted(map(str, shape.values)))
        if isinstance(shape, inspect.UnionType):
            return "|".join(map(spelt, shape.types))
        if isinstance(shape, inspect.CollectionType):
            return f"[{spelt(shape.item_type)} …]"
        if isinstance(shape, inspect.TupleType):
            return f"[{', '.join(map(spelt, shape.item_types))}]"
        if isinstance(shape, inspect.NamedTupleType):
            return f"[{', '.join(map(spelt_field, shape.fields))}]"
        return type(shape).__name__.removesuffix("Type").lower()

    def spelt_field(field):
        default = field.default_factory() if callable(field.default_factory) else field.default
        stored = "" if field.required else f" = {json.dumps(to_builtins(default))}"
        return f"{field.encode_name}: {spelt(field.type)}{stored}"

    met = set()
    for event in engine.all_events():
        spelt(inspect.type_info(event))
    return sorted(lines)
