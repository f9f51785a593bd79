"""The fault run: kill a server 200 times under play, and find every command exactly once."""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.kills import kill_run
from tests.support.server import Server

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        counts = kill_run(server, parser.parse_args().kills)
    print(", ".join(f"{what}: {count:,}" for what, count in counts.items()))
    print("Every acknowledged command is there exactly once, and every table opens.")
