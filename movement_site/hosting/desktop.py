"""Opens a link in the browser of whoever started the site, if they are sitting at this machine."""

import os
import sys
import threading
import webbrowser
from pathlib import Path

# One of these would take over the terminal in which the site is running.
TEXT_BROWSERS = {"www-browser", "links", "links2", "elinks", "lynx", "w3m"}


def is_at_a_desktop() -> bool:
    """Return whether the command was typed at a screen. A service, a pipe or a test has no terminal."""
    if not (sys.stdout and sys.stdout.isatty()) or os.environ.get("SSH_CONNECTION"):
        return False
    has_display = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    return has_display or sys.platform in ("win32", "darwin")


def open_in_browser(link: str) -> threading.Thread | None:
    """Start to open a link on a desktop, and return the thread that does so.

    Some launchers wait until the browser is closed, and the site must be answering by then.
    """
    if not is_at_a_desktop():
        return None
    thread = threading.Thread(target=_open, args=[link], daemon=True)
    thread.start()
    return thread


def _open(link: str) -> None:
    try:
        browser = webbrowser.get()  # `webbrowser.open` would fall back on a text browser
    except webbrowser.Error:
        return
    if Path(browser.name).name not in TEXT_BROWSERS:
        browser.open(link)
