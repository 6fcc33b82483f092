"""Tells of a change with its way back, and carries out every Undo of the workspace's history."""

from markupsafe import Markup

from studio.core.errors import StudioError
from studio.ui.kit.controls import button
from studio.ui.kit.html import Action, act
from studio.ui.screen import AppContext
from studio.workspace.planning.history import History, UndoEntry


def announce(context: AppContext, done: UndoEntry, changed: Action) -> None:
    """Redraw, and show a notice of a recorded change. Its Undo takes back that change, whatever has happened since."""
    changed()
    text, offer = f"{done.text}\n{done.warning}".strip(), ("Undo", act(undo, context, done, changed))
    context.frame.say(text, "warn" if done.warning else "good", offer)


def undo_button(context: AppContext, changed: Action, history: History | None = None, **look: str) -> Markup:
    """Return a button that names the last change and takes it back."""
    last = (history or context.planner.history).last
    title = f"Undo: {last.text}" if last else "Nothing to undo"
    action = last and act(_undo_last, context, last, changed)
    look = look or {"kind": "quiet"}
    return button("Undo", action, icon="undo", key="u mod+z", disabled=not last, title=title, **look)


def undo(context: AppContext, done: UndoEntry, changed: Action) -> None:
    """Take back one change and say so. If that fails, the notice offers it again."""
    _attempt(context, done, changed, ("Try again", act(undo, context, done, changed)))


def _undo_last(context: AppContext, done: UndoEntry, changed: Action) -> None:
    """Undo the latest change. If that cannot be done, the notice offers to let it stand and go on."""
    _attempt(context, done, changed, ("Let it stand", act(_let_stand, context, done, changed)))


def _attempt(context: AppContext, done: UndoEntry, changed: Action, otherwise: tuple[str, Action]) -> None:
    history = context.planner.history
    try:
        undone = history.undo(done) or done
    except StudioError as error:
        changed()
        context.frame.say(str(error), "bad", otherwise if done in history else None)
    else:
        changed()
        context.frame.say(f"Undone: {undone.text}\n{undone.warning}".strip(), "warn" if undone.warning else "info")


def _let_stand(context: AppContext, done: UndoEntry, changed: Action) -> None:
    context.planner.history.forget(done)
    changed()
    context.frame.say(f"This stands, and Undo goes on to the change before it: {done.text}", "info")
