"""`flowerpoint smrpg roll 8` as a whole process, beside one that imports d20 and rolls.

d20 pins an old Lark under the same import name, so it gets a scratch environment of its own.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

from measuring import best_of, row

import flowerpoint

RUNS = 30


def wall_time(command):
    return best_of(
        1, lambda: subprocess.run(command, check=True, capture_output=True), time.perf_counter
    )


def main():
    # pip compiles d20 as it installs it, and leaves an editable package as it is.
    compileall.compile_dir(Path(flowerpoint.__file__).parent, quiet=1)
    roll = [Path(sys.executable).with_name("flowerpoint"), "smrpg", "roll", "8"]
    with tempfile.TemporaryDirectory() as scratch:
        venv.create(scratch, with_pip=True)
        python = Path(scratch) / ("Scripts" if os.name == "nt" else "bin") / "python"
        subprocess.run([python, "-m", "pip", "install", "d20"], check=True, capture_output=True)
        peer = [python, "-c", "import d20; print(d20.roll('8d6'))"]
        # By turns, so that a busy moment slows both.
        pairs = [(wall_time(roll), wall_time(peer)) for _ in range(RUNS)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    row("smrpg roll 8", ours, "d20", theirs, f"{ours / theirs:.2f}× its time", "1.5× or less")


if __name__ == "__main__":
    main()
