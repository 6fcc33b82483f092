"""The dialog that shows how a table of results would be read, and lets the designer accept or change that."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from studio.results.reading.answers import Answers
from studio.results.reading.roles import IGNORE, ROLES
from studio.results.reading.table import Table
from studio.ui.kit.controls import button, remark, select
from studio.ui.kit.html import act, h

_VALUES_SHOWN, _DAYS_SHOWN = 3, 3


def columns_dialog(
    table: Table, change: Callable[[Answers], object], accept: Callable[[Answers], object], cancel: Callable[[], object]
) -> list[object]:
    """Return the dialog's content. What is in doubt comes first, so that it is seen without scrolling."""
    reading, rows = table.reading, table.rows

    def pick_role(heading: str, role: str) -> None:
        change(table.proposal.then(Answers({heading: role})))

    def pick_meaning(word: str, meaning: str) -> None:
        change(table.proposal.then(Answers({}, {word: meaning})))

    lines = []
    for column in reading.columns:
        heading, doubt = column.heading, reading.doubts.get(column.heading, "")
        values = "  ·  ".join(column.values[:_VALUES_SHOWN])
        choice = _choice(heading, ROLES, reading.roles.get(heading, IGNORE), act(pick_role, heading))
        lines.append((not doubt and heading not in table.given.columns, _line(heading, values, doubt, choice)))
    for word, (text, meaning, choices, doubt) in table.words.uncertain.items():
        choice = _choice(text, choices, meaning, act(pick_meaning, word))
        lines.append((False, _line(f"“{text}”", "A word in the table", doubt, choice)))
    head = h("tr", (h("th", name, scope="col") for name in ("Column or word", "Its first values", "Take it for")))
    body = [line for _, line in sorted(lines, key=lambda each: each[0])]
    if table.fault or not rows:
        result = remark("bad", f"{table.fault[:1].upper()}{table.fault[1:].rstrip('.')}.")
    else:
        days = h("ul", (h("li", line) for line in table.preview(_DAYS_SHOWN) or ["No day at all"]))
        result = h("div.analysis-preview", h("b", "This gives"), days, h("p.note", str(rows.account)), role="status")
    return [
        h("div.scroll", h("table.table.analysis-columns", h("thead", head), h("tbody", body))),
        result,
        h(
            "div.actions",
            h("span.note.grow.analysis-remembered", "Your answer is remembered for the next file."),
            button("Cancel", cancel),
            button("Import", act(accept, table.proposal), kind="primary", disabled=bool(table.fault)),
        ),
    ]


def _choice(name: str, options: Mapping[str, str], chosen: str, pick: Callable[[str], object]) -> Markup:
    texts = {key: text[0].upper() + text[1:] for key, text in options.items()}
    return select(f"Take {name} for", texts, chosen, pick)


def _line(name: str, values: str, doubt: str, choice: Markup) -> Markup:
    about = h("td", h("div.clip.muted", values), doubt and remark("warn", doubt))
    return h("tr", h("th.clip", name, scope="row", title=name), about, h("td", choice))
