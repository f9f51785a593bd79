"""Installs Flowerpoint as a user would, and runs the table from an empty folder.

python .ci/check_wheel.py                     a wheel built from this checkout
python .ci/check_wheel.py git+file://PATH     anything else that pip can install
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
PAGES = ("/", "/workshop", "/odds", "/compendium")


def install(folder: Path, requirement: str | None) -> Path:
    if requirement is None:
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", folder / "dist", ROOT]
        subprocess.run(build, check=True, capture_output=True)
        requirement = str(next((folder / "dist").glob("*.whl")))
    venv.create(folder / "venv", with_pip=True)
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pins = ["--constraint", ROOT / "constraints.txt"]
    subprocess.run([scripts / "pip", "install", "--quiet", *pins, requirement], check=True)
    return scripts / "flowerpoint"


def fetch(url: str) -> str:
    with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        return response.read().decode()


def wait_for(url: str) -> None:
    for _ in range(300):
        try:
            fetch(url)
        except OSError:
            time.sleep(0.2)
        else:
            return
    sys.exit("The installed server did not start.")


def check_table(command: Path, folder: Path) -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    site = f"http://127.0.0.1:{port}"
    serve = [command, "serve", "--no-browser", "--port", str(port), "--data", "data"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(f"{site}/healthz")
            pages = "".join(fetch(site + page) for page in PAGES)
            assets = set(re.findall(r'"(/static/[^"#]+)', pages))
            assert any(".css" in asset for asset in assets), "the pages name no styles"
            assert all(fetch(site + asset) for asset in assets)
        finally:
            server.terminate()
    return len(assets)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        command = install(Path(scratch), sys.argv[1] if sys.argv[1:] else None)
        empty = Path(scratch) / "empty"
        empty.mkdir()
        for example in ("jungle-ambush", "bridge-brawl"):
            play = [command, "play", example, "--auto", "--json"]
            assert json.loads(subprocess.check_output(play, cwd=empty))["rounds"] > 0
        assets = check_table(command, empty)
    print(f"The installed package plays both examples and serves its pages and {assets} assets.")


if __name__ == "__main__":
    main()
