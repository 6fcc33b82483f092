"""Remakes the manual's pictures by doing each guide's steps in Chromium.

uv run python -m scripts.pictures                       # every picture
uv run python -m scripts.pictures month book            # those of two guides
uv run python -m scripts.pictures --dark --out /tmp/x   # to look over the dark theme
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.pictures import deductions
from scripts.pictures.camera import Desk
from scripts.pictures.guides import GUIDES
from tests.browser.driver import chromium

NAMES = [*GUIDES, "deductions"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("guides", nargs="*", metavar="GUIDE", help=", ".join(NAMES))
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2] / "docs" / "pictures")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.guides if name not in NAMES]:
        parser.error(f"there is no guide called {unknown[0]}. Choose from {', '.join(NAMES)}")
    for name in arguments.guides or NAMES:
        print(name, flush=True)
        (out := arguments.out / name).mkdir(parents=True, exist_ok=True)
        if name == "deductions":
            deductions.draw(out)
            continue
        with TemporaryDirectory() as home, chromium() as browser:
            GUIDES[name](Desk(browser, Path(home), out, arguments.dark))


if __name__ == "__main__":
    main()
