"""What commands share: options, output, progress and exit statuses.

A command raises a `StudioError` to stop with its message and status, or `typer.Exit` when it has said all.
"""

import json
import os
import re
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from studio.core.errors import Cancelled, InputError, Refused, StudioError
from studio.core.watch import Progress, Watch, compiling
from studio.files.dates import read_date
from studio.files.system import expand_home

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress as Bar

    from studio.workspace import Entry, Workspace
    from studio.workspace.state import State

UNFIT, BAD_INPUT, INTERRUPTED = 1, 2, 130
DEFAULT_BOARDS = Path("boards")

Boards = Annotated[Path, typer.Option("--boards", metavar="DIR", help="The workspace's folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]

_SECONDS_BETWEEN_LINES = 2
_SECONDS_TO_BEGIN = 10  # a job stands at 0% while the solver loads, which is not worth a line
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def exit_status(error: StudioError) -> int:
    return INTERRUPTED if isinstance(error, Cancelled) else UNFIT if isinstance(error, Refused) else BAD_INPUT


def console(*, stderr: bool = False) -> "Console":
    """Return a console that reads no markup, so that a title such as `[red]` stays text."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def printable(text: str) -> str:
    """Replace control characters, so that a file's text cannot send commands to the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def say(text: str = "", style: str | None = None, accents: Mapping[str, str] | None = None) -> None:
    """Print a result on standard output. `accents` gives a style to whatever matches each pattern."""
    if sys.stdout.isatty():
        from rich.text import Text

        line = Text(printable(text), style or "")
        for pattern, accent in (accents or {}).items():
            line.highlight_regex(pattern, accent)
        console().print(line)
    else:
        print(printable(text))


def complain(text: str, style: str = "red") -> None:
    """Print an error or a warning on standard error."""
    console(stderr=True).print(printable(text), style=style)


def say_json(value: object) -> None:
    print(json.dumps(value, default=str), flush=True)


@contextmanager
def watching() -> Iterator[Watch]:
    """Give a watch that shows progress on standard error, and that Ctrl-C cancels. A second Ctrl-C stops at once."""
    with ExitStack() as stack:
        watch = Watch(_Meter(stack).show)

        def interrupt(*_: object) -> None:
            if compiling.is_set():  # which heeds no watch, and may swallow an exception or print it
                stack.close()
                sys.stdout.flush()
                os._exit(INTERRUPTED)
            if watch.cancelled:
                raise KeyboardInterrupt
            watch.cancel()

        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        stack.callback((done := threading.Event()).set)
        threading.Thread(target=_explain_compiling, args=(done,), daemon=True).start()
        yield watch


def _explain_compiling(done: threading.Event) -> None:
    while not done.wait(0.2):
        if compiling.is_set():
            print("Compiling. This happens only on the first run.", file=sys.stderr, flush=True)
            return


class _Meter:
    """A bar on a terminal, and a line every few seconds in a log."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._bar: Bar | None = None
        self._logged: float | None = None

    def show(self, progress: Progress) -> None:
        text, share = printable(progress.text), progress.share
        if sys.stderr.isatty():
            bar = self._bar or self._start()
            bar.update(bar.task_ids[0], description=text, completed=share or 0, total=None if share is None else 1)
        elif self._logged is None:  # the wait before the first report is start-up, and says nothing of the job
            self._logged = time.monotonic()
        elif time.monotonic() - self._logged > (_SECONDS_TO_BEGIN if share == 0 else _SECONDS_BETWEEN_LINES):
            self._logged = time.monotonic()
            print(text if share is None else f"{text} ({share:.0%})", file=sys.stderr, flush=True)

    def _start(self) -> "Bar":
        from rich import progress

        columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn()
        self._bar = progress.Progress(
            *columns, console=console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
        )
        self._bar.add_task("", total=None)
        return self._stack.enter_context(self._bar)


@contextmanager
def showing_warnings() -> Iterator[None]:
    """Print the warnings of a Python call as plain sentences."""
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        yield
    for warning in caught or ():
        complain(str(warning.message), "yellow")


def open_workspace(boards: Path, *files: str, damaged: bool = False) -> "Workspace":
    """Open an existing workspace, and refuse unreadable settings or records unless `damaged` allows them.

    If no `--boards` was given and the `files` lie in another workspace, that one is opened.
    """
    from studio.workspace import Workspace
    from studio.workspace.migrations.difficulty_model import refit_is_due, upgrade_notice
    from studio.workspace.storage.layout import SETTINGS

    folders = {path.parent for path in map(expand_home, files) if path.is_file()}
    if boards == DEFAULT_BOARDS and len(folders) == 1 and ((home := folders.pop()) / SETTINGS).is_file():
        boards = home
    if not expand_home(boards).is_dir():
        raise InputError(f"{boards}: there is no such workspace. Name one with --boards, or run `studio` to make one")
    workspace = Workspace(boards)
    state = workspace.state() if damaged else workspace.state().sound()
    for text in filter(None, (upgrade_notice(workspace.folder, state.settings), None if damaged else state.unfinished)):
        complain(text, "yellow")
    if not damaged and refit_is_due(workspace.folder, state):
        from studio.results.fit.refitting import refit

        with watching() as watch:
            told = refit(workspace, watch)
        complain(told, "yellow")
    return workspace


def find_entry(folder: Path, state: "State", text: str) -> "Entry":
    """Return the board that an argument means: a path, a file's name in the workspace, or a date."""
    path = expand_home(text)
    if path.is_file() and not path.parent.samefile(folder):
        raise InputError(f"{text} is not in the workspace {folder}. Copy it there, or name its folder with --boards")
    name = path.name if path.is_file() else text
    if entry := state.named.get(name) or state.named.get(f"{name}.toml"):
        return entry
    if not text[:1].isdigit() or text.lower().endswith(".toml"):
        raise InputError(f"{text}: there is no such board in {folder}")
    entries = state.calendar.get(date := read_date(text, "date"), ())
    if len(entries) != 1:
        raise InputError(f"{date} has {len(entries)} boards. Name the file" if entries else f"{date} has no board")
    return entries[0]
