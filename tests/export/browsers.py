"""Chromium, Firefox and WebKit, each driven through the same few calls with real keys and clicks.

Playwright drives only its own builds of Firefox and WebKit, so the system's are spoken to in WebDriver commands.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from base64 import b64decode
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest
from playwright.sync_api import sync_playwright

from tests.tools import tool
from tests.ui.shell.desktops import x_display

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
WIDTH, HEIGHT = 1280, 760
# In seconds. Only a failing test waits this long.
TIMEOUT = 60
KEYS = {
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Escape": "\ue00c",
    "ArrowUp": "\ue013",
    "ArrowDown": "\ue015",
    "ArrowRight": "\ue014",
    "PageDown": "\ue00f",
}


def eventually(attempt, errors=AssertionError):
    deadline = time.monotonic() + TIMEOUT
    while True:
        try:
            return attempt()
        except errors:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


@contextmanager
def launched_chromium():
    path = tool("chromium")
    with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=path, args=QUIET)) as made:
        yield made


class Chromium:
    def __init__(self, page):
        self.page = page
        self.visit, self.back, self.forward, self.reload = page.goto, page.go_back, page.go_forward, page.reload
        self.click_at, self.screenshot, self.pdf = page.mouse.click, page.screenshot, page.pdf

    def value(self, expression):
        return self.page.evaluate(f"() => ({expression})")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


class WebDriver:
    """`send` takes a command's name in Marionette, its path in WebDriver, and its parameters."""

    def __init__(self, send):
        self.send = send

    def visit(self, url):
        self.send("Navigate", "url", {"url": url})

    def back(self):
        self.send("Back", "back", {})

    def forward(self):
        self.send("Forward", "forward", {})

    def reload(self):
        self.send("Refresh", "refresh", {})

    def value(self, expression):
        return self.send("ExecuteScript", "execute/sync", {"script": f"return ({expression})", "args": []})

    def press(self, *keys):
        steps = [{"type": way, "value": KEYS.get(key, key)} for key in keys for way in ("keyDown", "keyUp")]
        self.send("PerformActions", "actions", {"actions": [{"type": "key", "id": "keys", "actions": steps}]})

    def click_at(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}]
        steps += [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": steps}
        self.send("PerformActions", "actions", {"actions": [mouse]})

    def screenshot(self):
        return b64decode(self.send("TakeScreenshot", "screenshot", None))

    def pdf(self):
        """Firefox only: WebKit's driver cannot print."""
        return b64decode(self.send("Print", "print", {}))


@contextmanager
def _running(command, home, **variables):
    """With a home of its own. A browser is many processes, so its whole group is ended."""
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(home))
    env, quiet = os.environ | folders | variables, subprocess.DEVNULL
    with subprocess.Popen(command, env=env, stdout=quiet, stderr=quiet, start_new_session=True) as process:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def _only_on_linux():
    if sys.platform != "linux":
        pytest.skip("Firefox and WebKit are driven only on Linux")


@contextmanager
def firefox(home):
    _only_on_linux()
    # Port 0 lets Firefox choose a free one, which it then writes in the profile.
    settings = {"marionette.port": 0, "network.dns.disabled": True, "fission.autostart": False}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
    (home / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [tool("firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", home]
    with _running(command, home, MOZ_HEADLESS_WIDTH=str(WIDTH), MOZ_HEADLESS_HEIGHT=str(HEIGHT)):
        port = eventually(lambda: int((home / "MarionetteActivePort").read_bytes()), (OSError, ValueError))
        with socket.create_connection(("127.0.0.1", port), 2 * TIMEOUT) as line, line.makefile("rb") as replies:

            def receive():
                length = b""
                while (digit := replies.read(1)).isdigit():
                    length += digit
                return json.loads(replies.read(int(length)))

            def send(name, _path, parameters):
                message = json.dumps([0, 1, f"WebDriver:{name}", parameters or {}]).encode()
                line.sendall(b"%d:%s" % (len(message), message))
                *_, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()
            send("NewSession", "", {})
            yield WebDriver(send)


@contextmanager
def webkit(home):
    _only_on_linux()
    program = tool("WebKitWebDriver")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def request(path, parameters):
        with closing(HTTPConnection("127.0.0.1", port, timeout=2 * TIMEOUT)) as line:
            line.request(*(("GET", path) if parameters is None else ("POST", path, json.dumps(parameters).encode())))
            reply = line.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    plain = {"GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
    with x_display(WIDTH, HEIGHT) as display, _running([program, f"--port={port}"], home, DISPLAY=display, **plain):
        eventually(lambda: request("/status", None), ConnectionError)
        session = request("/session", {"capabilities": {}})["sessionId"]
        yield WebDriver(lambda _name, path, parameters: request(f"/session/{session}/{path}", parameters))
