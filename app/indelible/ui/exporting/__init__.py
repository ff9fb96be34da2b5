"""The Export dialog, and Copy map."""
