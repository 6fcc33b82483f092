"""What starting either server involves."""

import sys
from collections.abc import Mapping, Sequence

LOOPBACK = "127.0.0.1"
CONNECTION = "studio.ui.server.connection.PromptConnection"


def command_line(defaults: Mapping[tuple[str, ...], object], arguments: Sequence[str]) -> list[str]:
    """Return the user's flags after our defaults. These are flags too, so that they outrank any config file."""
    given = {word.partition("=")[0] for word in arguments}
    return [*(f"{names[0]}={value}" for names, value in defaults.items() if given.isdisjoint(names)), *arguments]


def skip_slow_import() -> None:
    """Keep jsonschema from importing an optional checker of web addresses, which takes half of a server's start."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
