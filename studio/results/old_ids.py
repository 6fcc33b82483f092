"""Finds and hides the players' ids that earlier releases stored in clear text."""

from collections.abc import Sequence
from dataclasses import replace

from studio.results.imports import Import
from studio.results.reading.cells import is_digest, name, player_digest
from studio.results.store import apply, edits_for, read_plays
from studio.workspace.workspace import Workspace


def clear_ids(stored: Sequence[Import]) -> set[str]:
    """Return the ids and e-mail addresses that stand in clear text."""
    return {tester for each in stored for tester in _ids_in(each)}


def hide_ids(workspace: Workspace) -> int:
    """Store a digest in place of each id that stands in clear text, and return how many there were."""
    files = read_plays(workspace).files
    apply(edits_for(workspace, files, list(map(_hidden, files))))
    return len(clear_ids(files))


def _ids_in(stored: Import) -> set[str]:
    """Return the ids in an earlier release's import.

    It did not note whether a column held names or ids. Among ids, any single word is taken for one too.
    """
    if not stored.is_early or stored.marks is None:  # one with no marks is a tester's own log
        return set()
    testers = {tester for tester in {log.tester for log in stored.plays} if tester and not is_digest(tester)}
    ids = {tester for tester in testers if name(tester, of_a_tester=True) != tester}
    return ids | {tester for tester in testers if " " not in tester and 2 * len(ids) > len(testers)}


def _hidden(stored: Import) -> Import:
    if not (digests := {tester: player_digest(tester) for tester in _ids_in(stored)}):
        return stored
    return replace(stored, plays=[replace(log, tester=digests.get(log.tester, log.tester)) for log in stored.plays])
