"""Turns plain ink into rivers, woods and stamps, by its name or by the table’s choice."""
