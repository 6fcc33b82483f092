"""Turns a table of players' results into plays or daily totals, and accounts for every row of it.

`table.py` takes a table through three stages, each of which only proposes what it is not sure of:

1. `proposing.py` gives each column a role, from its heading (`roles.py`) and its first cells (`columns.py`).
2. `rows.py` turns the cells into values (`cells.py`), and `words.py` says whether a row is a start, a win or a loss.
3. `as_plays.py` merges the rows of each play, or `as_totals.py` those of each day.

The designer's `answers.py` settle the proposals, and `account.py` counts the rows that are merged or skipped.
"""
