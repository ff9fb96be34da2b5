"""The table: the map, the leading line, the card and the books."""
