"""The parts of the web page that are worked out from the map."""
