"""What a screen is, and what it is given."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import ipywidgets

from studio.core.board import Board
from studio.ui.kit.frame import Frame
from studio.ui.kit.jobs import BackgroundResult, Job
from studio.ui.kit.panel import dispose
from studio.workspace.planning.planner import Planner
from studio.workspace.workspace import Workspace


class Navigation(NamedTuple):
    """What a screen is opened on. With nothing set, it carries on where it was."""

    name: str | None = None  # a board of the workspace
    date: dt.date | None = None  # a day to show, or to design a board for
    board: Board | None = None  # a board that may not be saved
    source: str = ""  # for the way back from a play: "review" or "calendar"
    page: str = ""  # one of the screen's own tabs


@dataclass
class AppContext:
    """What the screens of one workspace share."""

    frame: Frame
    workspace: Workspace
    go: Callable[[str, Navigation], None]  # to a screen by name
    editing: Navigation = Navigation()  # noqa: RUF009 - what the editor holds now
    answers_seen: set[str] = field(default_factory=set)  # fingerprints of boards whose answers a player here has seen

    @cached_property
    def planner(self) -> Planner:
        """The planner that all screens share, so that Undo always takes back the calendar's latest change."""
        return Planner(self.workspace)

    def edit(self, name: str) -> None:
        self.go("design", Navigation(name=name))


class Screen(ABC):
    """One screen of the studio. Its `widget` is `box("screen", …)`, which fills the window under the header."""

    widget: ipywidgets.Widget
    in_view = False  # kept by the shell

    def __init__(self, context: AppContext) -> None:
        self.context, self.frame, self.workspace = context, context.frame, context.workspace

    def enter(self, visit: Navigation) -> None:
        """Show the screen, which has just come into view."""
        self.refresh()

    def bookmark(self) -> Navigation:
        """Return where the designer is in this screen. It is called often, so keep it cheap."""
        return Navigation()

    def resume(self, bookmark: Navigation) -> None:  # noqa: B027 - a screen of one page is already there
        """Go back to a bookmark, just after `enter` in a new kernel. Pass over any part that no longer exists."""

    @abstractmethod
    def refresh(self) -> None:
        """Draw again. Called, while it is in view, when the workspace's files or the theme change."""

    def leave(self) -> None:  # noqa: B027 - most screens have nothing to stop
        """Stop any work, since the screen has gone out of view."""

    def secure(self) -> None:  # noqa: B027 - most screens hold no work
        """Store whatever closing the workspace would lose. Raises if it cannot."""

    def close(self) -> None:
        """Stop the screen's jobs and free its widgets, since the workspace is being closed."""
        for held in vars(self).values():
            if isinstance(held, Job):
                held.abandon()
            elif isinstance(held, BackgroundResult):
                held.forget()
        dispose(self.widget)
