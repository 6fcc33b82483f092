"""Markup in which every string is text, and whose controls call Python functions."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple, overload

from markupsafe import Markup, escape

V = TypeVar("V")
Ts = TypeVarTuple("Ts")

Action = Callable[[], object]  # what a click does
Handler = Callable[[V], object]  # what is done with a control's value
Listener = tuple[str, Callable[..., object]]  # an event, and its action or handler

# Stands for an action until a panel shows it. Escaped text cannot hold it.
SLOT = '"<>"'
_VOID = frozenset({"br", "hr", "img", "input"})


class Html(Markup):
    """Markup with the listener of each `SLOT`, in order. Nest it, or add it: `str` drops them."""

    actions: Sequence[Listener] = ()

    def __add__(self, other: object) -> "Html":
        return join((self, other))

    def __radd__(self, other: object) -> "Html":
        return join((other, self))


def h(
    tag: str,
    *children: object,
    data_click: Action | None = None,
    data_change: Handler[Any] | None = None,  # a control's text, a bool for a checkbox, an `Upload` for a file
    data_input: Handler[str] | None = None,  # a field's text after each keystroke
    data_submit: Handler[dict[str, Any]] | None = None,  # a form's named controls, or all in a `data_fields` round it
    data_drop: Handler[str] | None = None,  # the `data_drag` text of the element that was dropped
    data_paste: Handler[str] | None = None,  # text that is pasted outside a field
    **attributes: object,
) -> Markup:
    """Return an element, as in `h("p.note.muted", "text", aria_live="polite")`.

    Children are escaped unless they are markup; lists are flattened, and None and False are dropped.
    An attribute that is True stands bare, and one that is None or False is left out. `cls` adds classes.
    Classes get the prefix `ps-`, since the page is shared with JupyterLab.
    With no call to Python, `data_copy` copies its text on a click, and `data_key="g mod+z"` makes those keys click.
    """
    name, *classes = tag.split(".")
    classes += str(attributes.pop("cls", None) or "").split()
    attributes["class"] = " ".join(f"ps-{each}" for each in classes) or None
    events = zip(
        ("click", "change", "input", "submit", "drop", "paste"),
        (data_click, data_change, data_input, data_submit, data_drop, data_paste),
        strict=True,
    )
    actions: list[Listener] = [(event, do) for event, do in events if do and not attributes.get("disabled")]
    written = "".join(_attribute(key.rstrip("_").replace("_", "-"), value) for key, value in attributes.items())
    written += "".join(f" data-{event}={SLOT}" for event, _ in actions)
    parts = [f"<{name}{written}>"]
    if name not in _VOID:
        _gather(children, parts, actions)
        parts.append(f"</{name}>")
    return _html(parts, actions)


def join(children: object) -> Html:
    parts: list[str] = []
    actions: list[Listener] = []
    _gather(children, parts, actions)
    return _html(parts, actions)


def _gather(children: object, parts: list[str], actions: list[Listener]) -> None:
    if isinstance(children, Html):
        parts.append(children)
        actions += children.actions
    elif not isinstance(children, str) and isinstance(children, Iterable):
        for child in children:
            _gather(child, parts, actions)
    elif children is not None and children is not False:
        parts.append(escape(children))


def _html(parts: list[str], actions: list[Listener]) -> Html:
    whole = Html("".join(parts))
    whole.actions = actions
    return whole


def _attribute(name: str, value: object) -> str:
    if isinstance(value, bool) and name.startswith("aria-"):
        value = str(value).lower()
    if value is None or value is False:
        return ""
    return f" {name}" if value is True else f' {name}="{escape(value)}"'


@dataclass(frozen=True)
class _Bound:
    function: Callable[..., object]
    arguments: tuple[object, ...]

    def __call__(self, *values: object) -> object:
        return self.function(*self.arguments, *values)

    def __hash__(self) -> int:
        """Hash only the simple arguments, since the others need not be hashable."""
        return hash((self.function, *(each for each in self.arguments if isinstance(each, str | int | dt.date))))


@overload
def act(function: Callable[[*Ts], object], *arguments: *Ts) -> Action: ...  # type: ignore[overload-overlap]
@overload
def act(function: Callable[[*Ts, V], object], *arguments: *Ts) -> Handler[V]: ...
def act(function: Any, *arguments: Any) -> Any:  # type: ignore[misc]
    """Bind a function to its first arguments.

    Unlike a lambda, the result equals the same call in the next redraw, so a click that crosses with that redraw still
    counts.
    """
    return _Bound(function, arguments)
