"""run.sh, on a pretend system whose programs only note how they were called."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These are shell scripts")
PACKAGING = Path(__file__).parents[2] / "packaging"
PROGRAMS = {
    "id": 'cat "$HOME/uid"',
    "sudo": 'echo sudo >> "$HOME/calls"; exec "$@"',
    "dpkg-query": 'cat "$HOME/packages"',
    "apt-get": 'echo apt-get "$@" | tee -a "$HOME/calls"; echo installed "$@" >> "$HOME/packages"',
    "python3": """
case $2 in
venv) mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; echo "#!$4/bin/python" > "$4/bin/pip"; echo venv >> "$HOME/calls" ;;
pip) echo pip | tee -a "$HOME/calls"; [ ! -e "$HOME/offline" ] && cp "$HOME/bin/app" .venv/bin/indelible ;;
esac""",
    "app": 'echo "$PWD: $#: $*"',
}


class System:
    def __init__(self, home):
        self.home, self.checkout = home, home / "my checkout"
        shutil.copytree(PACKAGING, self.checkout / "packaging")
        (self.checkout / "pyproject.toml").write_text("one")
        (home / "uid").write_text("0")
        (home / "packages").touch()
        (home / "bin").mkdir()
        for name in "cat", "cmp", "cp", "dirname", "env", "grep", "mkdir", "tee", "tr":
            (home / "bin" / name).symlink_to(shutil.which(name))
        for name, script in PROGRAMS.items():
            (home / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (home / "bin" / name).chmod(0o755)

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
