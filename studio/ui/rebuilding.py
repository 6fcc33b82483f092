"""Putting lost or disputed days back on the published record, from the pack that players have."""

from pathlib import Path

from markupsafe import Markup

from studio.core.words import counted
from studio.packs.formats import READABLE
from studio.packs.rebuilding import mend_record
from studio.ui.kit.controls import upload
from studio.ui.kit.html import Action
from studio.ui.kit.panel import Upload
from studio.ui.screen import AppContext
from studio.workspace.problems import Kind, Problem


def rebuild_button(context: AppContext, problem: Problem, changed: Action) -> Markup | None:
    """Return a button that mends the record from an uploaded pack, or None if that cannot cure the problem."""
    workspace, state = context.workspace, context.workspace.state()
    if problem.kind is not Kind.PUBLISHED or not (problem.date in state.unrecorded or problem.date in state.disputes):
        return None

    def take(file: Upload) -> None:
        context.frame.task(
            f"Reading {file.name}", lambda _: len(mend_record(workspace, Path(file.name), file.data)), done
        )

    def done(count: int) -> None:
        changed()
        context.frame.say(f"Put {counted(count, 'day')} back on the published record.")

    return upload("Rebuild from a pack", take, "small", accept=",".join(READABLE))
