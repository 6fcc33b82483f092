"""A studio in a browser, with the moves that several guides share and a way to take its picture."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import gettempdir

from PIL import Image
from playwright.sync_api import Browser, Locator, expect

from tests.browser.driver import Window, serving

_STILL_MILLISECONDS = 1200
_MOST_LOOKS = 60
_WINDOW = 1280, 680
_MARGIN = 8  # pixels round a part of the screen
# Hides what is behind a dialog, and the playable page's clock, which never comes to rest.
_STYLE = ".ps-root .ps-overlay { background: var(--ground) !important; } #tally { visibility: hidden; }"


class Camera(Window):
    out: Path

    @property
    def dialog(self) -> Locator:
        return self.root.get_by_role("dialog")

    def part(self, name: str) -> Locator:
        """Return the part of the screen that has a style class."""
        return self.root.locator(f".ps-{name}:visible").first

    def field(self, label: str) -> Locator:
        return self.root.get_by_label(label, exact=True).locator("visible=true")

    def press(self, *names: str) -> None:
        """Press buttons in turn. A name that ends in a space stands for any name that starts with it."""
        for name in names:
            self.root.get_by_role("button", name=_pattern(name)).locator("visible=true").last.click()

    def open_tab(self, name: str) -> None:
        """Open a tab whose name may be followed by a count."""
        self.root.get_by_role("tab", name=re.compile(f"^{name}")).locator("visible=true").click()

    def sign(self, role: str) -> None:
        self.field("Your name").fill(role)
        self.press("Carry on")

    def new_workspace(self, name: str) -> None:
        self.field("Workspace").select_option(label="New workspace…")
        self.field("Name").fill(name)
        self.press("Create")
        expect(self.field("Workspace").locator("option:checked")).to_contain_text(name)

    def day(self, date: dt.date) -> Locator:
        return self.root.locator(f'[data-date="{date}"]').get_by_role("button").first

    def shoot(self, name: str, *parts: Locator) -> None:
        """Save the box round some parts of the screen, or the whole studio, once it has stopped changing."""
        self.page.mouse.move(0, 0)
        self.root.locator(":is(input, textarea):focus").evaluate_all("fields => fields.forEach(field => field.blur())")
        before = b""
        for _ in range(_MOST_LOOKS):
            self.page.wait_for_timeout(_STILL_MILLISECONDS)
            self.button("Dismiss").evaluate_all("buttons => buttons.forEach(button => button.click())")
            busy = self.root.locator(":is(progress, [role=progressbar], .ps-toast, .ps-compiling):visible").count()
            box = _box(parts, _MARGIN) if parts else _box([self.root], 0)
            now = b"" if busy else self.page.screenshot(clip=box, style=_STYLE)
            if now and now == before:
                break
            before = now
        else:
            raise TimeoutError(f"The screen did not come to rest for the picture {name}.")
        if any(gettempdir() in part.inner_text() for part in parts or [self.root]):
            raise ValueError(f"The picture {name} would show a path of this computer.")
        save_small(Image.open(BytesIO(now)), self.out / f"{name}.png")


@dataclass(frozen=True)
class Desk:
    """Where one guide is carried out: an empty folder and a browser."""

    browser: Browser
    home: Path
    out: Path
    dark: bool

    @contextmanager
    def studio(self, folder: str = ".") -> Iterator[Camera]:
        """Run `studio --app` in a folder. If a step fails, the screen is saved in the temporary folder."""
        flags = "--app", "--theme", "dark" if self.dark else "light"
        with serving(self.home / folder, *flags, XDG_CONFIG_HOME=str(self.home / ".config")) as url:
            camera = Camera.open(self.browser, url, _WINDOW)
            camera.out = self.out
            try:
                yield camera
            except Exception as error:
                camera.page.screenshot(path=(failure := Path(gettempdir(), f"{self.out.name}-failed.png")))
                error.add_note(f"The screen is saved as {failure}")
                raise
            finally:
                camera.page.context.close()


def save_small(image: Image.Image, path: Path) -> None:
    """Save a PNG of 256 colours, which is a third of the size."""
    image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)


def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(f"^{re.escape(name)}" + ("" if name.endswith(" ") else "$"))


def _box(parts: Sequence[Locator], margin: int) -> dict[str, float]:
    boxes = [part.bounding_box() for part in parts]
    left, top = (min(box[edge] for box in boxes) - margin for edge in "xy")
    right = max(box["x"] + box["width"] for box in boxes) + margin
    bottom = max(box["y"] + box["height"] for box in boxes) + margin
    return {"x": left, "y": top, "width": right - left, "height": bottom - top}
