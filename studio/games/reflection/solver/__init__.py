"""Proves Reflection boards, with a compiled search and with a plain second solver for export.

1. `packed` turns the clues and the stock into arrays. A green 3 from left 1 to top 3 has these four layers:

       layer     0         1         2         3
       states    (1,1) →   (1,2) →   (1,3) →   (0,3) ↑
       domain    . or =    . or =    /         the border

2. `narrowing` follows each beam from both ends, and shrinks a domain where all its routes agree. This alone proves
   many small boards.
3. `formula` writes what is still open as clauses, and `cdcl` searches them. Plain backtracking is as fast up to 10×10,
   but is slower than a SAT solver on dense 12×12 boards.
4. `solving` checks each layout with the plain tracer, counts its `family` by arithmetic, and forbids that family with
   one clause. Once the count has reached its limit, one more clause demands a piece left over, so that a board with a
   shortcut is never called `multiple`.

`recount` is the second solver.
"""
