"""TOML as the studio writes it, and changes to a typed file that keep its comments."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from studio.files.parsing import key_as_typed
from studio.files.text import conflict_line

_UNFIT_FOR_BLOCK = re.compile(r"'''|\"\"\"|[\x00-\x08\x0b-\x1f\x7f]|'\Z")
_STRING_OR_COMMENT = re.compile(
    r"""'''.*?'{3,5}|"{3}(?:\\.|[^\\])*?"{3,5}|'[^'\n]*'|"(?:\\.|[^"\\\n])*"|(#[^\n]*)""", re.DOTALL
)


def toml_text(values: Mapping[str, object]) -> str:
    import tomlkit  # here, since most commands only read

    return tomlkit.dumps({key: _item(value, top=True) for key, value in values.items()})


def _item(value: Any, top: bool = False) -> Any:
    """Return a value in the studio's style: a grid as a block of rows, and only outer tables under a [heading]."""
    import tomlkit
    from tomlkit.container import Container
    from tomlkit.items import Array, InlineTable, String, StringType, Trivia

    if isinstance(value, str) and "\n" in value and not (_UNFIT_FOR_BLOCK.search(value) or conflict_line(value)):
        return String(StringType.MLL, value, f"\n{value}", Trivia())
    if isinstance(value, list | tuple):
        return Array([part for item in value for part in (tomlkit.ws(", "), _item(item))][1:], Trivia())
    if not isinstance(value, Mapping):
        return tomlkit.item(value)
    if top:
        return {key: _item(item) for key, item in value.items()}
    table = InlineTable(Container(), Trivia())
    for key, item in value.items():
        table.add(key, part := _item(item))
        part.trivia.indent = " "
    return table.add(tomlkit.ws(" "))


def rewritten(text: str, old: Mapping[str, Any], new: Mapping[str, Any], read: Callable[[str], object]) -> str:
    """Return `text` with its `old` values changed to the `new`. Untouched keys keep their spelling and place.

    `read` gives the meaning of a text, by which the result is checked.
    """
    result = toml_text(new)
    if text == toml_text(old):
        return result
    import tomlkit

    _update(document := tomlkit.parse(text), old, new)
    # An edit that would change the file's meaning is not trusted: the file is written afresh, and its comments follow.
    if read(edited := document.as_string()) == read(result):
        result = edited
    lost = Counter(comments(text)) - Counter(comments(result))
    return "\n".join([result.rstrip("\n"), *lost.elements(), ""])


def _update(table: Any, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:

    for key in {**new, **old}:
        typed = key_as_typed(table, key)
        if key not in new:
            table.pop(typed, None)
        elif new[key] == old.get(key):
            continue
        elif isinstance(new[key], Mapping) and isinstance(table.get(typed), Mapping):
            _update(table[typed], old.get(key, {}), new[key])
        else:
            if isinstance(table.get(typed), list) and table[typed].as_string()[:1] != "[":
                del table[typed]  # a list of [[tables]] cannot be replaced where it stands
            table[typed] = _item(new[key])


def comments(text: str) -> list[str]:
    return [comment.rstrip() for comment in _STRING_OR_COMMENT.findall(text) if comment]
