"""The view for the sofa: a second screen, or large type on the only one."""
