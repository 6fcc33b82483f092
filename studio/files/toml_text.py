"""TOML as the studio writes it, and changes to a typed file that keep its comments."""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from studio.files.parsing import key_as_typed
from studio.files.text import conflict_line

_UNFIT_FOR_BLOCK = re.compile(r"'''|\"\"\"|[\x00-\x08\x0b-\x1f\x7f]")
_STRING_OR_COMMENT = re.compile(
    r"""'''.*?'{3,5}|"{3}(?:\\.|[^\\])*?"{3,5}|'[^'\n]*'|"(?:\\.|[^"\\\n])*"|(#[^\n]*)""", re.DOTALL
)


def toml_text(values: Mapping[str, object]) -> str:
    """Written here because tomlkit takes milliseconds a file, and a decade is 3,650 files."""
    tables = {key: value for key, value in values.items() if isinstance(value, Mapping)}
    plain = "".join(f"{_key(key)} = {_value(value)}\n" for key, value in values.items() if key not in tables)
    return plain + "".join(
        f"\n[{key}]\n" + "".join(f"{_key(name)} = {_value(value)}\n" for name, value in table.items())
        for key, table in tables.items()
    )


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, str):
        if "\n" in value and not (_UNFIT_FOR_BLOCK.search(value) or value.endswith("'") or conflict_line(value)):
            return f"'''\n{value}'''"
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(key)} = {_value(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return str(value).lower()


def rewritten(text: str, old: Mapping[str, Any], new: Mapping[str, Any], read: Callable[[str], object]) -> str:
    """`text`, which has the `old` values, changed to have the `new`. Untouched keys keep their spelling and place.

    `read` gives the meaning of a text, by which the result is checked.
    """
    result = toml_text(new)
    if text == toml_text(old):
        return result
    import tomlkit

    # tomlkit cannot edit every layout. Then the file is written afresh, and its comments follow.
    with suppress(Exception):
        document = tomlkit.parse(text)
        _update(document, old, new)
        if read(edited := document.as_string()) == read(result):
            result = edited
    lost = Counter(_comments(text)) - Counter(_comments(result))
    return "\n".join([result.rstrip("\n"), *lost.elements(), ""])


def _update(table: Any, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    import tomlkit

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
            table[typed] = tomlkit.value(_value(new[key]))


def _comments(text: str) -> list[str]:
    return [comment.rstrip() for comment in _STRING_OR_COMMENT.findall(text) if comment]
