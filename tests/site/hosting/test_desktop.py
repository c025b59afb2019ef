"""The owner's link opens by itself on a desktop, and nowhere else. The browser here is a script."""

import os
import pty
import select
import subprocess
import sys
import webbrowser
from types import SimpleNamespace

import pytest

from movement_site.hosting import desktop
from tests.server import COMMAND, ENVIRONMENT, once_ready
from tests.visitor import Visitor

LINK = "http://127.0.0.1:8000/claim/1/"


@pytest.mark.parametrize(
    ("platform", "variables", "has_terminal", "browser", "is_opened"),
    [
        ("linux", ["DISPLAY"], True, "xdg-open", True),
        ("linux", ["WAYLAND_DISPLAY"], True, "firefox", True),
        ("win32", [], True, "", True),
        ("darwin", [], True, "default", True),
        ("linux", [], True, "firefox", False),
        ("linux", ["DISPLAY"], False, "firefox", False),
        ("darwin", ["SSH_CONNECTION"], True, "default", False),
        ("linux", ["DISPLAY"], True, "/usr/bin/lynx", False),
        ("linux", ["DISPLAY"], True, None, False),
    ],
)
def test_where_a_link_is_opened(monkeypatch, platform, variables, has_terminal, browser, is_opened):
    opened = []

    def get():
        if browser is None:
            raise webbrowser.Error
        return SimpleNamespace(name=browser, open=opened.append)

    stdout = SimpleNamespace(isatty=lambda: has_terminal)
    monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform=platform, stdout=stdout))
    monkeypatch.setattr(desktop, "os", SimpleNamespace(environ=dict.fromkeys(variables, "set")))
    monkeypatch.setattr(webbrowser, "get", get)
    if thread := desktop.open_in_browser(LINK):
        thread.join()
    assert opened == ([LINK] if is_opened else [])


def test_the_command_opens_the_owners_link_unless_told_not_to(tmp_path):
    """The first start has the flag, so the first line that the browser writes must be the second's."""
    browser, told = tmp_path / "browser", tmp_path / "told"
    os.mkfifo(told)
    browser.write_text(f"#!{sys.executable}\nimport sys\nprint(sys.argv[1], file=open({str(told)!r}, 'w'))\n")
    browser.chmod(0o700)
    environment = ENVIRONMENT | {"BROWSER": str(browser), "DISPLAY": "none", "SSH_CONNECTION": ""}
    with os.fdopen(os.open(told, os.O_RDWR)) as links:
        for flags in (["--no-browser"], []):
            screen, terminal = pty.openpty()
            command = [COMMAND, "--port", "0", "--data-dir", tmp_path / "data", *flags]
            with (
                subprocess.Popen(command, stdout=terminal, env=environment) as process,
                os.fdopen(screen) as output,
            ):
                os.close(terminal)
                try:
                    server = once_ready(SimpleNamespace(stdout=output))
                    assert Visitor(server).get("/").status == 200
                    if not flags:
                        assert select.select([links], [], [], 60)[0]
                        assert links.readline().strip() == server.claim_link
                finally:
                    process.terminate()
