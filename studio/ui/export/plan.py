"""What the Export screen decides, with no widget: which days, where the file goes, and what is in the way."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from studio.core.errors import StudioError
from studio.files.writing import safe_name
from studio.packs.blocks import dates_of, survey
from studio.packs.formats import FORMATS, Format
from studio.packs.pack import Options
from studio.workspace import Entry, Workspace
from studio.workspace.problems import Problem
from studio.workspace.state import State
from studio.workspace.storage.layout import SETTINGS

DAY = dt.timedelta(1)


class DayRange(NamedTuple):
    first: dt.date
    last: dt.date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1


class ExportCheck(NamedTuple):
    """What an export would meet now, short of proving."""

    ready: Sequence[Entry] = ()
    blocks: Sequence[Problem] = ()
    fault: str = ""  # why the run cannot be judged at all

    @property
    def clear(self) -> bool:
        return not self.blocks and not self.fault


def runs_in(dates: Iterable[dt.date]) -> list[DayRange]:
    """Dates gathered into runs of consecutive days."""
    groups = groupby(enumerate(sorted(dates)), lambda pair: pair[1] - pair[0] * DAY)
    return [DayRange(run[0][1], run[-1][1]) for run in (list(group) for _, group in groups)]


def quick_runs(state: State, near: dt.date) -> dict[str, DayRange]:
    """Runs to offer by name, the most likely first. Each is the one that holds `near`, or the next, or the last."""
    if not state.calendar:
        return {}
    approved = {entry.date for entry in state.entries if entry.date and entry.approved}
    found: dict[str, DayRange] = {}
    for name, dates in (("Approved days", approved), ("Not yet released", approved - state.record.keys())):
        if (runs := runs_in(dates)) and (state.record or not found):
            found[name] = next((run for run in runs if run.last >= near), runs[-1])
    found["All"] = everything = DayRange(min(state.calendar), max(state.calendar))
    day = min(max(near, everything.first), everything.last)
    monday, first = day - day.weekday() * DAY, day.replace(day=1)
    found["Week"] = DayRange(monday, monday + 6 * DAY)
    found["Month"] = DayRange(first, (first + 31 * DAY).replace(day=1) - DAY)
    return found


@dataclass
class Plan:
    workspace: Workspace
    near: dt.date = field(default_factory=dt.date.today)
    chosen: DayRange | None = None  # until the designer chooses, the run follows the calendar
    extension: str = ".json"
    wanted: Options = field(default_factory=Options)

    def run(self, state: State) -> DayRange | None:
        return self.chosen or next(iter(quick_runs(state, self.near).values()), None)

    def move_end(self, state: State, end: str, date: dt.date) -> None:
        """Move `first` or `last`. If it passes the other end, that comes along."""
        first, last = self.run(state) or (date, date)
        self.chosen = DayRange(date, max(date, last)) if end == "first" else DayRange(min(first, date), date)

    @property
    def format(self) -> Format:
        return FORMATS[self.extension]

    @property
    def offered(self) -> set[str]:
        """The options that make sense in this format, and with each other."""
        names = {"answers", "release", *self.format.options}
        return names - {"release", "supporter"} if "playtest" in names and self.wanted.playtest else names

    @property
    def options(self) -> Options:
        """One that is not offered has no effect."""
        return Options(seconds=self.wanted.seconds, **{name: getattr(self.wanted, name) for name in self.offered})

    def outlook(self, state: State, run: DayRange) -> ExportCheck:
        try:
            return ExportCheck(*survey(state.sound(), dates_of(state, run.first, run.days), self.options.playtest))
        except StudioError as error:
            return ExportCheck(fault=str(error))

    def path(self, state: State, run: DayRange) -> Path:
        """In `packs`, beside the top workspace. The name tells series, runs and kinds of pack apart."""
        folder, game, options = self.workspace.folder, state.settings.game.name, self.options
        top = folder.parent if (folder.parent / SETTINGS).is_file() else folder
        series = game if folder.name in ("boards", game) else safe_name(folder.name)
        kinds = {"playtest": options.playtest, "supporter": options.supporter, "no-answers": not options.answers}
        words = [series, "-to-".join(map(str, dict.fromkeys(run))), *(name for name, on in kinds.items() if on)]
        return top.parent / "packs" / f"{'-'.join(words)}{self.extension}"
