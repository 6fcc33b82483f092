"""The analysis as a file: the table as CSV, or one HTML page that needs nothing else."""

from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Any

import pandas as pd
from jinja2 import Environment, StrictUndefined

from studio.analysis.charts import observed, progression
from studio.analysis.charts.catalogue import CHARTS
from studio.analysis.findings import find
from studio.analysis.rated_boards import RatedBoards, Selection, calibration_note
from studio.analysis.results import results
from studio.analysis.table_words import band_places, cell_text
from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.core.words import listed
from studio.drawing.palette import LIGHT
from studio.drawing.svg import png_address
from studio.files.tables import escape_formula, table_bytes
from studio.results.fit import calibration_words
from studio.results.fit.calibration import calibrate
from studio.results.store import read_plays
from studio.workspace.workspace import Workspace

Writer = Callable[[Workspace, RatedBoards, Selection, Watch], bytes]


def _csv(workspace: Workspace, rated: RatedBoards, selection: Selection, watch: Watch) -> bytes:
    table = rated.table(selection)
    table = table.assign(**{name: table[name].map(cell_text).astype("string") for name in ("motifs", "tags")})
    texts = {name: table[name].map(escape_formula) for name in table.columns if table[name].dtype == "string"}
    return table_bytes(table.assign(**texts).to_csv(index=False, date_format="%Y-%m-%d", lineterminator="\r\n"))


def _html(workspace: Workspace, rated: RatedBoards, selection: Selection, watch: Watch) -> bytes:
    table, charts = rated.table(selection), []
    played = selection.days_of(results(rated, read_plays(workspace, watch)))
    for index, kind in enumerate(CHARTS.values()):
        watch.check()
        watch.report("Drawing the charts", index / len(CHARTS))
        charts.append((kind.description, _source(kind.draw(table, played) if kind.takes_results else kind.draw(table))))
    if "interest" in table:
        charts.insert(1, ("The interest of each weekday’s boards", _source(progression(table, "interest"))))
    calibration = calibrate(workspace, rated, watch)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["text"] = cell_text
    template = environment.from_string(Path(__file__).with_name("report.html").read_text(encoding="utf-8"))
    page = template.render(
        palette=LIGHT,
        game=rated.game,
        folder=workspace.folder.name,
        scope=_scope(table, selection),
        standing=calibration_note(rated.state.settings),
        table=table.assign(band=band_places(table)),
        charts=charts,
        findings=find(rated, selection, results=played),
        calibration=calibration,
        words=calibration_words,
        week=len(played) and (observed.OF_THE_WEEK, _source(observed.observed_week(played))),
        observed=calibration.boards and (observed.DESCRIPTION, _source(observed.observed(calibration))),
        surprises=calibration.surprises[: observed.MOST_NUMBERED],
    )
    return page.encode(errors="replace")


def _scope(table: pd.DataFrame, selection: Selection) -> str:
    dates = table["date"].dropna()
    span = f"{cell_text(dates.min())} to {cell_text(dates.max())}" if len(dates) else "No scheduled boards"
    author = None if selection.author is None else f"by {selection.author or 'no named author'}"
    return " · ".join(filter(None, (span, selection.status, author)))


def _source(chart: Any) -> str:
    return png_address(chart.png())


_WRITERS: dict[str, Writer] = {".csv": _csv, ".html": _html, ".htm": _html}


def writer_for(path: PurePath) -> Writer:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"{path}: a report's name must end in {listed(list(_WRITERS)[:2], 'or')}")
    return _WRITERS[path.suffix.lower()]
