"""Counts each row of a table as kept, merged or skipped."""

from typing import Any

import numpy as np
import pandas as pd

from studio.core.words import counted, listed


class Account:
    """What became of the rows. Those that are neither merged nor skipped are kept."""

    def __init__(self) -> None:
        self.read = self.merged = 0
        self.skips: dict[str, tuple[int, int]] = {}  # by reason: how many rows, and the first one's line

    @property
    def skipped(self) -> int:
        return sum(rows for rows, _ in self.skips.values())

    @property
    def kept(self) -> int:
        return self.read - self.merged - self.skipped

    def skip(self, frame: pd.DataFrame, unwanted: Any, reason: str) -> pd.DataFrame:
        """Count the unwanted rows of a frame as skipped, and return the others."""
        if not (unwanted := np.asarray(unwanted, dtype=bool)).any():
            return frame
        rows, line = self.skips.get(reason, (0, int(frame.index[unwanted].min())))
        self.skips[reason] = rows + int(unwanted.sum()), line
        return frame[~unwanted]

    def __str__(self) -> str:
        reasons = [
            f"{n:,} {reason} ({'first on line' if n > 1 else 'line'} {line:,})"
            for reason, (n, line) in self.skips.items()
        ]
        sums = f"{self.kept:,} kept, {self.merged:,} merged with another, {self.skipped:,} skipped"
        return f"Read {counted(self.read, 'row')}: {sums}." + (f" Skipped {listed(reasons)}." if reasons else "")
