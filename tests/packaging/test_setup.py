"""run.sh, on a pretend system whose programs only note how they were called."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These are shell scripts")
PACKAGING = Path(__file__).parents[2] / "packaging"
PINS = set((PACKAGING / "constraints.txt").read_text().splitlines())
PROGRAMS = {
    "uname": 'cat "$HOME/kernel"',
    "getconf": 'cat "$HOME/glibc"',
    "sw_vers": 'cat "$HOME/macos"',
    "id": 'cat "$HOME/uid"',
    "sudo": 'echo sudo >> "$HOME/calls"; exec "$@"',
    "dpkg-query": 'cat "$HOME/packages"',
    "apt-get": 'echo apt-get "$@" | tee -a "$HOME/calls"; echo installed "$@" >> "$HOME/packages"',
    "python3": """
case $2 in
venv) mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; echo "#!$4/bin/python" > "$4/bin/pip"; echo venv >> "$HOME/calls" ;;
pip)
    echo pip | tee -a "$HOME/calls"
    while [ "$1" != --constraint ]; do shift; done; cp "$2" "$HOME/pins"
    [ ! -e "$HOME/offline" ] && cp "$HOME/bin/app" "${0%/*}/indelible" ;;
esac""",
    "app": 'echo "$PWD: $#: $*"',
}


class System:
    def __init__(self, home):
        self.home, self.checkout = home, home / "my checkout"
        shutil.copytree(PACKAGING, self.checkout / "packaging")
        (self.checkout / "pyproject.toml").write_text("one")
        (home / "uid").write_text("0")
        (home / "kernel").write_text("Linux")
        (home / "glibc").write_text("glibc 2.36")
        (home / "packages").touch()
        (home / "bin").mkdir()
        for name in "cat", "cksum", "cmp", "cp", "dirname", "env", "grep", "mkdir", "rm", "tee", "tr":
            (home / "bin" / name).symlink_to(shutil.which(name))
        for name, script in PROGRAMS.items():
            (home / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (home / "bin" / name).chmod(0o755)

    def become_a_mac(self, version):
        (self.home / "kernel").write_text("Darwin")
        (self.home / "macos").write_text(version)
        (self.home / "bin" / "apt-get").unlink()

    @property
    def pins(self):
        """The lines of the constraints that pip was last given."""
        return set((self.home / "pins").read_text().splitlines())

    def run(self, *words):
        """Gives the programs that it called."""
        (self.home / "calls").write_text("")
        command = ["/bin/sh", self.checkout / "packaging" / "run.sh", *words]
        only = {"HOME": str(self.home), "PATH": str(self.home / "bin")}
        self.done = subprocess.run(command, env=only, cwd=self.home, capture_output=True, text=True)
        return [line.split()[0] for line in (self.home / "calls").read_text().splitlines()]


@pytest.fixture
def system(tmp_path):
    return System(tmp_path)


def test_the_first_run_sets_everything_up_and_the_second_nothing(system):
    assert system.run() == ["apt-get", "apt-get", "venv", "pip"]
    assert (system.run(), system.done.stderr) == ([], "")


def test_the_app_has_its_arguments_the_callers_folder_and_standard_output_to_itself(system):
    system.run("check", "St Ives.indelible")
    assert system.done.stdout == f"{system.home}: 2: check St Ives.indelible\n"


def test_anyone_but_root_goes_through_sudo(system):
    (system.home / "uid").write_text("1000")
    assert system.run()[:4] == ["sudo", "apt-get", "sudo", "apt-get"]


def test_without_sudo_it_says_what_root_should_run(system):
    (system.home / "uid").write_text("1000")
    (system.home / "bin" / "sudo").unlink()
    assert system.run() == ["venv", "pip"]
    assert "as root, run: apt-get install libegl1" in system.done.stderr


def test_without_apt_it_says_so_and_still_makes_the_environment(system):
    (system.home / "bin" / "apt-get").unlink()
    assert system.run() == ["venv", "pip"]
    assert "no apt" in system.done.stderr


def test_new_dependencies_are_installed(system):
    system.run()
    (system.checkout / "pyproject.toml").write_text("two")
    assert system.run() == ["pip"]


def test_the_pinned_versions_are_installed_and_again_when_they_change(system):
    system.run()
    assert system.pins == PINS
    (system.checkout / "packaging" / "constraints.txt").write_text("numpy==9\n")
    assert (system.run(), system.pins) == (["pip"], {"numpy==9"})


def test_going_back_to_earlier_pins_installs_an_extra_again(system):
    constraints, script = (system.checkout / "packaging" / name for name in ("constraints.txt", "run.sh"))
    plain, pins = script.read_text(), constraints.read_text()
    with_extra = plain.replace('set_up ""', "set_up test")
    for text, pinned in (with_extra, pins), (plain, "numpy==9"), (with_extra, pins):
        script.write_text(text)
        constraints.write_text(pinned)
        assert "pip" in system.run()


@pytest.mark.parametrize(
    ("version", "too_old"),
    [("13.7.1", True), ("14.0", False), ("26.1", False), ("glibc 2.28", True), ("glibc 2.34", False)],
)
def test_only_a_system_too_old_for_the_pinned_qt_gets_another_and_is_told(system, version, too_old):
    if version.startswith("glibc"):
        (system.home / "glibc").write_text(version)
    else:
        system.become_a_mac(version)
    system.run()
    unpinned = {line.partition("==")[0] for line in PINS - system.pins}
    assert unpinned == ({"pyside6-essentials", "shiboken6"} if too_old else set())
    assert ("The tested Qt needs" in system.done.stderr, system.done.returncode) == (too_old, 0)


def test_on_a_mac_each_checkout_has_an_environment_where_icloud_cannot_hide_it(system):
    system.become_a_mac("15.0")
    assert (system.run(), system.run(), system.done.returncode) == (["venv", "pip"], [], 0)
    system.checkout = shutil.copytree(system.checkout, system.home / "another")
    assert system.run() == ["venv", "pip"]
    programs = [path.relative_to(system.home).parts for path in system.home.rglob("bin/indelible")]
    assert [parts[0] for parts in programs] == ["Library", "Library"]
    assert not any(part.startswith(".") for parts in programs for part in parts)


def test_a_moved_checkout_gets_a_new_environment(system):
    system.run()
    system.checkout = system.checkout.rename(system.home / "moved")
    assert system.run() == ["venv", "pip"]


def test_a_failed_install_is_tried_again(system):
    (system.home / "offline").touch()
    system.run()
    assert (system.done.returncode, system.done.stdout) == (1, "")
    (system.home / "offline").unlink()
    assert system.run() == ["pip"]
