"""Starts the server: JupyterLab, or Voilà for the same screens with no code."""

import os
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path

from studio.files.writing import write_atomic
from studio.workspace.default import VARIABLE
from studio.workspace.starter import plant

_PACKAGE = Path(__file__).parents[1]
_LOOPBACK = "127.0.0.1"


def launch(boards: Path, app: bool, jupyter_args: list[str]) -> int:
    plant(boards)
    notebook = plant_notebooks(Path.cwd())
    os.environ[VARIABLE] = str(boards.resolve())
    (serve_app if app else _serve_lab)(notebook, jupyter_args)
    return 0


def plant_notebooks(home: Path) -> Path:
    """Copy in whichever notebooks `home` lacks, and give the first to open."""
    # A wheel carries the notebooks inside the package; a checkout has them beside it.
    source = next(folder for folder in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks") if folder.is_dir())
    target = home / "notebooks"
    for notebook in source.glob("*.ipynb"):
        if not (target / notebook.name).exists():
            write_atomic(target / notebook.name, notebook.read_bytes())
    return target / "design.ipynb"


def _serve_lab(notebook: Path, arguments: Sequence[str]) -> None:
    _prepare()
    from jupyterlab.labapp import LabApp

    defaults = {
        ("--ip", "--ServerApp.ip"): _LOOPBACK,
        ("--ServerApp.allow_root", "--allow-root"): "True",
        ("--LanguageServerManager.autodetect",): "False",  # the search runs npm, and holds up the first page
        ("--LabApp.default_url",): f"/lab/tree/notebooks/{notebook.name}",
        ("--ServerApp.root_dir", "--notebook-dir"): str(notebook.parents[1]),
        ("--LabApp.extra_labextensions_path",): str(Path(__file__).with_name("labextensions")),
    }
    server = LabApp.initialize_server(argv=_command_line(defaults, arguments))
    identity = server.identity_provider
    if not identity.token:  # switched off by a config file that was meant for some other server
        identity.token, identity.token_generated = secrets.token_hex(24), True
    server.start()


def serve_app(notebook: Path, arguments: Sequence[str]) -> None:
    """Serve one notebook with a kernel for each visitor, until interrupted."""
    _prepare()
    import voila.app

    class Voila(voila.app.Voila):
        @property
        def connection_url(self) -> str:
            """Where the browser is sent. Voilà leaves the token out, and adds a path, which the # makes harmless."""
            host = _LOOPBACK if self.ip in ("", "0.0.0.0") else self.ip
            return f"{self._url(host)}?token={self.identity_provider.token}#"

    defaults = {("--Voila.ip",): _LOOPBACK, ("--Voila.auto_token", "--token"): "True"}
    renamed = [word.replace("--ip", "--Voila.ip", 1) if word.startswith("--ip") else word for word in arguments]
    Voila.launch_instance(argv=[str(notebook), *_command_line(defaults, renamed)])


def _prepare() -> None:
    # A `python3` kernel from some other install would lack the studio.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    # An optional checker of web addresses, which jsonschema does without. It takes half of the server's start.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def _command_line(defaults: dict[tuple[str, ...], str], arguments: Sequence[str]) -> list[str]:
    """Flags outrank Jupyter's config files, which might open the server up. The user's own flags outrank ours."""
    given = {word.partition("=")[0] for word in arguments}
    return [*(f"{names[0]}={value}" for names, value in defaults.items() if given.isdisjoint(names)), *arguments]
