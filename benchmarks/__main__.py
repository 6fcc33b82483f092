"""Rerun the benchmarks, or those named, and print one table in Markdown."""

import argparse
import importlib
import os
import pkgutil
import platform
import sys

import benchmarks
from benchmarks.measure import Row


def main() -> None:
    names = [found.name for found in pkgutil.iter_modules(benchmarks.__path__) if not found.name.startswith("_")]
    modules = {name: importlib.import_module(f"benchmarks.{name}") for name in names}
    known = {name: module for name, module in modules.items() if hasattr(module, "run")}
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}; by default all")
    chosen = parser.parse_args().names or list(known)
    if unknown := [name for name in chosen if name not in known]:
        parser.error(f"there is no benchmark {unknown[0]}. Use {', '.join(known)}")
    rows: list[Row] = []
    for name in chosen:
        print(f"Running {name}", file=sys.stderr)
        rows += known[name].run()
    print(f"{platform.machine()}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}\n")
    print(table(rows))


def table(rows: list[Row]) -> str:
    lines = [("What", "Studio", "Beside", "Aim"), *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, tuple("-" * width for width in widths))
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


main()
