"""A generated year and ten years of Beamzag, rated and written, and a year that follows a plan."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import generate
from benchmarks.measure import Row, duration

SPANS = (("a year", 365, "10 s"), ("ten years", 3650, "ten times a year, under 1 GB"))
PLAN = """
[[periods]]
title = "Compact Thursdays"
from = 2027-02-01
week.thursday = { rows = 6, columns = 6, mirrors = 5 }

[[periods]]
title = "Winter"
from = 2027-01-04
to = 2027-03-28
difficulty = "easier"

[[periods]]
title = "Summer"
from = 2027-07-05
to = 2027-09-26
difficulty = "harder"
"""


def run() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        generate(Path(folder, "warm-up"), 7)
        for name, days, aim in SPANS:
            cost = generate(Path(folder, name), days)
            yield Row(f"Generating {name}", f"{duration(cost.seconds)}, peak {cost.megabytes:.0f} MB", aim=aim)
        Path(folder, "planned", "series").mkdir(parents=True)
        Path(folder, "planned", "series", "plan.toml").write_text(PLAN, encoding="utf-8")
        yield Row("Generating a year with a plan", duration(generate(Path(folder, "planned"), 365).seconds), aim="10 s")
