"""A year of Beamzag as a JSON pack, every board proved again by the plain solver."""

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
        cost = command(workspace, "export", "--out", str(Path(folder, "year.json")))
    yield Row("Exporting a year as JSON", duration(cost.seconds), aim="15 s")
