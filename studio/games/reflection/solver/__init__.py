"""Exact verdicts: a compiled search, and a plain second solver for export."""
