"""Helpers that import small tables, written on one line."""

from studio.results.importing import Question, import_plays
from studio.results.reading.answers import read_answers
from studio.results.store import read_plays
from tests.analysis.simulation import day

WON, LOST, LEFT = "won", "gave up", "unfinished"


def table(text):
    """`@` stands for the first day and `@@` for the second, and `/` between spaces ends a line."""
    text = text.replace("@@", str(day(1))).replace("@", str(day(0)))
    return text.replace("(at)", "@").replace(" / ", "\n").encode()


def take(workspace, text, *columns, values=(), name="live.csv", **options):
    imported = import_plays(workspace, name, table(text), answers=read_answers(columns, values), **options)
    assert min(imported.rows.kept, imported.rows.merged, imported.rows.skipped) >= 0
    return imported


def accept(workspace, text):
    """Imports a table that must raise a question, with the proposal as the answer. Returns the question."""
    before = read_plays(workspace).files
    try:
        take(workspace, text)
    except Question as question:
        assert read_plays(workspace).files == before and not question.table.fault
        import_plays(workspace, "live.csv", table(text), answers=question.table.proposal)
        return str(question)
    raise AssertionError("nothing was asked")


def plays(workspace):
    return sorted((log.seconds if log.timed else -1, str(log.outcome)) for log in read_plays(workspace).logs)


def days(workspace):
    """Returns each day's players, solve rate and median."""
    found = ((each.players, each.solve_rate, each.median_seconds) for each in read_plays(workspace).totals)
    return [tuple(figure and round(figure, 3) for figure in figures) for figures in found]
