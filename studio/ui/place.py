"""Where a designer is in the studio. The page keeps it, and hands it back after a reload or a restart of the kernel."""

import datetime as dt
import os
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode


class Place(NamedTuple):
    """A place in the studio, as text from an address. Any part may be blank or out of date."""

    workspace: str = ""
    screen: str = ""
    page: str = ""
    name: str = ""
    date: str = ""

    def __str__(self) -> str:
        return urlencode({key: value for key, value in self._asdict().items() if value})

    @property
    def day(self) -> dt.date | None:
        with suppress(ValueError):
            return dt.date.fromisoformat(self.date)
        return None


def reopened_at() -> Place | None:
    """Return the place that the page asks for as it loads, or None if the user is running this cell."""
    from IPython import get_ipython

    if "VOILA_BASE_URL" in os.environ:
        text = dict(parse_qsl(os.environ.get("QUERY_STRING", ""))).get("place", "")
    else:
        request = getattr(get_ipython(), "parent_header", None) or {}
        if (text := request.get("metadata", {}).get("studioPlace")) is None:
            return None
    return Place(**{key: value for key, value in parse_qsl(text) if key in Place._fields})
