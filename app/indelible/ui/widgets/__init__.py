"""Controls, layouts and colours that every page uses."""
