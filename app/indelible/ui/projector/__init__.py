"""The view for the whole room: a second screen, or large type on the only one."""
