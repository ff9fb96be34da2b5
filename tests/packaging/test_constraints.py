"""packaging/constraints.txt pins all that pyproject.toml asks for. `sh packaging/pin.sh` mends a failure here."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
LINES = CONSTRAINTS.read_text(encoding="utf-8").splitlines()
PYTHONS = re.search(r'PYTHONS="(.*)"', (ROOT / "packaging" / "setup.sh").read_text(encoding="utf-8"))[1].split()


def pins(platform, python):
    """Each package's name and version there."""
    system = {"sys_platform": platform, "python_version": python, "python_full_version": f"{python}.0"}
    parsed = [Requirement(line) for line in LINES if not line.startswith("#")]
    applying = [pin for pin in parsed if pin.marker is None or pin.marker.evaluate(system)]
    return [(pin.name, str(pin.specifier).removeprefix("==")) for pin in applying]


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_every_dependency_is_pinned_once_within_its_range(platform, python):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [line for lines in project["optional-dependencies"].values() for line in lines]
    pinned, wrong = pins(platform, python), {}
    for wanted in map(Requirement, project["dependencies"] + extras):
        versions = [version for name, version in pinned if name == canonicalize_name(wanted.name)]
        if len(versions) != 1 or versions[0] not in wanted.specifier:
            wrong[str(wanted)] = versions
    assert wrong == {}


def test_it_holds_only_exact_versions_and_names_no_host():
    assert [line for line in LINES if "://" in line or not re.fullmatch(r"#.*|[\w-]+==[\w.]+( ; .*)?", line)] == []


@pytest.mark.parametrize("name", ["README.md", ".github/workflows/build.yml", "packaging/smoke.sh"])
def test_every_pip_install_uses_it(name):
    lines = [
        line for line in (ROOT / name).read_text(encoding="utf-8").splitlines() if re.search('pip"? install', line)
    ]
    assert lines
    assert [line for line in lines if "constraints.txt" not in line] == []


def test_the_build_under_wine_gets_the_pins_for_windows_with_its_own_qt():
    command = [sys.executable, ROOT / "packaging" / "windows" / "requirements.py", CONSTRAINTS, "3.11", "6.9.3"]
    given = dict(line.split("==") for line in subprocess.check_output(command, text=True).splitlines())
    assert given == dict(pins("win32", "3.11")) | {"pyside6-essentials": "6.9.3", "shiboken6": "6.9.3"}
    assert ("pefile" in given, "macholib" in given) == (True, False)
