"""What each pen makes of the hand's path."""
