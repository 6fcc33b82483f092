"""How every screen words a board's date, status, checks and score."""

from collections.abc import Mapping

from markupsafe import Markup

from studio.core.words import duration, listed
from studio.ui.kit.controls import Tone, chip, remark
from studio.ui.kit.html import h
from studio.ui.kit.icons import icon
from studio.workspace.entry import Status
from studio.workspace.review.approval import Checks
from studio.workspace.series.settings import Settings

STATUS_LOOKS: dict[Status, tuple[str, Tone, str]] = {
    Status.DRAFT: ("Draft", "plain", "edit"),
    Status.APPROVED: ("Approved", "good", "check"),
    Status.LAPSED: ("Approval lapsed", "warn", "warning"),
    Status.REJECTED: ("Rejected", "bad", "close"),
    Status.PUBLISHED: ("Published", "info", "lock"),
    Status.BROKEN: ("Cannot be read", "bad", "warning"),
}
_SHORT = {Status.LAPSED: "Lapsed", Status.BROKEN: "Broken"}


def status_chip(status: Status, needs_changes: bool = False) -> Markup:
    return chip("Needs changes", "warn", "comment") if needs_changes else chip(*STATUS_LOOKS[status])


def status_mark(status: Status, needs_changes: bool = False) -> Markup:
    """Return a status as a mark that is small enough for a day of the month."""
    text, tone, mark = ("Sent back", "warn", "comment") if needs_changes else STATUS_LOOKS[status]
    return h("span.calendar-status", icon(mark), text if needs_changes else _SHORT.get(status, text), cls=tone)


def checklist(checks: Checks) -> list[Markup]:
    return [
        *(remark("bad", problem.text) for problem in checks.failures),
        *(remark("warn", problem.text) for problem in checks.warnings),
        *(remark("good", text) for text in checks.passed),
    ]


def why_so_hard(settings: Settings, metrics: Mapping[str, float]) -> str:
    """Return the main reasons for a score, and how far it can be trusted."""
    reasons = listed(settings.game.difficulty.model.main_reasons(metrics, settings.weights))
    basis = "Fitted to logged plays." if settings.weights else "A model's estimate, not yet calibrated on players."
    if seconds := settings.expected_seconds(settings.score(metrics)):
        basis = f"About {duration(seconds)}, by the fit to players’ times."
    return f"Mainly {reasons}. {basis}" if reasons else basis
