"""The analysis as a file: the table as CSV, or one HTML page that needs nothing else."""

from base64 import b64encode
from collections.abc import Callable
from pathlib import Path, PurePath

import pandas as pd
from jinja2 import Environment, StrictUndefined

from studio.analysis import calibration_words
from studio.analysis.board_table import BoardTable, Selection, standing_of_score
from studio.analysis.calibration import calibrate
from studio.analysis.cells import band_places, cell_text
from studio.analysis.charts import observed
from studio.analysis.charts.catalogue import EXHIBITS
from studio.analysis.charts.style import Chart
from studio.analysis.findings import KINDS, find
from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.core.words import listed
from studio.drawing.palette import LIGHT
from studio.files.tables import guarded, table_bytes
from studio.workspace.workspace import Workspace

Writer = Callable[[Workspace, BoardTable, Selection, Watch], bytes]


def _csv(workspace: Workspace, survey: BoardTable, selection: Selection, watch: Watch) -> bytes:
    table = survey.table(selection)
    texts = {name: table[name].map(guarded) for name in table.columns if table[name].dtype == "string"}
    return table_bytes(table.assign(**texts).to_csv(index=False, date_format="%Y-%m-%d", lineterminator="\r\n"))


def _html(workspace: Workspace, survey: BoardTable, selection: Selection, watch: Watch) -> bytes:
    table, charts = survey.table(selection), []
    for index, exhibit in enumerate(EXHIBITS.values()):
        watch.check()
        watch.report("Drawing the charts", index / len(EXHIBITS))
        charts.append((exhibit.description, _source(exhibit.draw(table))))
    calibration = calibrate(workspace, survey, watch)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["text"] = cell_text
    template = environment.from_string(Path(__file__).with_name("report.html").read_text(encoding="utf-8"))
    page = template.render(
        palette=LIGHT,
        game=survey.game,
        folder=workspace.folder.name,
        scope=_scope(table, selection),
        standing=standing_of_score(survey.state.settings),
        table=table.assign(band=band_places(table)),
        charts=charts,
        findings=find(survey, selection),
        kinds=KINDS,
        calibration=calibration,
        words=calibration_words,
        observed=calibration.boards and (observed.DESCRIPTION, _source(observed.observed(calibration))),
        surprises=calibration.surprises[: observed.MOST_NUMBERED],
    )
    return page.encode(errors="replace")


def _scope(table: pd.DataFrame, selection: Selection) -> str:
    dates = table["date"].dropna()
    span = f"{cell_text(dates.min())} to {cell_text(dates.max())}" if len(dates) else "No scheduled boards"
    author = None if selection.author is None else f"by {selection.author or 'no named author'}"
    return " · ".join(filter(None, (span, selection.status, author)))


def _source(chart: Chart) -> str:
    return f"data:image/png;base64,{b64encode(chart.png()).decode()}"


_WRITERS: dict[str, Writer] = {".csv": _csv, ".html": _html, ".htm": _html}


def writer_for(path: PurePath) -> Writer:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"{path}: a report's name must end in {listed(list(_WRITERS)[:2], 'or')}")
    return _WRITERS[path.suffix.lower()]
