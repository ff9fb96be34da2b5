"""The deck library: importing, editing and printing cards."""
