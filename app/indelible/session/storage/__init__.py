"""Reads and writes session files."""
