"""The one folder that holds everything a site stores."""

import os
import secrets
from pathlib import Path

import platformdirs

ENVIRONMENT_VARIABLE = "MARCHING_ORDER_DATA_DIR"


def prepare() -> Path:
    chosen = os.environ.get(ENVIRONMENT_VARIABLE) or platformdirs.user_data_dir(
        "marching-order", appauthor=False
    )
    folder = Path(chosen).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Made on the first start, and readable only by the site's user."""
    path = folder / "secret_key"
    path.touch(mode=0o600)
    if not path.read_text().strip():
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()


def remember_address(folder: Path, address: str) -> None:
    """For commands that print a link while the server runs elsewhere."""
    (folder / "address").write_text(address)


def last_address(folder: Path) -> str:
    path = folder / "address"
    return path.read_text().strip() if path.exists() else "http://127.0.0.1:8000"
