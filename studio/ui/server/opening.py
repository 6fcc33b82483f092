"""Opens the designer's browser on a server, through an address that works once.

Other users of a computer can read a browser's command line, so the address goes in a private file. Jupyter does the
same, but keeps its file in a hidden folder, which a snap browser cannot read. Under WSL the browser is outside Linux
and can read no such file, but a WSL system belongs to one Windows user.
"""

import atexit
import html
import os
import secrets
import tempfile
import threading
import webbrowser
from pathlib import Path
from urllib.parse import urlencode, urljoin

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.routing import PathMatches, Rule
from tornado.web import Application, RequestHandler
from traitlets.log import get_logger


def open_browser(server: Application, page: str, token: str, browser: str) -> None:
    """Open the address `page` in the named browser, or the default one. Only the first visit is given the token."""
    path, used = f"/open-{secrets.token_hex(24)}", False
    address, file = urljoin(page, path), None

    class Entrance(RequestHandler):
        @allow_unauthenticated
        def get(self) -> None:
            nonlocal used
            self.redirect(page if used else f"{page}?{urlencode({'token': token})}")
            used = True
            if file:
                file.unlink(missing_ok=True)

    try:
        program = webbrowser.get(browser or None)
        file = None if "WSL_DISTRO_NAME" in os.environ else _private_page(address)
    except (webbrowser.Error, OSError):
        get_logger().warning("No web browser could be opened. Open the printed address in one.")
        return
    # Ahead of all other routes, since Voilà's last one takes any path.
    server.default_router.rules.insert(0, Rule(PathMatches(path), Entrance))
    # Some browsers return only when they are closed, and the server must answer meanwhile.
    threading.Thread(target=program.open_new_tab, args=(file.as_uri() if file else address,), daemon=True).start()


def _private_page(address: str) -> Path:
    """Write a page that leads to an address, in the home folder, where only its owner can read it."""
    descriptor, name = tempfile.mkstemp(".html", "open-studio-", Path.home())
    with os.fdopen(descriptor, "w", encoding="utf-8") as page:
        page.write(f'<!doctype html><meta http-equiv="refresh" content="0; url={html.escape(address)}">')
    atexit.register(Path(name).unlink, missing_ok=True)
    return Path(name)
