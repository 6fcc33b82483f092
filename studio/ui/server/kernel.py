"""The kernel that the studio's servers start.

A notebook's screen is run unasked, so nothing may be imported from the notebook's folder until the user runs a cell.
"""

import os
import sys

from studio.ui.place import reopened_at

SAFE_PATH = "PYTHONSAFEPATH"  # as a variable and not as -P, it holds for worker processes too


def main() -> None:
    from ipykernel.kernelapp import IPKernelApp

    def admit_folder(_: object) -> None:
        if reopened_at() is None and os.environ.pop(SAFE_PATH, ""):
            sys.path.append("")

    app = IPKernelApp.instance(ignore_cwd=True)
    app.initialize()
    assert app.shell
    app.shell.events.register("pre_run_cell", admit_folder)
    app.start()


if __name__ == "__main__":
    main()
