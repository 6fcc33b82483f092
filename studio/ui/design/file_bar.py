"""The bar above the verdict: new, open, save, duplicate, delete, and the questions that they raise."""

import datetime as dt
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from markupsafe import Markup

from studio.core.board import Board, Labels
from studio.core.errors import InputError, StudioError
from studio.core.words import day_name
from studio.games import game_of
from studio.ui.design.document import Document
from studio.ui.design.opening import OpenDialog
from studio.ui.design.state import DesignState
from studio.ui.design.versions import VersionsDialog
from studio.ui.editor.differences import comparison
from studio.ui.kit.controls import button, chip, remark
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import Job
from studio.ui.undoing import announce
from studio.ui.withdrawal import Withdrawal
from studio.ui.wording import status_chip
from studio.workspace.entry import Entry
from studio.workspace.storage import journal
from studio.workspace.workspace import Conflict

_SECONDS_BEFORE_WAITING = 0.1


class FileBar:
    def __init__(self, design: DesignState) -> None:
        self._design, self._frame, self._workspace = design, design.frame, design.workspace
        self._opening = OpenDialog(design, self.replace)
        self._versions = VersionsDialog(design, self.replace)
        self._waiting = Job(design.frame.guard)
        self.withdrawal = Withdrawal(design.context, design.reread)
        self._next: Callable[[], Document] | None = None

    def render(self) -> list[object]:
        document = self._design.document
        entry, dirty = document.entry, document.dirty
        kept = not entry or document.published
        rename = act(self._design.open_tab, "details", True)
        return [
            h(
                "div.row",
                h(
                    "h2",
                    h("button.clip.design-title", document.title, type="button", title="Rename it", data_click=rename),
                ),
                dirty and chip("Unsaved", "warn", "edit"),
                h("span.grow"),
                document.date and h("span.note.design-date", self._day(document.date)),
                entry and [self._status(entry), self._design.discussion.star_button(entry)],
            ),
            h(
                "div.row.design-files",
                button("New", self.new, icon="plus"),
                button("Open", self._opening.open, icon="folder", key="mod+o"),
                button("Save", self.save, icon="save", key="mod+s", kind="primary" if dirty else ""),
                button("Versions", self._versions.open, icon="clock", kind="bare", disabled=not entry),
                button("Duplicate", self.duplicate, icon="copy", kind="bare"),
                button("Move to the trash", self.trash, icon="trash", kind="bare", disabled=kept),
                h("span.grow"),
                self._design.editor.game.can_play and button("Play it", self.play, icon="play"),
            ),
            document.trouble and remark("warn", document.trouble, not entry and " Save keeps this as a new draft."),
        ]

    def _day(self, date: dt.date) -> str:
        """Name the board's day, with its number unless the title is that already."""
        state, document = self._design.state, self._design.document
        number = f"No. {state.number(date):,}"
        shown = state.origin and state.number(date) > 0 and number != document.title
        return f"{number} · {day_name(date)}" if shown else day_name(date)

    def _status(self, entry: Entry) -> Markup | None:
        document = self._design.document
        if document.trouble:
            return None
        if document.would_lapse and not document.published:
            return chip("Saving ends approval", "warn")
        return status_chip(entry.status, bool(self._design.state.activity(entry).needs_changes))

    # Changing which board is open

    def replace(self, make: Callable[[], Document]) -> None:
        """Open another document, asking first if that would lose edits."""
        self._design.reread()  # its file may have been deleted a moment ago
        self._next, document = make, self._design.document
        if not document.dirty:
            return self._go_on()
        choices = [
            button("Discard it" if document.is_last_copy else "Discard them", self._go_on, kind="danger"),
            button("Keep editing", self._frame.close_dialog),
            button("Save first", self._save_and_go_on, kind="primary", autofocus=True),
        ]
        text = f"“{document.title}” has changes that are not saved."
        if document.is_last_copy:
            text = f"This is the only copy of “{document.title}”. {document.trouble}"
        self._frame.dialog("Unsaved changes", h("p", text), h("div.actions", choices))

    def _save_and_go_on(self) -> None:
        if self.saved():
            self._go_on()

    def _go_on(self) -> None:
        design, make, self._next = self._design, self._next, None
        self._frame.close_dialog()
        if make:
            document = make()
            with suppress(StudioError):  # a stash that cannot be removed is only offered again
                design.document.discard()
            design.open(document)
            self._stop_waiting()
        design.reread()

    def new(self, date: dt.date | None = None) -> None:
        def make() -> Document:
            design = self._design
            asked = design.state.settings.day_plan(date) if date else None
            weekday = date.weekday() if date else design.editor.weekday or 0
            blank = design.editor.game.editing.blank(asked.shape if asked else design.state.settings.week[weekday])
            if asked and asked.picture:
                blank = asked.picture.labelled(Labels(title=asked.special))
            document = Document(self._workspace, blank)
            document.planned, document.editor.weekday = date, weekday
            return document

        self.replace(make)

    def open(self, name: str) -> None:
        self._design.reread()
        entry = self._design.document.entry
        if not entry or entry.name != name:
            self.replace(lambda: Document.of_file(self._workspace, name))

    def take_in(self, board: Board) -> None:
        self.replace(lambda: Document.of_unsaved(self._workspace, board))

    def of_this_game(self, board: Board) -> Board:
        if (game := game_of(board)) is not self._design.editor.game:
            raise InputError(f"this is a {game.title} board. Switch to a {game.title} workspace, at the top right")
        return board

    # Saving

    def saved(self) -> Entry | None:
        """Save if need be. None means that the designer has a question to answer first."""
        document = self._design.document
        if document.published and document.would_lapse:
            self._offer_copy()
            return None
        if document.outdated_hints:
            self._ask_about_hints()
            return None
        try:
            return document.save()
        except Conflict as conflict:
            self._offer_choice(conflict)
            return None
        finally:
            self._design.reread()

    def _offer_choice(self, conflict: Conflict) -> None:
        theirs = conflict.theirs
        label = "Keep both" if theirs else "Save as new"
        choices = [button(label, self._keep_both, kind="primary", autofocus=True)]
        advice, differences = "Your version can go in a new file, which leaves that one as it is.", None
        if theirs and theirs.board:
            choices.insert(0, button("Reload theirs", act(self._reload, theirs.name)))
            advice += " Reloading takes their grid, and keeps any words that you typed."
            differences = comparison(self._design.editor.board, theirs.board, self._frame.palette)
        self._frame.dialog(
            "The file has changed", h("p", f"{conflict} {advice}"), differences, h("div.actions", choices)
        )

    def _ask_about_hints(self) -> None:
        choices = [
            button("They still hold", act(self._settle_hints, True)),
            button("Use the studio's words", act(self._settle_hints, False), kind="primary", autofocus=True),
        ]
        self._frame.dialog(
            "Do your hints still hold?",
            h("p", "You worded these hints before the puzzle changed, so they may now mislead a player."),
            [h("p.muted", f"“{text}”") for text in self._design.document.outdated_hints],
            h("p.note", "Either way, the version before this one keeps them."),
            h("div.actions", choices),
        )

    def _settle_hints(self, hold: bool) -> None:
        document = self._design.document
        editor, dropped = document.editor, [] if hold else document.outdated_hints
        editor.labels = editor.labels._replace(
            hints=tuple(hint for hint in editor.labels.hints if hint[2] not in dropped)
        )
        document.hints_checked_for = editor.board.identity
        self._frame.close_dialog()
        self.save()

    def _offer_copy(self) -> None:
        date = self._design.document.date
        choices = [
            button("Withdraw the day…", act(self.withdrawal.offer, str(date))),
            button("Save as a new draft", self._keep_both, kind="primary", autofocus=True),
        ]
        text = f"Players may have this puzzle for {day_name(date)}, so it cannot change unless that day is withdrawn."
        self._frame.dialog("This board is published", h("p", text), h("div.actions", choices))

    def save(self) -> None:
        """Save now, or in the background as soon as another program has finished with the folder."""
        planned = self._design.document.date
        try:
            with journal.waiting_at_most(_SECONDS_BEFORE_WAITING):
                entry = self.saved()
        except journal.Busy:
            wait = partial(journal.wait_until_free, self._workspace.folder)
            self._waiting.start(wait, lambda _: self.save())
            text = "Another program is changing the folder. The board is saved as soon as it has finished."
            return self._frame.say(text, "info", ("Cancel", self._waiting.abandon), lasting=True)
        if not entry:
            return
        if planned and not entry.date:
            self._frame.say(f"Saved with no date, since {day_name(planned)} has a board now.", "warn")
        else:
            self._frame.say(f"Saved as {entry.name}.")

    def _stop_waiting(self) -> None:
        if self._waiting.running:
            self._waiting.abandon()
            self._frame.retract(self._waiting.abandon)

    def _reload(self, name: str) -> None:
        self._design.document.reload(self._workspace.entry(name))
        self._frame.close_dialog()
        self._design.reread()

    def _keep_both(self) -> None:
        self._frame.say(f"Saved as {self._design.document.save_copy().name}.")
        self._frame.close_dialog()
        self._design.reread()

    def duplicate(self) -> None:
        editor = self._design.editor
        editor.board.validate()
        if title := editor.labels.title.strip():
            editor.labels = editor.labels._replace(title=f"Copy of {title}")
        self._keep_both()

    def trash(self) -> None:
        design = self._design
        if entry := design.document.entry:
            done = design.context.planner.trash(entry.name)
            if design.document.dirty:
                design.reread()
            else:
                self.new()
            announce(design.context, done, act(self._reopen_if_back, entry.name))

    def _reopen_if_back(self, name: str) -> None:
        self._design.reread()
        if name in self._design.state.named:
            self.open(name)

    def show_like(self) -> None:
        self._opening.library.open_like(self._design.board)

    def play(self) -> None:
        self._design.context.go("play", self._design.context.editing)
