"""Speed and memory, measured beside other solvers. Run `python -m benchmarks`.

A module of this package is a benchmark if it has `run()`, which yields a `measure.Row` for each figure.
"""
