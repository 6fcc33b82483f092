"""Starts the studio: in JupyterLab, or in Voilà for the same screens with no code."""

import os
from pathlib import Path

from studio.files.system import exists
from studio.files.writing import write_atomic, writing_to
from studio.games.warming import compiling_ahead
from studio.workspace.discovery import VARIABLE, game_in
from studio.workspace.starter import copy_starter

_PACKAGE = Path(__file__).parents[1]


def launch(boards: Path, app: bool, jupyter_args: list[str]) -> int:
    with compiling_ahead(game_in(boards)):
        from studio.ui.server.address import new_address
        from studio.ui.server.app import serve_app
        from studio.ui.server.lab import serve_lab

        copy_starter(boards)
        notebook = plant_notebooks(Path.cwd())
        os.environ[VARIABLE] = str(boards.resolve())
        if app:
            # Voilà runs every cell, so it never gets a notebook that anyone could have edited.
            serve_app(_PACKAGE / "ui" / "server" / "app.ipynb", jupyter_args, new_address())
        else:
            serve_lab(notebook, jupyter_args)
    return 0


def plant_notebooks(home: Path) -> Path:
    """Copy in whichever notebooks `home` lacks, and give the first to open."""
    # A wheel carries the notebooks inside the package; a checkout has them beside it.
    source = next(folder for folder in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks") if folder.is_dir())
    target = home / "notebooks"
    for notebook in source.glob("*.ipynb"):
        with writing_to(path := target / notebook.name):
            if not exists(path):
                write_atomic(path, notebook.read_bytes())
    return target / "design.ipynb"
