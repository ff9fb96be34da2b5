"""Lays out maps, pages and frames for the formats."""
