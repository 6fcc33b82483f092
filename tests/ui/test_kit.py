"""Markup, jobs and the frame."""

import threading

from studio.core.errors import Refused
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import act, h, perform
from studio.ui.kit.jobs import BackgroundResult


def test_text_stays_text_in_children_and_attributes():
    assert h("p.note", "<b>", ["&", None, 0], title='"><i>') == (
        '<p title="&#34;&gt;&lt;i&gt;" class="ps-note">&lt;b&gt;&amp;0</p>'
    )


def test_an_action_calls_its_method_and_outlives_nothing():
    calls = []

    class Owner:
        def note(self, *arguments):
            calls.append(arguments)

    owner = Owner()
    action = act(owner.note, "a", 1)
    perform(action, "typed")
    del owner
    perform(action, "late")
    assert calls == [("a", 1, "typed")]


def test_errors_in_callbacks_show_as_notices():
    def refuse():
        raise Refused("Not <that> one.")

    frame = Frame(lambda: None)
    frame.guard(refuse)
    assert "Not &lt;that&gt; one." in frame._notice.markup
    frame.guard(lambda: 1 / 0)
    assert "ZeroDivisionError" in frame._notice.markup


def test_a_stale_result_is_cancelled_and_dropped():
    started, release, told = threading.Event(), threading.Event(), threading.Event()
    slow = []

    def work(watch):
        slow.extend((watch, threading.current_thread()))
        started.set()
        release.wait()
        return "stale"

    inquiry = BackgroundResult(Frame(lambda: None).guard, told.set)
    inquiry.ask(1, work)
    assert started.wait(10)
    inquiry.ask(2, lambda watch: "fresh")
    assert told.wait(10)
    release.set()
    slow[1].join()
    assert slow[0].cancelled and inquiry.value == "fresh"
