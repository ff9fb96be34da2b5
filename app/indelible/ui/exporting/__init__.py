"""Taking the world home: the Export dialog, and Copy map."""
