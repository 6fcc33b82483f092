"""The window round a screen: theme, keys, notices, dialogs, progress, and errors that show."""

import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import ipywidgets
import traitlets
from traitlets.log import get_logger

from studio.core.errors import Cancelled, NeedsConsent, Refused, StudioError
from studio.core.watch import Progress, Watch
from studio.drawing.palette import DARK, LIGHT, Palette
from studio.ui.kit.controls import Tone, button, progress, remark
from studio.ui.kit.html import Action, act, h
from studio.ui.kit.jobs import Job
from studio.ui.kit.panel import Panel, box
from studio.ui.kit.root import root_box
from studio.ui.kit.scripted import ScriptedWidget, script
from studio.workspace.review import designer
from studio.workspace.storage import journal

T = TypeVar("T")

# Cells, widget messages and jobs each run on a thread of their own, and `hold_canvas` is global.
# So all work on widgets, in every frame of a kernel, takes this lock.
_LOCK = threading.RLock()
# Every screen stands still while work under that lock waits for another program to finish with the folder.
_SECONDS_FOR_THE_FOLDER = 3.0


def _styles() -> str:
    kit = Path(__file__).parent
    sheets = sorted(kit.parent.rglob("*.css"), key=lambda path: (path.parent != kit, path))
    return "\n".join(path.read_text(encoding="utf-8") for path in sheets)


class _Window(ScriptedWidget):
    _esm = script(Path(__file__).with_name("frame.js"))
    _css = _styles()
    dark = traitlets.Bool().tag(sync=True)
    viewer = traitlets.Unicode().tag(sync=True)  # the tab that was used last
    browser = traitlets.Unicode().tag(sync=True)  # the same for all the tabs of its browser


class Frame:
    """The window round a screen. Display its `widget`, and fill it with `hold`."""

    def __init__(self, on_theme: Callable[[], None]) -> None:
        self._window = _Window(["ps-hidden"])
        self._window.observe(lambda _: self.guard(on_theme), "dark")
        self._window.observe(lambda change: designer.use_browser(change.new), "browser")
        self._body = box("body column")
        self._dialog, self._notice, self._progress = (Panel(self.guard, name) for name in ("overlay", "", ""))
        self._offer: Action | None = None
        self._on_close: Action | None = None
        self._is_error = False
        self._task, self._short_task, self._fading = Job(self.guard), Job(self.guard), Job(self.guard)
        self._short_progress = Panel(self.guard)
        corner = box("corner column", self._notice, self._short_progress, self._progress)
        self.widget = root_box(self._window, self._body, self._dialog, corner)

    @property
    def dark(self) -> bool:
        return self._window.dark

    @property
    def palette(self) -> Palette:
        return DARK if self.dark else LIGHT

    @property
    def busy(self) -> bool:
        """Whether a `task` is running."""
        return self._task.running or self.busy_briefly

    @property
    def busy_briefly(self) -> bool:
        """Whether a `short` task is running."""
        return self._short_task.running

    def hold(self, *widgets: ipywidgets.Widget) -> None:
        self._body.children = widgets

    def guard(self, function: Callable[..., object], *arguments: Any) -> None:
        """Run work on widgets, from any thread. An error in a callback is invisible unless it is shown."""
        with _LOCK, journal.waiting_at_most(_SECONDS_FOR_THE_FOLDER):
            try:
                function(*arguments)
            except Cancelled as stop:
                self.say(str(stop), "info")
            except NeedsConsent as refusal:
                self._ask_consent(refusal, lambda: function(*arguments))
            except StudioError as error:
                self.say(str(error), "bad")
            except Exception as error:
                get_logger().exception("The studio met an error")  # the kernel's log, in the server's terminal
                self.say(f"That did not work. {type(error).__name__}: {error}", "bad", details=traceback.format_exc())

    def _ask_consent(self, refusal: NeedsConsent, again: Action) -> None:
        """Ask in a notice, since a dialog would replace the one whose control is to be tried again."""

        def go_ahead() -> None:
            refusal.agree()
            self.guard(again)

        self.say(refusal.question, "warn", ("Go ahead", go_ahead), lasting=True)

    def say(
        self,
        text: str,
        tone: Tone = "good",
        offer: tuple[str, Action] | None = None,
        details: str = "",
        lasting: bool = False,
    ) -> None:
        """Show a notice, perhaps with one button such as Undo. It fades, unless it is bad or `lasting`."""
        self._offer, self._is_error = offer[1] if offer else None, tone == "bad"
        if tone == "bad" or lasting:
            self._fading.abandon()
        else:
            self._fading.later(10 if offer or tone == "warn" else 4, self.dismiss)
        self._notice.show(
            h(
                "div.toast",
                remark(tone, text, details and h("details", h("summary", "Details"), h("pre", details))),
                offer and button(offer[0], act(self._take, offer[1]), kind="small"),
                button("Dismiss", self.dismiss, icon="close", kind="bare quiet small"),
                role="alert" if tone == "bad" else "status",
            )
        )

    def dismiss(self) -> None:
        self._offer, self._is_error = None, False
        self._notice.show()

    def retract(self, offer: Action) -> None:
        """Dismiss the notice if it makes this offer or tells of an error, since the user has moved on."""
        if offer == self._offer or self._is_error:
            self.dismiss()

    def _take(self, offer: Action) -> None:
        self.dismiss()
        offer()

    def dialog(self, title: str, *body: object, wide: bool = False, on_close: Action | None = None) -> None:
        """Open the dialog, or patch the one that is open. `h("div.actions", …)` makes a row of buttons.

        `on_close` is called when it is closed, or gives way to another.
        """
        self._hand_over(on_close)
        close = button("Close", self.close_dialog, icon="close", kind="bare quiet", key="escape")
        self._dialog.show(
            h(
                "div.dialog",
                h("header", h("h2", title), close),
                h("div.dialog-body", body),
                cls="wide" if wide else None,
                role="dialog",
                aria_label=title,
                tabindex=-1,
            )
        )

    def confirm(self, title: str, text: str, label: str, action: Action, danger: bool = False) -> None:
        """Ask a question with one way forward. The action must close the dialog once it has worked."""
        go = button(label, action, kind="danger" if danger else "primary", autofocus=not danger)
        self.dialog(title, h("p", text), h("div.actions", button("Cancel", self.close_dialog), go))

    def close_dialog(self) -> None:
        self._hand_over(None)
        self._dialog.show()

    def shows_dialog(self, on_close: Action) -> bool:
        return on_close == self._on_close

    def _hand_over(self, on_close: Action | None) -> None:
        before, self._on_close = self._on_close, on_close
        if before and before != on_close:
            before()

    def task(self, text: str, work: Callable[[Watch], T], done: Callable[[T], object], short: bool = False) -> None:
        """Run a job that the user asked for, with progress and Cancel in the corner.

        One long job runs at a time. A `short` one, such as an approval, runs beside it.
        """
        job, panel = (self._short_task, self._short_progress) if short else (self._task, self._progress)
        if job.running:
            raise Refused("Another job is still running. Wait for it, or cancel it.")

        def show(state: Progress) -> None:
            panel.show(h("div.toast.late", progress(state, job.cancel)))

        def failed(error: Exception) -> None:
            if not isinstance(error, NeedsConsent):
                raise error
            self._ask_consent(error, lambda: self.task(text, work, done, short))

        show(Progress(text, None))
        job.start(work, done, progress=show, failed=failed, ended=panel.show)

    def download(self, name: str, data: bytes) -> None:
        """Have the browser save a file."""
        self._window.send({"name": name}, [data])
