"""The real command, serving a data folder of its own on a free loopback port."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

COMMAND = Path(sys.executable).with_name("marching-order")
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}


class Server(NamedTuple):
    url: str
    claim_link: str | None


@contextmanager
def serving(data_dir):
    arguments = [COMMAND, "--port", "0", "--data-dir", data_dir]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as process:
        try:
            printed = ""
            while not (address := re.search(r"is at (\S+)/", printed)):
                line = process.stdout.readline()
                assert line, f"The server stopped after printing: {printed}"
                printed += line
            claim = re.search(r"link: (\S+)", printed)
            yield Server(address[1], claim and claim[1])
        finally:
            process.terminate()
