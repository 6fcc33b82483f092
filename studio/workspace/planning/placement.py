"""Says what is amiss with a board on the date that it has just been moved to."""

from studio.workspace import rules
from studio.workspace.entry import Entry
from studio.workspace.facts import facts_of
from studio.workspace.folder import Folder


def placement_warning(workspace: Folder, entry: Entry) -> str:
    """Return a sentence if a board does not fit its date or does not follow the plan there.

    A move must be quick, so its band and theme are judged only if its rating is cached.
    """
    if not (entry.board and entry.date) or entry.exception:
        return ""
    settings = workspace.settings
    problem = rules.misfit(settings, entry.board, entry.date)
    if settings.day_plan(entry.date).changed_by:
        for known in facts_of(workspace, [entry], compute=False).values():
            problem = rules.off_plan(settings, entry.date, entry.board, known)
    return problem.text if problem else ""
