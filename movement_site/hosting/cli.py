"""The `marching-order` command. The site is imported late, since its settings depend on the arguments."""

import argparse
import io
import json
import os
import sqlite3
import sys
from ipaddress import ip_address
from pathlib import Path
from typing import NoReturn

import django
from django import db
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from movement_site.hosting import backup, data_folder, environment
from movement_site.hosting.environment import HostingProblem
from movement_site.hosting.storage import locks, opening
from rules.registry import SYSTEMS
from rules.text.files import Unreadable


def main() -> None:
    """Run the command. What the operator can put right is reported in one line, with no traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a path may have letters that the console lacks
    arguments = _parser().parse_args()
    if folder := getattr(arguments, "data_dir", None):
        os.environ[data_folder.ENVIRONMENT_VARIABLE] = folder
    try:
        arguments.run(arguments)
    except (HostingProblem, Unreadable) as error:
        sys.exit(str(error))
    except (db.Error, sqlite3.Error, ImproperlyConfigured) as error:
        reason = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
        sys.exit(f"Cannot use {opening.whereabouts()}: {reason}.")
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or 'a file'}: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit("Stopped.")


class _Parser(argparse.ArgumentParser):
    """An argument parser that reports a mistake in one line."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See --help.\n")


def _parser() -> argparse.ArgumentParser:
    data_dir_option = _Parser(add_help=False)
    # With a default, a command's own would overwrite one given before the command's name.
    data_dir_option.add_argument(
        "--data-dir",
        metavar="DIR",
        default=argparse.SUPPRESS,
        help="where the database is kept (default: your data folder)",
    )
    parser = _Parser(prog="marching-order", description="Serve Marching Order.", parents=[data_dir_option])
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="0.0.0.0 lets in phones on the same network (default: %(default)s)",
    )
    parser.add_argument("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")
    parser.add_argument(
        "--proxy",
        type=_address,
        metavar="IP",
        help=f"the reverse proxy to trust (default: this machine, if {environment.PUBLIC_URL} is set)",
    )
    parser.add_argument(
        "--open-sign-up", action="store_true", help="let anyone make an account, with no invite"
    )
    parser.add_argument(
        "--no-browser", action="store_true", help="do not open the link that creates the owner's account"
    )
    parser.set_defaults(run=serve)
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")

    command = commands.add_parser("preview", help="print as JSON what an import would read")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--system", choices=SYSTEMS, metavar="SLUG", help=f"one of: {', '.join(SYSTEMS)}")
    command.set_defaults(run=preview)

    for name, run, purpose in (
        ("backup", back_up, "copy the whole site to a new file, even while it runs"),
        ("restore", restore, "put a backup in the site's place, keeping what it replaces"),
    ):
        command = commands.add_parser(name, parents=[data_dir_option], help=purpose)
        command.add_argument("file", type=Path, metavar="FILE")
        command.set_defaults(run=run)

    command = commands.add_parser(
        "reset-link", parents=[data_dir_option], help="print a link that sets a new password"
    )
    command.add_argument("user", metavar="USER")
    command.set_defaults(run=reset_link)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _address(text: str) -> str:
    try:
        return str(ip_address(text))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an IP address") from None


def _set_up() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "movement_site.settings")
    django.setup()


def serve(arguments: argparse.Namespace) -> None:
    if arguments.open_sign_up:
        os.environ[environment.OPEN_SIGN_UP] = "yes"
    _set_up()
    from movement_site.hosting import serving

    serving.serve(arguments.host, arguments.port, arguments.proxy, may_open_browser=not arguments.no_browser)


def preview(arguments: argparse.Namespace) -> None:
    from movement_site.transfer.preview import preview as read

    print(json.dumps(read(arguments.file, arguments.system), indent=2))


def back_up(arguments: argparse.Namespace) -> None:
    folder = data_folder.locate()
    if not (environment.postgresql() or (folder / data_folder.DATABASE).exists()):
        raise HostingProblem(f"There is nothing to back up: no site has used {folder}.")
    _set_up()
    backup.back_up(arguments.file)
    print(f"Backed up {opening.whereabouts()} to {arguments.file}")


def restore(arguments: argparse.Namespace) -> None:
    _set_up()
    kept = backup.restore(arguments.file)
    print(f"Restored {arguments.file} into {opening.whereabouts()}")
    if kept:
        print(f"What it replaced is kept in {kept}")


def reset_link(arguments: argparse.Namespace) -> None:
    _set_up()
    from movement_site.accounts.recovery import reset_path

    with locks.turn():
        opening.prepare()
    path = reset_path(arguments.user)
    opening.close()
    if path is None:
        raise HostingProblem(f"There is no account named {arguments.user} in {opening.whereabouts()}.")
    print((settings.SITE_URL or data_folder.last_address(settings.DATA_DIR)) + path)
