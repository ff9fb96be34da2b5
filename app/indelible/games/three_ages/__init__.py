"""Three Ages, by the TWWY rules."""
