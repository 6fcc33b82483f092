"""Takes one change out of a value that may have been changed again since."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from studio.core.errors import Refused
from studio.workspace.series.settings import Settings

T = TypeVar("T")


def reverted(before: T, after: T, now: T, what: str) -> T:
    """Return `now` without the change from `before` to `after`, keeping every later change to another part.

    It looks inside dataclasses, tuples and mappings. If a part that the change set has been set again, it raises
    `Refused` with a sentence that names `what`.
    """
    if before in (after, now):
        return now
    if now == after:
        return before
    old, new, present = map(_parts, (before, after, now))
    if not present or not old.keys() == new.keys() == present.keys():
        raise Refused(f"That cannot be undone, because the same part of {what} has been changed again since.")
    return cast(T, _rebuilt(now, {key: reverted(old[key], new[key], present[key], what) for key in present}))


def reverted_settings(before: Settings, after: Settings, now: Settings) -> Settings:
    """Return today's settings without one earlier change."""
    bands_changed = [row.band for row in before.week] != [row.band for row in after.week]
    if bands_changed and now.weights != after.weights:
        advice = "Undo the fit first." if len(now.fits) > len(after.fits) else "Set the band in the weekday table."
        raise Refused(f"That cannot be undone, because a fit has since changed what the bands mean. {advice}")
    # The studio stores a first date and an id by itself when it first needs them, and then they stay.
    before = replace(before, id=after.id, first_date=before.first_date or after.first_date)
    before = replace(before, past=after.past, plan=after.plan)  # these follow the weekday table by themselves
    return reverted(before, after, now, "the settings")


def _parts(value: object) -> Mapping[Any, Any]:
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value) if field.init}
    if isinstance(value, tuple):
        return dict(enumerate(value))
    return value if isinstance(value, Mapping) else {}


def _rebuilt(like: Any, parts: dict[Any, Any]) -> object:
    if isinstance(like, Mapping):
        return parts
    if isinstance(like, tuple):
        return type(like)(*parts.values()) if hasattr(like, "_fields") else tuple(parts.values())
    return replace(like, **parts)
