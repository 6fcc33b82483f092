"""The outermost box of a screen, which says what to install if the page cannot show it.

A kernel cannot see which extensions its server has, and the two may be in different environments, as on a JupyterHub.
So the advice is always sent, in forms that need none of those extensions, and the page shows it only if one is missing.
"""

from functools import cache
from importlib.metadata import version
from typing import Any

import ipywidgets

_SERVER_PACKAGES = ("jupyterlab_widgets", "anywidget", "ipycanvas")
# ipywidgets draws an error in place of each widget whose extension is missing, or has another version.
_STYLE = """<style>
.ps-root:not(:has(.jupyter-widgets-error-widget)) > .ps-install,
.ps-root:has(.jupyter-widgets-error-widget) > :not(.ps-install) { display: none !important; }
</style>"""


@cache
def _advice() -> str:
    """Return the note. It is saved with a notebook and shown wherever widgets are not, so it must be true there too."""
    packages = " ".join(f"{name}=={version(name)}" for name in _SERVER_PACKAGES)
    return (
        '<div style="padding: 16px; font-size: 14px; line-height: 1.6">'
        "<b>Run this cell to show the studio.</b> If this note stays, the Jupyter server lacks a package.<br>"
        "Run this in the server's environment, or ask its administrator to. Then restart the server."
        f"<pre>pip install {packages}</pre></div>"
    )


class ShownInCell(ipywidgets.Box):
    """A box whose output holds the advice too, for a page that can show no widgets at all."""

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return super()._repr_mimebundle_(**options) | {"text/html": _advice()}


def root_box(*children: ipywidgets.Widget) -> ipywidgets.Box:
    advice = ipywidgets.HTML(_STYLE + _advice(), _dom_classes=["ps-install"])
    return ShownInCell([*children, advice], _dom_classes=["ps-root"])
