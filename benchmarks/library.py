"""The library of ten generated years: from a request to its markup."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import command
from benchmarks.measure import Row, duration
from studio.ui.kit.frame import Frame
from studio.ui.library import Library
from studio.ui.screen import AppContext
from studio.workspace import Workspace
from studio.workspace.search.library import Query

BOARDS = 3650


def run() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        command(Path(folder), "generate", "--start", "2027-01-04", "--days", str(BOARDS), "--seed", "1", "--quick")
        yield from rows(Workspace(folder))


def rows(workspace: Workspace) -> Iterator[Row]:
    board = workspace.entries()[5].board  # the studio has read the folder before any screen opens
    library = Library(AppContext(Frame(lambda: None), workspace, lambda *_: None), lambda: None, lambda _: None)
    filtered = Query(words="generated", weekday=5, motif="blocked_way", fair=True, low=22)
    for name, query in (
        ("opening", Query()),
        ("filtering and sorting", replace(filtered, order="interest", descending=True)),
        ("like this one", Query(like=board)),
    ):
        library.filters.query, start = query, time.process_time()
        library.markup()
        yield Row(f"Library of {BOARDS:,} boards, {name}", duration(time.process_time() - start), aim="under 1 s")
