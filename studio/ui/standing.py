"""How every screen words a board's date and status."""

import datetime as dt

from markupsafe import Markup

from studio.ui.kit.controls import Tone, chip
from studio.workspace.entry import Status

STATUS_LOOKS: dict[Status, tuple[str, Tone, str]] = {
    Status.DRAFT: ("Draft", "plain", "edit"),
    Status.APPROVED: ("Approved", "good", "check"),
    Status.LAPSED: ("Approval lapsed", "warn", "warning"),
    Status.REJECTED: ("Rejected", "bad", "close"),
    Status.PUBLISHED: ("Published", "info", "lock"),
    Status.BROKEN: ("Cannot be read", "bad", "warning"),
}


def status_chip(status: Status) -> Markup:
    return chip(*STATUS_LOOKS[status])


def day_name(date: dt.date | None) -> str:
    return f"{date:%a} {date.day} {date:%b %Y}" if date else "No date"
