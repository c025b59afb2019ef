"""The commands in the README and the docs run as they are written."""

import os
import re
import shlex
import subprocess
from importlib.util import find_spec
from pathlib import Path

from movement_site.hosting import cli
from tests.server import COMMAND, ENVIRONMENT, serving
from tests.visitor import Visitor

ROOT = Path(__file__).parents[3]
README = ROOT / "README.md"
PAGES = [README, *(ROOT / "docs").glob("*.md")]


def shell_lines(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    return [line for block in blocks for line in block.splitlines()]


def commands_in(page):
    """Return the page's lines of shell, and all that it has between backticks."""
    return shell_lines(page) + re.findall(r"(?<!`)`([^`\n]+)`", page.read_text("utf-8"))


def test_every_script_program_and_module_that_is_named_exists():
    text = "\n".join(command for page in PAGES for command in commands_in(page))
    scripts = set(re.findall(r"\bscripts/[\w-]+", text))
    assert "scripts/start" in scripts
    assert [script for script in scripts if not os.access(ROOT / script, os.X_OK)] == []
    programs = re.findall(r"\.venv/bin/([\w-]+)", text)
    assert [program for program in programs if not COMMAND.with_name(program).exists()] == []
    assert [module for module in re.findall(r"python3? -m ([\w.]+)", text) if not find_spec(module)] == []


def test_the_command_accepts_every_use_of_it():
    uses = [
        found[1]
        for page in PAGES
        for command in commands_in(page)
        if (found := re.match(r"(?:scripts/start|marching-order) (.*)", command))
    ]
    assert len(uses) > 8
    for use in uses:
        filled_in = re.sub(r"[][]|\$\(.*?\)", "", use).replace("SLUG", "becmi")
        cli._parser().parse_args(shlex.split(filled_in, comments=True))


def test_only_hosting_which_puts_the_command_on_the_path_calls_it_by_its_bare_name():
    pages = {
        page.name for page in PAGES for command in commands_in(page) if re.match("marching-order ", command)
    }
    assert pages == {"hosting.md"}


def test_the_readme_lists_every_flag():
    flags = set(re.findall(r"--[\w-]+", cli._parser().format_help())) - {"--help"}
    assert set(re.findall(r"^\| `(--[\w-]+)", README.read_text("utf-8"), re.MULTILINE)) == flags


def test_the_readmes_commands_that_end_by_themselves_run_in_order(tmp_path):
    """Here `scripts/start` is the command that it ends in, so that nothing is installed during the tests."""
    with serving(tmp_path / "data") as server:
        Visitor(server).claim()
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/start").symlink_to(COMMAND)
    lines = [line for line in shell_lines(README) if re.match(r"echo |scripts/start [a-z]", line)]
    environment = ENVIRONMENT | {"MARCHING_ORDER_DATA_DIR": str(tmp_path / "data")}
    printed = subprocess.check_output(
        ["sh", "-ec", "\n".join(lines)], cwd=tmp_path, env=environment, text=True
    )
    assert re.search(r'(?s)Backed up .*Restored .*http://127.0.0.1:\d+/.*"load": 800', printed)
