"""Rolled beginnings for a map."""
