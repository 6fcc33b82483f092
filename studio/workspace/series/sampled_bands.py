"""Finds the band that suits a grid and tray, by generating a sample of such boards.

A row gives the same sample on every computer, so the band is not stored with the plan. It is only cached, and it
follows the difficulty model and the adopted weights by itself.
"""

import json
from contextlib import suppress
from pathlib import Path

from studio.core.board import digest
from studio.core.errors import Refused
from studio.core.rating import Weights
from studio.core.recipe import Band, Recipe
from studio.core.watch import Watch
from studio.games import GAMES
from studio.workspace.storage.layout import CACHE, private_folder

_known: dict[str, Band | None] = {}  # None for a row that has no boards


def sampled_band(folder: Path, game: str, weights: Weights | None, row: Recipe, watch: Watch | None = None) -> Band:
    """Return the band of a row's sample. A row that has no boards keeps its own band, and filling refuses it."""
    from studio.workspace.filling.samples import sample

    model = GAMES[game].difficulty.model
    asked = game, model.version, dict(weights or model.weights), row.size, dict(row.options), row.guessing
    name = f"band-{digest(repr(asked))}.json"
    if name not in _known:
        try:
            _known[name] = Band(*map(float, json.loads((folder / CACHE / name).read_bytes())))
        except (OSError, ValueError, TypeError):
            try:
                _known[name] = sample(GAMES[game], row, weights, watch or Watch()).band
            except Refused:
                _known[name] = None
    if _known[name] and not (folder / CACHE / name).exists():
        with suppress(OSError):  # a read-only workspace does without
            (private_folder(folder, CACHE) / name).write_text(json.dumps(_known[name]), encoding="utf-8")
    return _known[name] or row.band
