"""The `marching-order` command. Django is imported late, since its settings depend on the arguments."""

import argparse
import json
import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from waitress.server import create_server

from movement_site import addresses, data_folder, environment
from rules.files import Unreadable
from rules.registry import SYSTEMS

LARGEST_BODY = 8 * 1024 * 1024  # waitress would otherwise spool a gibibyte before Django could refuse it


def main() -> None:
    arguments = _parser().parse_args()
    if folder := getattr(arguments, "data_dir", None):
        os.environ[data_folder.ENVIRONMENT_VARIABLE] = folder
    try:
        arguments.run(arguments)
    except (ImproperlyConfigured, Unreadable) as error:
        sys.exit(str(error))


def _parser() -> argparse.ArgumentParser:
    stored = argparse.ArgumentParser(add_help=False)
    # With a default, a command's own would overwrite one given before the command's name.
    stored.add_argument(
        "--data-dir",
        metavar="DIR",
        default=argparse.SUPPRESS,
        help="where the database is kept (default: your data folder)",
    )
    parser = argparse.ArgumentParser(
        prog="marching-order", description="Serve Marching Order.", parents=[stored]
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="0.0.0.0 lets in phones on the same network (default: %(default)s)",
    )
    parser.add_argument("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")
    parser.add_argument(
        "--open-sign-up", action="store_true", help="let anyone make an account, with no invite"
    )
    parser.set_defaults(run=serve)
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")

    command = commands.add_parser("preview", help="print as JSON what an import would read")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--system", choices=SYSTEMS, metavar="SLUG", help=f"one of: {', '.join(SYSTEMS)}")
    command.set_defaults(run=preview)

    command = commands.add_parser(
        "reset-link", parents=[stored], help="print a link that sets a new password"
    )
    command.add_argument("user", metavar="USER")
    command.set_defaults(run=reset_link)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _open_site() -> None:
    try:
        data_folder.secret_key(data_folder.prepare())
    except OSError as error:
        sys.exit(f"Cannot use the data folder {error.filename}: {error.strerror}.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "movement_site.settings")
    django.setup()
    call_command("migrate", verbosity=0)


def serve(arguments: argparse.Namespace) -> None:
    host, port = arguments.host, arguments.port
    if arguments.open_sign_up:
        os.environ[environment.OPEN_SIGN_UP] = "yes"
    _open_site()
    from movement_site.accounts import claim
    from movement_site.wsgi import application

    names = addresses.names_for(host)
    settings.ALLOWED_HOSTS += names
    try:
        server = create_server(application, host=host, port=port, max_request_body_size=LARGEST_BODY)
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot listen on {host} port {port}: {error}.")

    settings.SITE_URL = address = f"http://{names[0]}:{getattr(server, 'effective_port', port)}"
    data_folder.remember_address(settings.DATA_DIR, address)
    print(f"Data is kept in {settings.DATA_DIR}")
    if claim.is_open():
        print(f"Create the owner's account with this one-time link: {address}{claim.path()}")
    print(f"Marching Order is at {address}/ (Ctrl+C stops it)", flush=True)
    server.run()


def preview(arguments: argparse.Namespace) -> None:
    from movement_site.transfer.preview import preview as read

    print(json.dumps(read(arguments.file, arguments.system), indent=2))


def reset_link(arguments: argparse.Namespace) -> None:
    _open_site()
    from movement_site.accounts.recovery import reset_path

    if (path := reset_path(arguments.user)) is None:
        sys.exit(f"There is no account named {arguments.user} in {settings.DATA_DIR}.")
    print(data_folder.last_address(settings.DATA_DIR) + path)
