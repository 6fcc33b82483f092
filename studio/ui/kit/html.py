"""Markup in which every string is text, and whose controls call Python methods."""

import json
from collections.abc import Callable, Iterable
from types import MethodType
from typing import Any, NewType
from weakref import WeakValueDictionary

from markupsafe import Markup, escape

Action = NewType("Action", str)

_VOID = frozenset({"br", "hr", "img", "input"})
_owners: WeakValueDictionary[int, Any] = WeakValueDictionary()


def h(tag: str, *children: object, **attributes: object) -> Markup:
    """An element: `h("p.note.muted", "text", aria_live="polite")`.

    Children are escaped unless they are markup; lists are flattened, and None and False are dropped.
    An attribute that is True stands bare, and one that is None or False is left out. `cls` adds classes.
    Classes get the prefix `ps-`, since the page is shared with JupyterLab.
    """
    name, *classes = tag.split(".")
    classes += str(attributes.pop("cls", None) or "").split()
    attributes["class"] = " ".join(f"ps-{each}" for each in classes) or None
    written = "".join(_attribute(key.rstrip("_").replace("_", "-"), value) for key, value in attributes.items())
    return Markup(f"<{name}{written}>" if name in _VOID else f"<{name}{written}>{join(children)}</{name}>")


def join(children: object) -> Markup:
    if children is None or children is False:
        return Markup()
    if isinstance(children, str) or not isinstance(children, Iterable):
        return escape(children)
    return Markup("".join(map(join, children)))


def _attribute(name: str, value: object) -> str:
    if isinstance(value, bool) and name.startswith("aria-"):
        value = str(value).lower()
    if value is None or value is False:
        return ""
    return f" {name}" if value is True else f' {name}="{escape(value)}"'


def act(method: Callable[..., object], *arguments: object) -> Action:
    """A call of a bound method, with JSON arguments, as the value of one of these attributes:

    `data_click`   on any element
    `data_change`  on a control; adds its value (text, a bool for a checkbox, an `Upload` for a file)
    `data_input`   on a text field; adds its text after each keystroke
    `data_submit`  on a form; adds a dict of its named controls, or of all within a `data_fields` round it
    `data_drop`    on a drop target; adds the `data_drag` text of the element that was dropped
    `data_paste`   on anything visible; adds text that is pasted outside a field

    With no call to Python, `data_copy` copies its text on a click, and `data_key="g mod+z"` makes
    those keys click a visible element. No state is kept for an action, so markup can be dropped freely.
    """
    assert isinstance(method, MethodType), "an action needs a bound method"
    _owners[id(method.__self__)] = method.__self__
    return Action(json.dumps([id(method.__self__), method.__name__, *arguments]))


def perform(action: str, *values: object) -> None:
    owner, name, *arguments = json.loads(action)
    if owner in _owners:  # else the click came from a screen that has since closed
        getattr(_owners[owner], name)(*arguments, *values)
