"""Opens the designer's browser on a server, through an address that works once.

Jupyter sends the browser to a file that holds the token. A snap browser, or one outside WSL, cannot read that file.
The token itself cannot go in the address, since other users of the computer can read a browser's command line.
"""

import secrets
import threading
import webbrowser
from urllib.parse import urlencode, urljoin

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.routing import PathMatches, Rule
from tornado.web import Application, RequestHandler
from traitlets.log import get_logger


def open_browser(server: Application, page: str, token: str, browser: str) -> None:
    """Open the address `page` in the named browser, or the default one. Only the first visit is given the token."""
    path, used = f"/open-{secrets.token_hex(24)}", False

    class Entrance(RequestHandler):
        @allow_unauthenticated
        def get(self) -> None:
            nonlocal used
            self.redirect(page if used else f"{page}?{urlencode({'token': token})}")
            used = True

    try:
        program = webbrowser.get(browser or None)
    except webbrowser.Error:
        get_logger().warning("No web browser was found. Open the printed address in one.")
        return
    # Ahead of all other routes, since Voilà's last one takes any path.
    server.default_router.rules.insert(0, Rule(PathMatches(path), Entrance))
    # Some browsers return only when they are closed, and the server must answer meanwhile.
    threading.Thread(target=program.open_new_tab, args=(urljoin(page, path),), daemon=True).start()
