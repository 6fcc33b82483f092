"""A generated year and ten years of Beamzag, rated and written."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import generate
from benchmarks.measure import Row, duration

SPANS = (("a year", 365, "10 s"), ("ten years", 3650, "ten times a year, under 1 GB"))


def run() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        generate(Path(folder, "warm-up"), 7)
        for name, days, aim in SPANS:
            cost = generate(Path(folder, name), days)
            yield Row(f"Generating {name}", f"{duration(cost.seconds)}, peak {cost.megabytes:.0f} MB", aim=aim)
