"""Prints every figure: `.venv/bin/python -m benchmarks`. It takes about twenty minutes when idle."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
RUN = [sys.executable, "-m"]
COMMANDS = [
    [*RUN, "benchmarks.pages"],
    [*RUN, "benchmarks.crowd"],
    [str(ROOT / "scripts/with-postgres"), *RUN, "benchmarks.crowd"],
    [*RUN, "benchmarks.crowd", "paced"],
    [*RUN, "benchmarks.undoing"],
    [*RUN, "benchmarks.full_campaign"],
    [*RUN, "benchmarks.large_roster"],
    [*RUN, "benchmarks.forecast"],
    [*RUN, "benchmarks.routes"],
    [*RUN, "benchmarks.pictures"],
    [*RUN, "benchmarks.guessing"],
]

failures = 0
for command in COMMANDS:
    print(f"\n{command[-1]}", flush=True)
    # A DATABASE_URL of the caller's would be filled with the benchmark's campaigns.
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    failures += subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode != 0
sys.exit(failures > 0)
