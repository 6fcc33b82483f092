"""Proves Beamzag boards, with a compiled search and with a plain second solver for export.

`search` follows the beams, and `bounds` tells it when a branch needs too many turns. Each gem in those tables doubles
their size, so a search starts with a few gems that lie far apart, and starts again with more only if it runs long. If
it has still found nothing, `parity` refutes some large open boards at once. `packed` runs a search in slices of a few
milliseconds, and between them reports progress and looks for a cancel. `recount` is the second solver.

A *run* is a wall-free line of cells, and is *open* once a port or a mirror sends light along it. A *double* is a mirror
that is hit twice, once on each face. A *tour* says which beam is being followed, and which gems are still dark.
"""
