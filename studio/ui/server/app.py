"""Voilà: one of the package's notebooks with no code on show, and a kernel for each page."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tornado.ioloop import IOLoop

from studio.ui.server import kernel_specs
from studio.ui.server.address import Address
from studio.ui.server.network import lan_addresses
from studio.ui.server.starting import CONNECTION, LOOPBACK, command_line, skip_slow_import

_ALL_ADAPTERS = ("", "0.0.0.0")


def serve_app(
    notebook: Path, arguments: Sequence[str], address: Address, listening: Callable[[Address], object] = lambda _: None
) -> None:
    """Serve until interrupted. `listening` gets the address in use, whose port differs if that asked for was taken."""
    skip_slow_import()
    import voila.app

    from studio.ui.server import kernel_limit
    from studio.ui.server.opening import open_browser

    class Voila(voila.app.Voila):
        def load_config_file(self, *_: object, **__: object) -> None:
            """Load no config file.

            They are code, are sought in the current folder too, and can switch the token off.
            """

        def setup_template_dirs(self) -> None:
            super().setup_template_dirs()
            self.template_paths.insert(0, str(Path(__file__).with_name("templates")))

        def init_settings(self) -> dict[str, Any]:
            self.token: str = self.token or address.token
            self.cookie_secret = hashlib.sha256(f"cookie {self.token}".encode()).digest()
            # Reading this sets the cookie without which a closing page's request to end its kernel is refused.
            self.voila_configuration.prelaunch_hook = lambda handler, notebook, cwd: handler.xsrf_token and notebook
            settings: dict[str, Any] = super().init_settings()
            self.identity_provider.token_generated = True  # or the printed address leaves the token out
            return settings

        def listen(self) -> None:
            IOLoop.current().add_callback(lambda: listening(Address(self.token, self.port)))
            super().listen()

        @property
        def display_url(self) -> str:
            """The addresses to print. Voilà would give this computer's name, which a phone can seldom look up."""
            if self.ip not in _ALL_ADAPTERS or self.custom_display_url:
                return super().display_url
            if not (hosts := lan_addresses()):
                alone = "This computer is on no network, so no other can join."
                return f"{self.page_at(LOOPBACK)}?token={self.token}\n{alone}"
            return "\nor, if a device cannot reach that:\n".join(f"{self.page_at(h)}?token={self.token}" for h in hosts)

        def launch_browser(self) -> None:
            page = self.page_at(LOOPBACK if self.ip in _ALL_ADAPTERS else self.ip)
            open_browser(self.app, page, self.token, self.browser)

        def page_at(self, host: str) -> str:
            return f"http://{host}:{self.port}{self.base_url}"

    defaults = {
        ("--Voila.ip",): LOOPBACK,
        ("--Voila.port", "--port"): address.port,
        ("--VoilaConfiguration.kernel_spec_manager_class",): kernel_specs.CLASS_NAME,
        ("--VoilaConfiguration.multi_kernel_manager_class",): kernel_limit.CLASS_NAME,
        ("--Voila.kernel_websocket_connection_class",): CONNECTION,
        ("--VoilaConfiguration.allow_template_override",): "NO",
        # For a page that went without a word, as a phone's does. A kernel with a page connected is never ended.
        ("--MappingKernelManager.cull_idle_timeout",): 120,
        ("--MappingKernelManager.cull_interval",): 30,
        # A restarted kernel would be empty. One that is gone makes its page load again.
        ("--KernelRestarter.restart_limit",): 0,
    }
    renamed = [word.replace("--ip", "--Voila.ip", 1) if word.startswith("--ip") else word for word in arguments]
    Voila.launch_instance(argv=[str(notebook), *command_line(defaults, renamed)])
