import re
import tomllib
from pathlib import Path

from indelible.ui.shell.licences import Notice, notices


def test_every_dependency_has_a_notice():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    dependencies = {re.match(r"[\w-]+", line)[0].lower() for line in project["dependencies"]}
    # Qt's wheel has no licence file, so its notice names texts of ours.
    assert dependencies - {package for notice in notices() for package in notice.packages} == {"pyside6-essentials"}


def test_every_notice_finds_a_text_for_each_thing_that_it_names():
    assert [notice.name for notice in notices() if len(notice.licences()) < len(notice.packages + notice.texts)] == []


def test_a_package_installed_without_its_records_is_no_fault():
    assert Notice("Gone", "", packages=("no-such-package",)).licences() == []
