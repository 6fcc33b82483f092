"""A board's star and comments, for review and the editor, and the name that signs them."""

from contextlib import suppress

from markupsafe import Markup

from studio.core.errors import InputError
from studio.core.geometry import Cell
from studio.core.words import place
from studio.ui.kit.controls import button, field, short_form
from studio.ui.kit.html import Action, act, h
from studio.ui.screen import AppContext
from studio.ui.wording import status_chip
from studio.workspace import Entry
from studio.workspace.planning.planner import Planner, notice_name
from studio.workspace.review import designer
from studio.workspace.review.queue import ReviewQueue
from studio.workspace.storage.events import Act, Event
from studio.workspace.storage.stashes import FormStash
from studio.workspace.workspace import LONGEST_COMMENT

_ACTS = {Act.SENT_BACK: "asked for changes", Act.RESUBMITTED: "handed it back", Act.REJECTED: "rejected it"}
_DONE = {Act.COMMENTED: "Commented on {}.", Act.SENT_BACK: "Sent {} back.", Act.RESUBMITTED: "Handed {} back."}


def with_designer_name(context: AppContext, action: Action) -> None:
    """Do something that records who did it, asking for the designer's name if this is the first time."""
    if designer.chosen_name(context.workspace.folder):
        action()
    else:
        ask_name(context, action)


def ask_name(context: AppContext, then: Action) -> None:
    frame, folder = context.frame, context.workspace.folder

    def take(form: dict[str, str]) -> None:
        designer.choose_name(folder, form["name"])
        frame.close_dialog()
        then()

    name = h(
        "input.input",
        name="name",
        value=designer.name(folder),
        maxlength=designer.LONGEST_NAME,
        required=True,
        autofocus=True,
    )
    form = short_form(
        "Carry on",
        take,
        h("p.muted", "It signs your approvals, rejections and comments. It is asked once, and needs no account."),
        field("Your name", name),
    )
    frame.dialog("What is your name?", form)


class Discussion:
    """Shows and adds a board's comments and its star.

    `changed` must read the workspace again and redraw. With a `queue`, stars and comments go in its history.
    """

    def __init__(self, context: AppContext, changed: Action, queue: ReviewQueue | None = None) -> None:
        self._context, self._workspace, self._changed, self._queue = context, context.workspace, changed, queue
        self._planner = Planner(context.workspace, queue.history) if queue else context.planner
        self._stash = FormStash(context.workspace.folder, "review-comments" if queue else "comments")
        self._drafts = {name: str(text) for name, text in self._stash.recover().items()}  # typed and not sent, by board
        self._cells: dict[str, Cell] = {}  # the cell that each of those points at
        self._shown: tuple[str, Cell] | None = None  # the cell of a comment that was clicked
        self._sent = 0

    def lit(self, entry: Entry) -> tuple[Cell, ...]:
        """Return the cell to mark on the board."""
        cell = self._shown[1] if self._shown and self._shown[0] == entry.name else self._cells.get(entry.name)
        return (cell,) if cell else ()

    def point(self, entry: Entry, cell: Cell | None) -> None:
        """Make the next comment point at a cell. The same cell again makes it point at none."""
        if self._cells.pop(entry.name, None) != cell and cell:
            self._cells[entry.name] = cell
        self._shown = None
        self._changed()

    def star_button(self, entry: Entry) -> Markup:
        on = self._workspace.state().activity(entry).starred
        return button(
            "Star",
            act(self._star, entry.name, not on),
            icon="star",
            kind="bare star",
            key="*",
            aria_pressed=on,
            title="Take it off the shortlist" if on else "Put it on the shortlist",
        )

    def markup(self, entry: Entry, focus: bool = False) -> Markup:
        activity = self._workspace.state().activity(entry)
        approval = activity.decision if entry.approved else None
        events = sorted([*activity.comments, *filter(None, [approval])], key=lambda event: event.at)
        thread = [self._event(entry, event) for event in events] or h("p.muted", "Nobody has commented on this board.")
        return h(
            "div.discussion",
            activity.needs_changes and h("div", status_chip(entry.status, needs_changes=True)),
            h("div.scroll.discussion-thread", h("div.stack", thread)),
            self._form(entry, bool(activity.needs_changes), focus),
        )

    def _event(self, entry: Entry, event: Event) -> Markup:
        did = "approved it" if event.act is Act.APPROVED else _ACTS.get(event.act, "")
        cell = event.cell and button(
            place(event.cell).capitalize(),
            act(self._show, entry.name, event.cell),
            kind="small",
            aria_pressed=self._shown == (entry.name, event.cell),
            title="Mark it on the board",
        )
        return h(
            "article.discussion-event",
            h("p", h("b", event.by), f" {did}" if did else "", h("span.note", f" · {event.when}")),
            event.text and h("p.discussion-text", event.text),
            cell,
        )

    def _form(self, entry: Entry, sent_back: bool, focus: bool) -> Markup:
        name, cell, (rows, columns) = (
            entry.name,
            self._cells.get(entry.name),
            entry.board.size if entry.board else (0, 0),
        )
        options = [
            h("option", place(each).capitalize(), value="{} {}".format(*each), selected=each == cell)
            for each in ((row + 1, column + 1) for row in range(rows) for column in range(columns))
        ]
        where = h(
            "select.input.grow",
            h("option", "The whole board", value=""),
            options,
            aria_label="What the comment is about",
            data_change=act(self._choose_cell, entry),
        )
        second = ("Hand it back", Act.RESUBMITTED) if sent_back else ("Needs changes", Act.SENT_BACK)
        me = designer.chosen_name(self._workspace.folder)
        return h(
            "div.discussion-form",
            h(
                "textarea.input",
                self._drafts.get(name),
                rows=2,
                maxlength=LONGEST_COMMENT,
                aria_label="Comment",
                placeholder="Write a comment",
                autofocus=focus,
                data_input=act(self._type, name),
            ),
            h(
                "div.row.wrap",
                where,
                not entry.publication and button(second[0], act(self._send, entry, second[1])),
                button("Comment", act(self._send, entry, Act.COMMENTED), kind="primary"),
            ),
            me
            and button(
                f"Signed {me}", act(ask_name, self._context, self._changed), kind="small quiet", title="Change the name"
            ),
            id=f"ps-comment-{self._sent}-{entry.revision}",
        )

    def _type(self, name: str, text: str) -> None:
        self._drafts = {board: typed for board, typed in (self._drafts | {name: text}).items() if typed}
        with suppress(InputError):  # sending it tells of a folder that cannot be written
            self._stash.keep(self._drafts)

    def _star(self, name: str, on: bool) -> None:
        self._planner.star(on, name)
        self._changed()

    def _show(self, name: str, cell: Cell) -> None:
        self._shown = None if self._shown == (name, cell) else (name, cell)
        self._changed()

    def _choose_cell(self, entry: Entry, text: str) -> None:
        row, _, column = text.partition(" ")
        self.point(entry, (int(row), int(column)) if text else None)

    def _send(self, entry: Entry, what: Act) -> None:
        name, workspace = entry.name, self._workspace
        send = {Act.COMMENTED: workspace.comment, Act.SENT_BACK: workspace.send_back}.get(what, workspace.resubmit)

        def sign() -> None:
            event = send(name, self._drafts.get(name, ""), self._cells.get(name))
            self._type(name, "")
            self._cells.pop(name, None)
            self._sent += 1
            if what is Act.SENT_BACK and self._queue:
                self._queue.sent_back(entry, event)
            else:
                self._planner.signed(_DONE[what].format(notice_name(entry)), event)
            self._changed()

        if what is not Act.RESUBMITTED and not self._drafts.get(name, "").strip():
            advice = "Write what should change first." if what is Act.SENT_BACK else "Write the comment first."
            return self._context.frame.say(advice, "warn")
        with_designer_name(self._context, sign)
