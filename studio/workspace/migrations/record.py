"""Reads the published record of format 1, which held every day in one file.

That file is read beside today's files, and is split into a file for each day when the record next changes.
"""

import re

from studio.files.text import conflict_line
from studio.workspace.storage.layout import SERIES

WHOLE_RECORD = f"{SERIES}/published.json"

_DAY_LINE = re.compile(r'^\s*(\{\s*"date".*\}),?\s*$', re.MULTILINE)


def with_both_sides(text: str) -> str:
    """Return the file's text with any git conflict resolved by keeping both sides, since both were released."""
    lines = _DAY_LINE.findall(text)
    if conflict_line(text) and lines and len(lines) == text.count('"date"'):
        return f'{{"days": [{",".join(lines)}]}}'
    return text
