"""Telling of a change to the calendar, with its way back."""

from markupsafe import Markup

from studio.ui.kit.controls import button
from studio.ui.kit.html import Action, act
from studio.ui.screen import AppContext
from studio.workspace.planning.history import UndoEntry


def announce(context: AppContext, done: UndoEntry, changed: Action) -> None:
    changed()
    text, offer = f"{done.text}\n{done.warning}".strip(), ("Undo", act(undo, context, changed))
    context.frame.say(text, "warn" if done.warning else "good", offer)


def undo(context: AppContext, changed: Action) -> None:
    try:
        if undone := context.planner.history.undo():
            context.frame.say(f"Undone: {undone.text}\n{undone.warning}".strip(), "warn" if undone.warning else "info")
    finally:
        changed()


def undo_button(context: AppContext, changed: Action) -> Markup:
    last = context.planner.history.last
    title = f"Undo: {last.text}" if last else "Nothing to undo"
    action = act(undo, context, changed)
    return button("Undo", action, icon="undo", kind="quiet", key="u mod+z", disabled=not last, title=title)
