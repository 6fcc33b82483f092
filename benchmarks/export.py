"""A year of Beamzag in each of the slow formats, every board proved again by the plain solver."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import command, generate
from benchmarks.measure import Row, duration


def run() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        workspace = Path(folder, "boards")
        generate(workspace, 365)
        command(workspace, "approve", "--all")
        for kind in ("JSON", "PDF", "ZIP"):
            cost = command(workspace, "export", "--out", str(Path(folder, f"year.{kind.lower()}")))
            yield Row(f"Exporting a year as {kind}", duration(cost.seconds), aim="15 s")
