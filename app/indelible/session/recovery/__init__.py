"""Rescues what can be read from a damaged session."""
