"""Markup, jobs and the frame."""

import re
import threading

from studio.core.errors import Refused
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import act, h
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.panel import Panel


def test_text_stays_text_in_children_and_attributes():
    assert h("p.note", "<b>", ["&", None, 0], title='"><i>') == (
        '<p title="&#34;&gt;&lt;i&gt;" class="ps-note">&lt;b&gt;&amp;0</p>'
    )


def test_an_action_works_only_while_it_is_shown():
    calls, panel = [], Panel(lambda work, *arguments: work(*arguments))

    def note(*arguments):
        calls.append(arguments)

    def show(*names):
        buttons = [h("button", '"<>"', data_click=act(note, name, {}), disabled=name == "off") for name in names]
        panel.show(h("input", data_input=act(note, "typed")) + h("div", buttons))
        return re.findall(r'data-\w+="(\d+)"', panel.markup)

    field, first, second = show("first", "off", "second")
    show("third", "second")
    for token in (first, second, field, "note", "99"):
        panel.perform(token, "value")
    assert calls == [("second", {}), ("typed", "value")]


def test_errors_in_callbacks_show_as_notices(caplog):
    def refuse():
        raise Refused("Not <that> one.")

    frame = Frame(lambda: None)
    frame.guard(refuse)
    assert "Not &lt;that&gt; one." in frame._notice.markup
    frame.guard(lambda: 1 / 0)
    assert "<summary>Details</summary><pre>Traceback" in frame._notice.markup
    assert caplog.records[-1].exc_info[0] is ZeroDivisionError


def test_a_stale_result_is_cancelled_and_dropped():
    started, release, told = threading.Event(), threading.Event(), threading.Event()
    slow = []

    def work(watch):
        slow.extend((watch, threading.current_thread()))
        started.set()
        release.wait()
        return "stale"

    result = BackgroundResult(Frame(lambda: None).guard, told.set)
    result.ask(1, work)
    assert started.wait(10)
    result.ask(2, lambda watch: "fresh")
    assert told.wait(10)
    release.set()
    slow[1].join()
    assert slow[0].cancelled and result.value == "fresh"
