"""Approves some drafts at once from outside Review: those ticked in the library, or those that hold up an export."""

from collections.abc import Collection, Sequence

from studio.core.errors import Refused
from studio.ui.discussion import with_designer_name
from studio.ui.kit.html import Action, act
from studio.ui.screen import AppContext
from studio.ui.undoing import announce
from studio.workspace.planning.planner import notice_name
from studio.workspace.review.approval import CheckResult, approve_all
from studio.workspace.review.queue import approval_summary, decisions, undecided

_MOST_NAMED = 3


def approve_drafts(context: AppContext, names: Collection[str], changed: Action) -> None:
    """Prove and approve the drafts among some boards, say why any is left out, and offer an Undo."""
    with_designer_name(context, act(_approve, context, names, changed))


def _approve(context: AppContext, names: Collection[str], changed: Action) -> None:
    workspace = context.workspace
    if not (drafts := [entry for entry in undecided(workspace.state()) if entry.name in names]):
        raise Refused("None of them is a draft.")

    def done(outcomes: Sequence[CheckResult]) -> None:
        failed = [each for each in outcomes if each.failures]
        reasons = [f"Left out {notice_name(each.entry)}. {' '.join(each.failures)}" for each in failed[:_MOST_NAMED]]
        if failed[_MOST_NAMED:]:
            reasons.append(f"Left out {len(failed) - _MOST_NAMED:,} more. Review says why.")
        if not (passed := [pair for pair in zip(drafts, outcomes, strict=True) if not pair[1].failures]):
            raise Refused("\n".join(reasons))
        text, before, after = approval_summary(*zip(*passed, strict=True))
        approval = context.planner.history.refiled(text, before, after, "\n".join(reasons), decisions(workspace, after))
        announce(context, approval, changed)

    context.frame.task("Proving", lambda watch: approve_all(workspace, drafts, watch=watch), done, short=True)
