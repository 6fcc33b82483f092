"""The reviewer's decisions, each on one key."""

from collections.abc import Sequence, Set

from markupsafe import Markup

from studio.core.errors import InputError, Refused
from studio.core.watch import Watch
from studio.core.words import counted
from studio.ui.calendar.state import Page
from studio.ui.discussion import with_designer_name
from studio.ui.kit.controls import button, field, remark, short_form
from studio.ui.kit.html import act, h
from studio.ui.undoing import undo_button
from studio.workspace import Entry
from studio.workspace.review.approval import CheckResult, Checks, approve_all
from studio.workspace.review.item import ReviewItem
from studio.workspace.review.queue import undecided

_REASONS = ("Too easy", "Too hard", "Too like another board", "Cluttered", "Not fun to solve")


class DecisionButtons(Page):
    """The buttons that approve, reject and skip a draft.

    Each action names its draft, so that a key pressed twice cannot decide one that nobody has seen.
    """

    _proving: Set[str] = frozenset()  # the drafts of the latest approval

    def buttons(self, entry: Entry, found: ReviewItem | None) -> Markup:
        name, checks = entry.name, found.checks if found else Checks()
        if checks.needs_exception:
            label, approve = "Approve as an exception…", act(self.ask_exception, name)
        elif self.calendar.state.activity(entry).needs_changes:
            label, approve = "Approve anyway…", act(self.ask_overruling, name)
        else:
            label, approve = "Approve", act(self.approve, name, entry.revision)
        choices = [
            (label, approve, "check", "primary", "a", bool(checks.failures) and not checks.needs_exception),
            (
                "Reject…",
                act(with_designer_name, self.calendar.context, act(self.ask_reason, name)),
                "close",
                "",
                "r",
                False,
            ),
            ("Skip", act(self.skip, name), "right", "", "s", False),
        ]
        waiting = len(self.calendar.queue.approvable(self.calendar.state))
        return h(
            "div.row.wrap.calendar-decisions",
            [
                button(text, action, icon=mark, kind=kind, key=key, disabled=off, data_hint=key.upper())
                for text, action, mark, kind, key, off in choices
            ],
            self.undo_button(),
            h("div.grow"),
            waiting > 1 and button(f"Approve all {waiting:,}…", self.ask_all, kind="quiet"),
        )

    def undo_button(self) -> Markup:
        return undo_button(self.calendar.context, self.calendar.refresh, self.calendar.queue.history, data_hint="U")

    def _in_hand(self, name: str) -> Entry | None:
        """Return the draft that a key was pressed for, unless an earlier press has decided it or is doing so."""
        entry = self.calendar.queue.current(self.calendar.state)
        if not entry or entry.name != name:
            return None
        if self.frame.busy_briefly and name in self._proving:
            self.frame.say("This board is being proved for approval. Wait for that, or cancel it.", "info")
            return None
        return entry

    def _still_waiting(self, name: str) -> Entry:
        """Return the draft that a dialog was opened for. If it has gone, the dialog stays, with what was typed."""
        if not (entry := next((each for each in undecided(self.workspace.state()) if each.name == name), None)):
            raise Refused("That board has been decided on or removed meanwhile, so nothing was done.")
        return entry

    def approve(self, name: str, revision: str) -> None:
        if entry := self._in_hand(name):
            if entry.revision != revision:
                raise Refused("The board changed just now, so it was not approved. Look at it again.")
            self._prove([entry], None, overrule=False)

    def ask_overruling(self, name: str) -> None:
        """Ask before approving a board that was sent back, since a reviewer may be pressing A without reading."""
        if entry := self._in_hand(name):
            text, approve = self.calendar.state.activity(entry).objection, act(self._prove, [entry], None, True)
            self.frame.confirm("Approve a board that was sent back?", text, "Approve it anyway", approve, danger=True)

    def _prove(self, entries: Sequence[Entry], exception: str | None, overrule: bool) -> None:
        def prove(watch: Watch) -> list[CheckResult]:
            return approve_all(self.workspace, entries, exception, watch=watch, overrule=overrule)

        def done(outcomes: Sequence[CheckResult]) -> None:
            try:
                self.calendar.queue.approved(entries, outcomes)
            finally:
                self.calendar.refresh()

        def start() -> None:
            self.frame.task("Proving", prove, done, short=True)
            self._proving = {entry.name for entry in entries}
            self.frame.close_dialog()

        with_designer_name(self.calendar.context, start)

    def ask_all(self) -> None:
        drafts = counted(len(self.calendar.queue.approvable(self.calendar.state)), "draft")
        text = "Each is proved and checked. Those that fail stay in the queue, with any that are skipped or sent back."
        self.frame.confirm(f"Approve {drafts}?", text, "Approve those that pass", self.approve_all)

    def approve_all(self) -> None:
        if waiting := self.calendar.queue.approvable(self.calendar.state):
            self._prove(waiting, None, overrule=False)

    def ask_exception(self, name: str) -> None:
        why = h("input.input", name="why", required=True, autofocus=True, placeholder="A holiday special")
        objection = self.calendar.state.activity(self._still_waiting(name)).objection
        form = short_form(
            "Approve",
            act(self.excuse, name, bool(objection)),
            remark("warn", f"{objection} Approving it overrules that.") if objection else None,
            field("Why need this board not fit its weekday?", why),
        )
        self.frame.dialog("Approve as an exception", form)

    def excuse(self, name: str, overrule: bool, form: dict[str, str]) -> None:
        if not form["why"].strip():
            raise InputError("Give a reason for the exception.")
        self._prove([self._still_waiting(name)], form["why"], overrule)

    def ask_reason(self, name: str) -> None:
        form = short_form(
            "Reject",
            act(self.reject, name),
            h("p.muted", "Its date is freed, and it will not be generated again."),
            h("div.row.wrap", [button(text, act(self.reject, name, {"why": text}), kind="small") for text in _REASONS]),
            field("Or your own reason", h("input.input", name="why", required=True, autofocus=True)),
        )
        self.frame.dialog("Why is it rejected?", form)

    def reject(self, name: str, form: dict[str, str]) -> None:
        done = self.calendar.queue.reject(self._still_waiting(name), form["why"])
        self.calendar.tell(done if done.warning else None)

    def skip(self, name: str) -> None:
        if entry := self._in_hand(name):
            self.calendar.queue.skip(entry)
            self.calendar.draw()

    def start_over(self) -> None:
        self.calendar.queue.start_over()
        self.calendar.refresh()
