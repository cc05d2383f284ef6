"""How long `modbot --help` takes, beside Python alone and Python with typer.

python -m benchmarks.startup
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 20
COMMANDS = {
    "python -c pass": [sys.executable, "-c", "pass"],
    "python -c 'import typer'": [sys.executable, "-c", "import typer"],
    "modbot --help": [str(Path(sys.executable).with_name("modbot")), "--help"],
}


def seconds(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


if __name__ == "__main__":
    rounds = [[seconds(command) for command in COMMANDS.values()] for _ in range(RUNS)]
    for name, times in zip(COMMANDS, zip(*rounds, strict=True), strict=True):
        print(f"{name:26} median {statistics.median(times):.3f} s, slowest {max(times):.3f} s")
