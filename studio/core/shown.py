"""Values that show themselves in a notebook cell."""

from collections.abc import Callable
from typing import ClassVar


class Shown:
    # Set by the package root, so that a value shows itself without importing the layers above it.
    as_html: ClassVar[Callable[[object], str]]

    def _repr_html_(self) -> str:
        return Shown.as_html(self)
