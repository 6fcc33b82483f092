"""The dialog for the title, credits, colour, logo and address of a series or a collection."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from studio.core.errors import InputError
from studio.drawing.svg import png_address
from studio.files.text import prefix_errors
from studio.ui.kit.controls import button, field, remark, short_form, upload
from studio.ui.kit.html import act, h
from studio.ui.kit.panel import Upload
from studio.ui.screen import AppContext
from studio.workspace.series.branding import (
    LONGEST_LINE,
    LONGEST_TEXT,
    NO_LOGO,
    Branding,
    keep_logo,
    read_branding,
    read_logo,
)
from studio.workspace.series.logos import logo_png

_SUGGESTED = "#27306b"


class BrandingDialog:
    """Edits a branding, and stores nothing before Save. `inherited` is what an empty field stands for."""

    def __init__(
        self, context: AppContext, title: str, branding: Branding, inherited: Branding, save: Callable[[Branding], None]
    ) -> None:
        self._context, self._title, self._inherited, self._save = context, title, inherited, save
        self._branding = branding
        self._use_logo(branding.logo)

    def _use_logo(self, name: str) -> None:
        """Choose a stored logo by its name, and read the picture that will then be printed, which may be inherited."""
        self._branding, self._new_logo, self._fault = self._branding._replace(logo=name), b"", ""
        self._logo: bytes | None = None
        try:
            self._logo = read_logo(self._context.workspace.folder, name or self._inherited.logo)
        except InputError as error:
            self._fault = str(error)

    def show(self) -> None:
        branding, inherited = self._branding, self._inherited

        def line(label: str, key: str, example: str = "", **attributes: Any) -> Markup:
            value, hint = getattr(branding, key), getattr(inherited, key) or example
            box = h("input.input", name=key, value=value, placeholder=hint, maxlength=LONGEST_LINE, **attributes)
            return field(label, box)

        hint = inherited.credits or "Who made it, and any notice of rights. The first line goes on the cover"
        credits = h(
            "textarea.input", branding.credits, name="credits", rows=3, placeholder=hint, maxlength=LONGEST_TEXT
        )
        colour = branding.accent or inherited.accent or _SUGGESTED
        accent = [
            h(
                "input.input.export-colour",
                type="color",
                value=colour,
                aria_label="Accent colour",
                data_change=self.tint,
            ),
            h("span.note.grow", branding.accent or ("The series'" if inherited.accent else "None chosen")),
            branding.accent and button("Clear the colour", act(self.tint, ""), icon="close", kind="bare quiet small"),
        ]
        form = short_form(
            "Save",
            self.save,
            line("Title", "title", autofocus=True),
            line("Subtitle", "subtitle"),
            field("Credits", credits),
            line("Web address", "url", "example.com/puzzles"),
            h(
                "div.export-look",
                h("div.field", h("span", "Accent colour"), h("div.row", accent)),
                h("div.field", h("span", "Logo: PNG or JPEG, up to 2 MB"), self._logo_row()),
            ),
            h("div", self._fault and remark("bad", self._fault), role="alert"),
            cancel=self._context.frame.close_dialog,
        )
        self._context.frame.dialog(self._title, h("p.note", "For the PDF, the playable page and its share text."), form)

    def _logo_row(self) -> Markup:
        own = bool(self._new_logo) or self._branding.logo.lower() not in ("", NO_LOGO)
        inherits = self._series_has_logo and not self._branding.logo and not self._new_logo
        source = self._logo and png_address(logo_png(self._logo, 160))
        return h(
            "div.row.wrap",
            h("img.export-logo", src=source, alt="The logo") if source else None,
            inherits and h("span.note", "The series'"),
            upload("Choose a logo", self.take_logo, accept="image/png,image/jpeg,image/gif,image/webp"),
            (own or inherits) and button("Remove the logo", self.drop_logo, icon="close", kind="bare quiet small"),
            self._series_has_logo
            and not (own or inherits)
            and button("Use the series'", self.inherit_logo, kind="quiet small"),
        )

    @property
    def _series_has_logo(self) -> bool:
        return self._inherited.logo.lower() not in ("", NO_LOGO)

    def tint(self, colour: str) -> None:
        self._branding = self._branding._replace(accent=colour)
        self.show()

    def take_logo(self, file: Upload) -> None:
        try:
            with prefix_errors(file.name):
                self._logo, self._new_logo, self._fault = logo_png(file.data), file.data, ""
        except InputError as error:
            self._fault = str(error)
        self.show()

    def drop_logo(self) -> None:
        self._use_logo(NO_LOGO if self._series_has_logo else "")
        self.show()

    def inherit_logo(self) -> None:
        self._use_logo("")
        self.show()

    def save(self, typed: dict[str, Any]) -> None:
        try:
            branding = read_branding(self._branding._asdict() | typed)
        except InputError as error:
            self._fault = str(error)
            return self.show()
        if self._new_logo:
            branding = branding._replace(logo=keep_logo(self._context.workspace.folder, self._new_logo))
        self._save(branding)
        self._context.frame.close_dialog()
