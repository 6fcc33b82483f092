"""JupyterLab, with the extension that runs a notebook's screen."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urljoin

from studio.ui.server import kernel_specs
from studio.ui.server.starting import CONNECTION, LOOPBACK, command_line, skip_slow_import


def serve_lab(notebook: Path, arguments: Sequence[str]) -> None:
    skip_slow_import()
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp

    from studio.ui.server.opening import open_browser

    defaults = {
        ("--ip", "--ServerApp.ip"): LOOPBACK,
        ("--ServerApp.allow_root", "--allow-root"): True,
        ("--ServerApp.kernel_spec_manager_class",): kernel_specs.CLASS_NAME,
        ("--ServerApp.kernel_websocket_connection_class",): CONNECTION,
        ("--LanguageServerManager.autodetect",): False,  # the search runs npm, and holds up the first page
        ("--LabApp.extension_manager",): "readonly",  # the usual one asks PyPI for its list
        ("--LabApp.default_url",): f"/lab/tree/notebooks/{notebook.name}",
        ("--ServerApp.root_dir", "--notebook-dir"): notebook.parents[1],
        ("--LabApp.extra_labextensions_path",): Path(__file__).with_name("labextensions"),
    }

    class ServerApp(serverapp.ServerApp):
        def init_server_extensions(self) -> None:
            """Start the extensions, except Voilà's preview, which runs any `voila.py` in the current folder."""
            self.jpserver_extensions["voila.server_extension"] = False
            super().init_server_extensions()

        def launch_browser(self) -> None:
            page = urljoin(self.connection_url, self.default_url)
            open_browser(self.web_app, page, self.identity_provider.token, self.browser)

    LabApp.serverapp_class = ServerApp
    server = LabApp.initialize_server(argv=command_line(defaults, arguments))
    server.no_browser_open_file = True  # or it prints the address of a file that some browsers cannot read
    identity = server.identity_provider
    if not identity.token:  # switched off by a config file that was meant for some other server
        identity.token, identity.token_generated = secrets.token_hex(24), True
    server.start()
