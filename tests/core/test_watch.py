import pytest

from studio.core import watch
from studio.core.errors import Cancelled
from studio.core.watch import Deadline, Watch


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 100.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(watch, "time", clock := Clock())
    return clock


def test_a_cancelled_watch_stops_the_job():
    job = Watch()
    job.check()
    job.cancel()
    with pytest.raises(Cancelled):
        job.check()


def test_reports_are_throttled(clock):
    heard = []
    job = Watch(heard.append)
    for number, pause in enumerate((0, 0.01, 0.01, 1)):
        clock.now += pause
        job.report("Working", number / 4)
    assert heard == [("Working", 0), ("Working", 0.75)]


def test_a_deadline_ends_by_time_by_itself_or_with_its_outer_watch(clock):
    outer = Watch()
    timed, own, inner = Deadline(5, None), Deadline(50, outer), Deadline(50, outer)
    assert not timed.cancelled
    clock.now += 6
    own.cancel()
    assert (timed.cancelled, own.cancelled, inner.cancelled, outer.cancelled) == (True, True, False, False)
    outer.cancel()
    assert inner.cancelled
