"""Setting the table, before the map appears."""
