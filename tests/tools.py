"""Other people's programs, which some tests drive."""

import shutil

import pytest

# Set by --require-tools, which packaging/test.sh passes.
required = False


def tool(name):
    """The program's path. Without it the test is skipped, or fails if tools are required."""
    found = shutil.which(name)
    if found is None:
        (pytest.fail if required else pytest.skip)(f"{name} is not installed")
    return found
