"""Errors whose message is written for a designer, and is shown without a traceback."""

import copyreg
from collections.abc import Callable
from typing import Any


class StudioError(Exception):
    """Something that the designer can put right."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the error without calling `__init__`, whose arguments a subclass may change.

        An error that cannot be unpickled would hang a pool of processes.
        """
        return copyreg.__newobj__, (type(self), *self.args), self.__dict__  # type: ignore[attr-defined]


class InputError(StudioError, ValueError):
    """Input that cannot be read or written. Commands exit with 2."""


class BoardError(InputError):
    """A board that cannot be read or cannot exist. Says what is wrong and where."""


class Refused(StudioError, ValueError):
    """A request that was understood, but that a rule forbids or that cannot be met. Commands exit with 1."""


class NeedsConsent(Refused):
    """A change that is refused until the designer agrees. A screen asks, calls `agree`, and tries again."""

    def __init__(self, question: str, advice: str, agree: Callable[[], object]) -> None:
        super().__init__(f"{question} {advice}")
        self.question, self.agree = question, agree


class Cancelled(StudioError):
    """The user stopped a long job."""

    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)
