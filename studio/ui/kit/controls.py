"""The studio's controls, as markup. Every one has a label and works from the keyboard."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from markupsafe import Markup

from studio.core.watch import Progress
from studio.ui.kit.html import Action, Handler, h
from studio.ui.kit.icons import icon as draw_icon
from studio.ui.kit.panel import Upload

Tone = Literal["good", "warn", "bad", "info", "plain"]
TONE_ICONS: dict[Tone, str] = {"good": "check", "warn": "warning", "bad": "close", "info": "hint", "plain": "minus"}
_STEPS = ("left", "right", "up", "down", "plus", "minus")


def button(
    label: str, action: Action | None, *, icon: str = "", kind: str = "", key: str = "", **attributes: Any
) -> Markup:
    """Return a button. `kind` holds any of primary, quiet, danger, small and bare (the icon alone)."""
    bare = "bare" in kind.split()
    shortcut = key.split()[0].replace("mod", "Ctrl").title() if key else ""
    hint = str(attributes.pop("title", label if bare or key else ""))
    defaults: dict[str, Any] = {"type": "button", "aria_label": label if bare else None, "data_key": key or None}
    # A double click, or a key held down, acts once unless the button has `data_repeat`.
    defaults["data_repeat"] = icon in _STEPS if bare else icon == label.lower() in ("undo", "redo")
    return h(
        "button.button",
        draw_icon(icon) if icon else None,
        None if bare else h("span", label),
        cls=kind,
        data_click=action,
        title=f"{hint} ({shortcut})" if shortcut else hint or None,
        **(defaults | attributes),
    )


def upload(label: str, action: Handler[Upload], kind: str = "", **attributes: Any) -> Markup:
    """Return a button that asks for a file."""
    chooser = h("input", type="file", aria_label=label, data_change=action, **attributes)
    return h("label.button", draw_icon("upload"), label, chooser, cls=kind)


def switch(label: str, on: bool, action: Handler[bool] | None, **attributes: Any) -> Markup:
    box = h("input", type="checkbox", role="switch", checked=on, data_change=action, **attributes)
    return h("label.switch", h("span", label), box, title=attributes.get("title"))


def stepper(label: str, value: object, less: Action | None, more: Action | None) -> Markup:
    """Return a number between two buttons. A missing action disables its button."""
    return h(
        "span.stepper",
        button(f"{label}: one fewer", less, icon="minus", kind="bare quiet small", disabled=not less),
        h("output", value, aria_label=label),
        button(f"{label}: one more", more, icon="plus", kind="bare quiet small", disabled=not more),
    )


def select(
    label: str, options: Mapping[str, str], value: str, action: Handler[str] | None, **attributes: Any
) -> Markup:
    choices = [h("option", text, value=key, selected=key == value) for key, text in options.items()]
    return h("select.input", choices, aria_label=label, data_change=action, **attributes)


def field(label: str, control: Markup) -> Markup:
    """Return a control under its caption."""
    return h("label.field", h("span", label), control)


def short_form(label: str, submit: Handler[dict[str, Any]], *fields: object, cancel: Action | None = None) -> Markup:
    """Return a column of fields over the button, with this `label`, that submits them."""
    buttons = cancel and button("Cancel", cancel), button(label, None, kind="primary", type="submit")
    return h("form.stack", fields, h("div.actions", buttons), data_submit=submit)


def tabs(label: str, choices: Iterable[tuple[object, bool, Action]]) -> Markup:
    """Return a row of tabs, each given as (caption, chosen, action)."""
    buttons = [
        h("button", caption, type="button", role="tab", aria_selected=chosen, data_click=action)
        for caption, chosen, action in choices
    ]
    return h("div.tabs", buttons, role="tablist", aria_label=label)


def chip(text: str, tone: Tone = "plain", icon: str = "") -> Markup:
    return h("span.chip", draw_icon(icon) if icon else None, text, cls=tone)


def remark(tone: Tone, *children: object) -> Markup:
    """Return a line of a checklist, or a warning."""
    return h("div.remark", draw_icon(TONE_ICONS[tone]), h("div", children), cls=tone)


def empty(title: str, advice: str, *buttons: object) -> Markup:
    """Return what stands in for missing content, with advice on what to do next."""
    return h("div.empty", h("h3", title), h("p", advice), h("div.row", buttons))


def progress(state: Progress, cancel: Action | None = None) -> Markup:
    bar = h("progress", value=None if state.share is None else f"{state.share:.3f}", aria_label=state.text)
    return h(
        "div.progress", h("div.grow", h("span", state.text), bar), cancel and button("Cancel", cancel, kind="small")
    )
