"""Reading and importing simulated plays: many stored ones, and a raw log of a popular game."""

import datetime as dt
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import command
from benchmarks.measure import Row, duration

STORED, RAW, DAYS = 100_000, 5_000_000, 365


def write_log(path: Path, rows: int, days: int) -> str:
    dice, dates = random.Random(rows), [dt.date(2027, 1, 4) + dt.timedelta(n) for n in range(days)]
    with path.open("w", encoding="utf-8") as file:
        file.write("puzzle_date,device,seconds,solved,hints\n")
        for row in range(rows):
            seconds, solved = dice.lognormvariate(4.5, 0.8), dice.random() < 0.85
            file.write(f"{dice.choice(dates)},{row:012x},{seconds:.3f},{solved:d},{dice.random() < 0.2:d}\n")
    return str(path)


def python(code: str, path: Path) -> str:
    """Returns how long a new Python takes to run some code on a path."""
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", f"import sys; path = sys.argv[1]; {code}", path], check=True)
    return duration(time.perf_counter() - start)


def run() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        workspace, log = Path(folder, "boards"), Path(folder, "log.csv")
        command(workspace, "generate", "--start", "2027-01-04", "--days", str(DAYS), "--seed", "1", "--quick")
        command(workspace, "plays", "import", write_log(log, STORED, DAYS))
        beside = f"pandas, from the CSV: {python('import pandas; pandas.read_csv(path)', log)}"
        yield Row(f"Reading {STORED:,} plays", python("import studio; studio.plays(path)", workspace), beside, "2 s")
        cost = command(workspace, "plays", "import", write_log(log, 1, DAYS))
        yield Row("Importing one play more", duration(cost.seconds), aim="2 s")
        cost = command(workspace, "plays", "import", write_log(log, RAW, 42))
        figures = f"{duration(cost.seconds)}, peak {cost.megabytes:.0f} MB"
        medians = python("import pandas; pandas.read_csv(path).groupby('puzzle_date')['seconds'].median()", log)
        yield Row(f"Importing a log of {RAW:,} rows", figures, f"pandas, medians alone: {medians}", "60 s, under 1 GB")
