"""The `marching-order` command."""

import argparse
import os
import sys

from django.conf import settings
from django.core.management import call_command
from waitress.server import create_server

from movement_site import data_folder

EVERY_ADDRESS = ("0.0.0.0", "::")
LARGEST_BODY = 8 * 1024 * 1024  # waitress would otherwise spool a gibibyte before Django could refuse it


def main() -> None:
    parser = argparse.ArgumentParser(prog="marching-order", description="Serve Marching Order.")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")
    parser.add_argument(
        "--data-dir", metavar="DIR", help="where the database is kept (default: your data folder)"
    )
    arguments = parser.parse_args()
    if arguments.data_dir:
        os.environ[data_folder.ENVIRONMENT_VARIABLE] = arguments.data_dir
    serve(arguments.host, arguments.port)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def serve(host: str, port: int) -> None:
    try:
        data_folder.secret_key(data_folder.prepare())
    except OSError as error:
        sys.exit(f"Cannot use the data folder {error.filename}: {error.strerror}.")

    # Importing these loads the settings, which must wait until the data folder is chosen.
    from movement_site.wsgi import application  # noqa: I001
    from movement_site.accounts import claim

    call_command("migrate", verbosity=0)
    name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append(name)
    try:
        server = create_server(application, host=host, port=port, max_request_body_size=LARGEST_BODY)
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot listen on {host} port {port}: {error}.")

    address = f"http://{name}:{getattr(server, 'effective_port', port)}"
    print(f"Data is kept in {settings.DATA_DIR}")
    if claim.is_open():
        print(f"Create the owner's account with this one-time link: {address}{claim.path()}")
    print(f"Marching Order is at {address}/ (Ctrl+C stops it)", flush=True)
    server.run()
