"""Turns a table of players' results into plays or daily totals, and accounts for every row of it."""
