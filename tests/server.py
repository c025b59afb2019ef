"""The real command, with a data folder of its own. It serves on a free loopback port."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

COMMAND = Path(sys.executable).with_name("marching-order")
MANAGE = (sys.executable, Path(__file__).parents[1] / "manage.py")
# Without its bytecode, the command takes several times as long to start.
LEFT_OUT = ("DJANGO_", "MARCHING_ORDER_", "DATABASE_URL", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(LEFT_OUT)}


class Server(NamedTuple):
    url: str  # where it listens
    claim_link: str | None
    printed: str
    process: subprocess.Popen


@contextmanager
def starting(data_dir, *flags, command=COMMAND, **settings):
    arguments = [command, "--no-browser", "--port", "0", "--data-dir", data_dir, *flags]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT | settings
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def once_ready(process):
    printed = ""
    while "is at" not in printed:
        line = process.stdout.readline()
        assert line, f"The server stopped after printing: {printed}"
        printed += line
    address = re.search(r"(?:Listening on|is at) (\w+://[^/\s]+)", printed)
    claim = re.search(r"link: (\S+)", printed)
    return Server(address[1], claim and claim[1], printed, process)


@contextmanager
def serving(data_dir, *flags, **settings):
    with starting(data_dir, *flags, **settings) as process:
        yield once_ready(process)


def _finish(arguments, settings):
    return subprocess.run(arguments, capture_output=True, text=True, env=ENVIRONMENT | settings, timeout=120)


def run(*arguments, command=COMMAND, **settings):
    """What a command that must succeed prints."""
    return _printed(_finish([command, *arguments], settings))


def manage(data_dir, *arguments, **settings):
    return _printed(_finish([*MANAGE, *arguments], {"MARCHING_ORDER_DATA_DIR": str(data_dir), **settings}))


def _printed(result):
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
    return result.stdout


KILL_AT = """
import os, pkgutil, sys
from movement_site.hosting import cli

owner_name, _, name = sys.argv.pop(1).rpartition(".")
condition, owner = sys.argv.pop(1), pkgutil.resolve_name(owner_name)
function = getattr(owner, name)
setattr(owner, name, lambda *arguments: os._exit(137) if eval(condition) else function(*arguments))
cli.main()
"""


def killed_at(function, condition, *arguments, **settings):
    """Run a command that dies with no clearing up, on calling `function` while `condition` holds."""
    result = _finish([sys.executable, "-c", KILL_AT, function, condition, *arguments], settings)
    assert result.returncode == 137, result.stderr


def refusal(*arguments, **settings):
    """The one line with which a command must fail."""
    result = _finish([COMMAND, *arguments], settings)
    assert result.returncode > 0, result.stdout
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr.strip()
