"""Adds the plan to a workspace's settings, and notices when one of the plan's pictures changes."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from studio.core.board import Board
from studio.core.errors import InputError
from studio.files.boards import LARGEST_FILE, loads
from studio.files.text import prefix_errors, read_text
from studio.workspace.series.plan import Plan
from studio.workspace.series.plan_file import read_periods
from studio.workspace.series.sampled_bands import sampled_band
from studio.workspace.series.settings import Settings
from studio.workspace.storage.layout import PLAN, SERIES


def _places(folder: Path, path: str) -> list[Path]:
    """List where a picture is looked for: beside the plan, among the boards, and beside the workspace."""
    return [base / path.replace("\\", "/") for base in (folder / SERIES, folder, folder.parent)]


def picture_file(folder: Path, path: str) -> Path | None:
    """Return the file that a period's `keep` names, if there is one."""
    return next((Path(os.path.normpath(place)) for place in _places(folder, path) if _stamp(place)), None)


class PlanReader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._looked_at: dict[Path, tuple[int, ...] | None] = {}
        self._source: tuple[str, Settings] | None = None
        self._result: tuple[Settings, str | None] | None = None

    def pictures_changed(self) -> bool:
        """Return whether a picture's file has come, gone or changed since the plan was read."""
        if any(_stamp(path) != stamp for path, stamp in self._looked_at.items()):
            self._source, self._looked_at = None, {}
            return True
        return False

    def planned(self, settings: Settings, text: str | None) -> tuple[Settings, str | None]:
        """Return the settings with the plan in them, or without it and with the reason why it cannot be read."""
        if text is None:
            self._source, self._looked_at = None, {}
            return settings, None
        if not self._result or self._source != (text, settings):
            self._source, self._looked_at = (text, settings), {}
            try:
                with prefix_errors(self._folder / PLAN):
                    periods = read_periods(text, settings.game, self._load)
                find_band = partial(sampled_band, self._folder, settings.game.name, settings.weights)
                self._result = replace(settings, plan=Plan(periods, find_band)), None
            except InputError as error:
                self._result = settings, str(error)
        return self._result

    def _load(self, path: str) -> Board:
        for place in _places(self._folder, path):
            self._looked_at[place] = _stamp(place)
            if self._looked_at[place]:
                # A picture needs no laser and no answer.
                return loads(read_text(place, LARGEST_FILE), finished=False)
        raise InputError(f"there is no such file. Put it in {self._folder / SERIES}, beside the plan")


def _stamp(path: Path) -> tuple[int, ...] | None:
    with suppress(OSError, ValueError):
        if path.is_file():
            stat = path.stat()
            return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size
    return None
