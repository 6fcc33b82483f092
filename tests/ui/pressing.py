"""Works a screen's panels as a browser would, with none."""

import time
from functools import partial
from html.parser import HTMLParser

from studio.ui.kit.panel import Panel


def widgets(widget, hidden_too=False):
    if hidden_too or "ps-hidden" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from widgets(child, hidden_too)


class Page(HTMLParser):
    """What a frame shows now: its `text`, and the action of each enabled button by label."""

    def __init__(self, frame):
        super().__init__()
        self.text, self.buttons, self.forms, self.uploads, self._open = "", {}, [], [], None
        frame.guard(lambda: [self._read(each) for each in widgets(frame.widget) if isinstance(each, Panel)])

    def _read(self, panel):
        self._panel = panel
        self.feed(panel.markup)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "button" and "disabled" not in attributes:
            self._open = attributes, len(self.text)
        elif "data-submit" in attributes:
            self.forms.append(partial(self._panel.perform, attributes["data-submit"]))
        elif attributes.get("type") == "file":
            self.uploads.append(partial(self._panel.perform, attributes["data-change"]))

    def handle_endtag(self, tag):
        if tag == "button" and self._open:
            (attributes, start), self._open = self._open, None
            action = partial(self._panel.perform, attributes.get("data-click"))
            self.buttons[attributes.get("aria-label") or self.text[start:]] = action

    def handle_data(self, data):
        self.text += data


def wait(frame, holds):
    deadline = time.monotonic() + 120
    while not (found := holds(page := Page(frame))):
        assert time.monotonic() < deadline and "That did not work" not in page.text, page.text
        time.sleep(0.05)
    return found


def sees(frame, text):
    wait(frame, lambda page: text in page.text)


def press(frame, start):
    """The last button whose label starts so, which is a dialog's if one is open."""
    action = wait(frame, lambda page: [action for label, action in page.buttons.items() if label.startswith(start)])[-1]
    frame.guard(action)


def submit(frame, **values):
    frame.guard(wait(frame, lambda page: page.forms)[-1], values)
