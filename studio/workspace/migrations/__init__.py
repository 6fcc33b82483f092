"""All that knows an older stored format, so that the rest of the code sees only today's.

Each module is named for what is stored. Boards, packs, collections, branding and the plan have had one format so far,
and so have no module. The playable page does the same job for a browser's storage in its `earlier.js`.

Two repairs of what earlier releases stored need the reader of tables, and so lie in the layer above:
`results/tracing.py` finds plays that were misread, and `results/old_ids.py` hides players' ids.
"""
