"""TOML and JSON with errors that a designer can act on, and no input that takes long to refuse."""

import json
import re
from collections.abc import Mapping
from typing import Any

import tomli  # the standard tomllib, compiled: three times as fast over a decade of boards

from studio.core.errors import InputError
from studio.core.fields import whole_number
from studio.files.text import refuse_conflicts

DEEPEST = 32

# The parser takes quadratic time over the parts of a dotted key.
_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,]){_PART}(?:\.{_PART}){{{2 * DEEPEST}}}", re.MULTILINE)
_TWICE = ("Cannot overwrite", "Cannot declare", "Duplicate")
_TOO_DEEP = f"brackets or keys are nested too deeply; the limit is {DEEPEST} levels"


def parse_toml(text: str) -> dict[str, Any]:
    refuse_conflicts(text)
    if len(text) > 1000 and _LONG_KEY.search(text):
        raise InputError(_TOO_DEEP)
    try:
        values = tomli.loads(text)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except tomli.TOMLDecodeError as error:
        if "\xa0" in text:  # web pages and word processors put no-break spaces for plain ones
            return parse_toml(text.replace("\xa0", " "))
        raise InputError(_explained(error)) from None
    except ValueError:
        raise InputError("a number has too many digits") from None
    _check_values(values)
    return values


def _explained(error: tomli.TOMLDecodeError) -> str:
    if error.pos >= len(error.doc) and not error.msg.startswith(_TWICE):
        return f"line {error.lineno}: the file ends too soon. A quote or a bracket is left open, or a value is missing"
    line = error.doc.split("\n")[error.lineno - 1].strip()
    return f"line {error.lineno}, column {error.colno}: {_advice(error.msg, line)}: {line:.60}"


def _advice(message: str, line: str) -> str:
    if re.search("[‘’“”]", line):
        return "curly quotes cannot stand for straight ones"
    if message.startswith(_TWICE):
        return "this key is given twice"
    if ("\\" in line and '"' in line.partition("\\")[0]) or "Unescaped" in message:
        return "between \" quotes a \\ must be doubled; or use ' quotes"
    if re.match(r"(first_)?date\s*=", line, re.IGNORECASE):
        return "this is not a date. Write it as year-month-day, such as 2027-01-04"
    if message == "Invalid value":
        return "this value cannot be read; words need quotes round them"
    return f"this is not TOML ({message[:1].lower()}{message[1:100]})"


def parse_json(text: str) -> Any:
    refuse_conflicts(text)
    try:
        value = json.loads(text, object_pairs_hook=_once_each, parse_constant=_no_constant)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}, column {error.colno}: this is not JSON ({error.msg})") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("a number has too many digits") from None
    _check_values(value)
    return value


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f'the key "{key:.40}" is given twice')
        found[key] = value
    return found


def _no_constant(name: str) -> None:
    raise InputError(f"{name} is not a number that JSON allows")


def _check_values(value: object) -> None:
    """Refuse values that are nested too deeply or are too large, on which `str()` or `float()` would fail later."""
    level = [value]
    for _ in range(DEEPEST + 1):
        below: list[object] = []
        for item in level:
            if isinstance(item, dict | list):
                below.extend(item.values() if isinstance(item, dict) else item)
            elif isinstance(item, int) and item.bit_length() > 64:
                raise InputError("a number has too many digits")
        if not (level := below):
            return
    raise InputError(_TOO_DEEP)


def key_as_typed(values: Mapping[str, object], key: str) -> str:
    """Return the spelling of a lower-case key in `values`, or the key itself if it is not there."""
    return key if key in values else next((typed for typed in values if typed.strip().lower() == key), key)


def check_format(values: object, newest: int) -> None:
    """Refuse a file whose format is newer than `newest`.

    Call this before judging any other key, since a newer format may have keys that this one lacks.
    """
    if not isinstance(values, Mapping):  # which its reader then refuses
        return
    version = whole_number(values.get(key_as_typed(values, "format"), 1), "format")
    if version > newest:
        raise InputError(f"format {version} is newer than this studio reads (format {newest}). Update the studio")
    if version < 1:
        raise InputError(f"format: there is no format {version}. Use {newest}")
