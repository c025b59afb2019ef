"""Serves the site with waitress."""

import gc
import signal
import socket
import threading
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.urls import get_resolver

from movement_site.accounts import claim
from movement_site.hosting import addresses, data_folder, desktop, web_server
from movement_site.hosting.environment import HostingProblem
from movement_site.hosting.storage import locks, opening


def serve(host: str, port: int, proxy: str | None, *, may_open_browser: bool) -> None:
    """Get the database ready, then answer requests until the process is stopped."""
    _stop_on_signals()
    with ExitStack() as until_stopped:
        with locks.turn():
            opening.prepare()
            until_stopped.enter_context(locks.serving())
        until_stopped.callback(opening.close)
        listener = until_stopped.enter_context(_listen(host, port))
        server = web_server.create(WSGIHandler(), listener, **_proxy_options(host, proxy))
        _freeze_loaded_objects()
        _announce(host, listener.getsockname()[1])
        if may_open_browser and claim.is_open() and not settings.PUBLIC_URL:
            desktop.open_in_browser(settings.SITE_URL + claim.path())
        server.run()
        _wait_for_threads()


def _stop_on_signals() -> None:
    """Have a service manager's request to stop, or a closed terminal, do what Ctrl+C does."""
    stops = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as `nohup` sets it
        stops.append(signal.SIGHUP)
    for stop in stops:
        signal.signal(stop, signal.default_int_handler)


def _wait_for_threads() -> None:
    """Give the server's threads time to end. Waitress stops waiting just before they have."""
    for thread in threading.enumerate():
        if thread.daemon and thread.name.startswith("waitress"):
            thread.join(timeout=5)


def _freeze_loaded_objects() -> None:
    """Keep the garbage collector from walking, in the middle of requests, what is loaded for good."""
    get_resolver().check()  # imports every view
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


def _listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. Left to itself, waitress would share a port that is in use on Windows."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        reason = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise HostingProblem(f"Cannot listen on {host} port {port}: {reason}.") from None


def _proxy_options(host: str, proxy: str | None) -> dict[str, Any]:
    """Return waitress's options for the reverse proxy to believe, if there is one.

    Sign-ins are throttled by the client's address, so only the proxy may say what that is.
    """
    if not (proxy or settings.PUBLIC_URL):
        return {}
    return {
        "trusted_proxy": proxy or ("::1" if ":" in host else "127.0.0.1"),
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }


def _announce(host: str, port: int) -> None:
    """Tell the settings, the data folder and the console where the site is listening."""
    names = addresses.names_for(host)
    settings.ALLOWED_HOSTS += names
    own = f"http://{names[0]}:{port}"
    settings.SITE_URL = address = settings.PUBLIC_URL or own
    data_folder.remember_address(settings.DATA_DIR, address)
    print(f"Data is kept in {settings.DATA_DIR if connection.vendor == 'sqlite' else opening.whereabouts()}")
    if settings.PUBLIC_URL:
        print(f"Listening on {own}")
    if claim.is_open():
        print(f"Create the owner's account with this one-time link: {address}{claim.path()}")
    print(f"Marching Order is at {address}/ (Ctrl+C stops it)", flush=True)
