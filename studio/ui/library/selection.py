"""The boards that are ticked in the library, and what can be done to them all at once."""

from collections.abc import Sequence

from markupsafe import Markup

from studio.ui.approving import approve_drafts
from studio.ui.discussion import with_designer_name
from studio.ui.kit.controls import button
from studio.ui.kit.html import Action, Handler, act, h
from studio.ui.screen import AppContext
from studio.ui.undoing import announce
from studio.workspace.planning.history import UndoEntry
from studio.workspace.state import State


class TickedBoards:
    def __init__(self, context: AppContext, changed: Action) -> None:
        self._context, self._planner, self._changed = context, context.planner, changed
        self.names: list[str] = []  # in the order that they were ticked
        self._asking = ""  # "tag" or "reject", while its field is shown
        self._typed = ""

    def keep_only(self, shown: Sequence[str]) -> None:
        """Untick the boards that a filter has hidden, so that nothing is done to them."""
        if self.names:
            among = set(shown)
            self.names = [name for name in self.names if name in among]

    def tick(self, name: str, on: bool) -> None:
        self.select([other for other in self.names if other != name] + ([name] if on else []))

    def select(self, names: Sequence[str]) -> None:
        self.names, self._asking = list(names), ""
        self._changed()

    def actions(self, state: State) -> list[object]:
        if self._asking:
            return [self._question()]
        starred = all(state.activity(state.named[name]).starred for name in self.names)
        dated = any(state.named[name].date for name in self.names)
        return [
            button("Unstar" if starred else "Star", act(self._star, not starred), icon="star", key="*"),
            button("Tag…", act(self._ask, "tag")),
            button("Approve", self._approve, icon="check"),
            button("Reject…", act(self._ask, "reject"), icon="close"),
            button("Unschedule", self._unschedule, icon="minus", disabled=not dated),
            button("Trash", self._trash, icon="trash", kind="danger"),
        ]

    def _question(self) -> Markup:
        tagging = self._asking == "tag"
        label = "Tag" if tagging else "Why are they rejected?"
        submit: Handler[dict[str, str]] = self._tag if tagging else self._reject
        return h(
            "form.row",
            h(
                "input.input",
                name="text",
                aria_label=label,
                placeholder=label,
                required=True,
                autofocus=True,
                data_input=self._type,
            ),
            button("Add the tag" if tagging else "Reject", None, kind="primary", type="submit"),
            tagging and button("Remove it", self._untag),
            button("Cancel", act(self._ask, ""), kind="quiet"),
            data_submit=submit,
        )

    def _ask(self, what: str) -> None:
        self._asking, self._typed = what, ""
        self._changed()

    def _type(self, text: str) -> None:
        self._typed = text

    def _done(self, done: UndoEntry) -> None:
        self._asking = ""
        announce(self._context, done, self._changed)

    def _star(self, on: bool) -> None:
        self._done(self._planner.star(on, *self.names))

    def _tag(self, form: dict[str, str]) -> None:
        self._done(self._planner.tag(form["text"], True, *self.names))

    def _untag(self) -> None:
        self._done(self._planner.tag(self._typed, False, *self.names))

    def _reject(self, form: dict[str, str]) -> None:
        with_designer_name(self._context, lambda: self._done(self._planner.reject(form["text"], *self.names)))

    def _unschedule(self) -> None:
        self._done(self._planner.unschedule(*self.names))

    def _trash(self) -> None:
        self._done(self._planner.trash(*self.names))

    def _approve(self) -> None:
        approve_drafts(self._context, set(self.names), self._changed)
