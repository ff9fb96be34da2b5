"""The rules: pure functions from a table and a command to events, and from events to a table."""
