from contextlib import ExitStack

import pytest

from tests.browser.page.visitor import ZONE, Visitor, write_page


@pytest.fixture
def visit(browser, tmp_path):
    """`visit(days, when)` opens a page of these days at a local time, and passes its welcome."""
    with ExitStack() as stack:

        def open_page(days, when, options=None, **device):
            """`days` may be a whole pack, or None for the page that is there."""
            path = tmp_path / "page.html"
            if days:
                write_page(path, days, options)
            visitor = Visitor(stack.enter_context(browser.new_context(timezone_id=ZONE, **device)).new_page(), path)
            visitor.at(when)
            visitor.page.goto(visitor.url)
            visitor.sees("dialog", "How to play")
            visitor.button("Play").click()
            visitors.append(visitor)
            return visitor

        visitors = []
        yield open_page
        assert [fault for visitor in visitors for fault in visitor.faults] == []  # which a network request would be
