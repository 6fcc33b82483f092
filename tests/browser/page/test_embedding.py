"""The page in a frame, far down another site's page, put there as the manual says."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

import studio
from studio.packs.pack import Options, Pack
from tests.browser.page.visitor import days_from, write_page
from tests.packs.series import run, small_boards, small_series

MANUAL = Path(__file__).parents[3] / "docs/page.md"
BLOG = '<!doctype html><title>A blog</title><input id="comment" autofocus><div style="height: 3000px"></div>'
OUT_OF_SIGHT = """(body) => new Promise((done) =>
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting || done()).observe(body))"""


def test_a_framed_page_leaves_the_reader_alone_and_posts_events_that_the_studio_imports(
    browser, tmp_path, capsys, monkeypatch
):
    boards, lines = small_boards(3), []
    days = days_from("2027-01-04", boards)
    write_page(tmp_path / "puzzles.html", Pack(days, identity="blog"), Options(playtest=True))
    snippets = "".join(re.findall(r"```html\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL))

    def serve(route):
        """Stands in for the site, so nothing leaves the browser."""
        path = route.request.url.removeprefix("http://localhost")
        if route.request.method == "POST":
            lines.append(route.request.post_data)
        if path == "/puzzles.html":
            route.fulfill(path=tmp_path / "puzzles.html")
        else:
            route.fulfill(body=BLOG + snippets, content_type="text/html")

    with browser.new_context() as context:
        context.route("**/*", serve)
        page = context.new_page()
        page.clock.install(time=0)
        page.goto("http://localhost/blog#2027-01-05")
        frame = page.frame_locator("iframe")
        expect(frame.locator("dialog")).to_contain_text("How to play")
        page.keyboard.type("hurrah")
        expect(page.locator("#comment")).to_have_value("hurrah")
        assert page.evaluate("scrollY") == 0

        frame.get_by_role("button", name="Play", exact=True).click()
        expect(frame.locator("#heading h2")).to_have_text("No. 2")  # the blog's address named it

        # The clock does not run while the reader is elsewhere on the page.
        page.locator("#comment").click()
        frame.locator("body").evaluate(OUT_OF_SIGHT)
        page.clock.run_for("01:00")

        for row, column, glyph in boards[1].answer:
            for _ in range(1 + (glyph == "\\")):
                frame.locator(f"#square-{row}-{column}").click()
        for name in "Next board", "Give up", "Give up", "Next board":
            frame.get_by_role("button", name=name).last.click()
        with page.expect_response(lambda response: "2027-01-04" in (response.request.post_data or "")):
            frame.locator("#hint").click()

    events = [json.loads(line) for line in lines]
    assert [
        [event[key] for key in ("event", "date", "number", "fingerprint", "taps", "hints")] for event in events
    ] == [
        ["started", "2027-01-05", 2, boards[1].fingerprint, 1, 0],
        ["won", "2027-01-05", 2, boards[1].fingerprint, days[1].par, 0],
        ["started", "2027-01-06", 3, boards[2].fingerprint, 0, 0],
        ["gave_up", "2027-01-06", 3, boards[2].fingerprint, 0, 0],
        ["started", "2027-01-04", 1, boards[0].fingerprint, 0, 1],
    ]
    assert events[0]["id"] == events[1]["id"] != events[2]["id"] and events[1]["seconds"] < 60
    documented = json.loads(re.search(r"```json\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1])
    assert all(event.keys() == documented.keys() for event in events)

    workspace = small_series(tmp_path / "boards", 3)
    (tmp_path / "events.jsonl").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert run(capsys, "plays import events.jsonl")[0] == 0
    plays = studio.plays(workspace.folder).sort_values("date")
    assert list(plays["outcome"]) == ["unfinished", "won", "gave up"]
