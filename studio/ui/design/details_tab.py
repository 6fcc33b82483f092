"""The Details tab: the board's labels, and the ways to take it in or out as text or a picture."""

from typing import Any

from markupsafe import Markup

from studio.files.boards import LARGEST_FILE, dumps
from studio.files.pasting import pasted
from studio.files.text import check_length, decode, prefix_errors
from studio.files.writing import safe_name
from studio.packs.pictures import picture_file
from studio.ui.design.file_bar import FileBar
from studio.ui.design.state import DesignState
from studio.ui.kit.controls import button, field, short_form, upload
from studio.ui.kit.html import act, h
from studio.ui.kit.panel import Upload


class DetailsTab:
    def __init__(self, design: DesignState, files: FileBar) -> None:
        self._design, self._files = design, files

    def render(self) -> list[object]:
        editor = self._design.editor
        labels = editor.labels
        notes = h("textarea.input", "\n", labels.notes, rows=2, data_input=act(self.label, "notes"))
        return [
            h(
                "div.design-labels",
                self._line("title", labels.title, autofocus=self._design.editing_title),
                self._line("author", labels.author),
                self._line("tags", ", ".join(labels.tags), placeholder="With commas between"),
                field("Notes", notes),
                id=f"ps-labels-{id(editor)}",
            ),
            h(
                "div.row.wrap",
                button(
                    "Copy",
                    self.copied,
                    title="Copy the board as text",
                    icon="copy",
                    kind="small",
                    data_copy=dumps(editor.board),
                ),
                button("Paste", self.offer_paste, icon="edit", kind="small"),
                upload("Upload", self.upload, "small"),
                button("Like this one", self._files.show_like, kind="small", title="The workspace's nearest boards"),
                button("SVG", act(self.picture, "svg"), icon="download", kind="small", title="Download a picture"),
                button("PNG", act(self.picture, "png"), icon="download", kind="small", title="Download a picture"),
            ),
        ]

    def _line(self, name: str, value: str, **attributes: Any) -> Markup:
        return field(name.title(), h("input.input", value=value, data_input=act(self.label, name), **attributes))

    def label(self, name: str, text: str) -> None:
        editor = self._design.editor
        tags = tuple(tag.strip() for tag in text.split(",") if tag.strip())
        editor.labels = editor.labels._replace(**{name: tags if name == "tags" else text})  # type: ignore[arg-type]
        self._design.changed()

    def copied(self) -> None:
        self._design.frame.say("The board is on the clipboard, as text.")

    def offer_paste(self) -> None:
        form = short_form(
            "Use it",
            self._paste_form,
            h(
                "p.muted",
                "Paste a grid, cells from a spreadsheet, or a whole board file. Ctrl+V on the board works too.",
            ),
            h("textarea.input.design-text", name="text", rows=10, aria_label="Board text", autofocus=True),
        )
        self._design.frame.dialog("Paste a board", form)

    def _paste_form(self, form: dict[str, str]) -> None:
        self.paste(form["text"])
        self._design.frame.close_dialog()

    def paste(self, text: str) -> None:
        design = self._design
        with prefix_errors("The pasted text"):
            board = self._files.of_this_game(pasted(text, design.editor.board))
        design.editor.apply(board)
        if not any(design.editor.labels):
            design.editor.labels = board.labels
        design.offer_undo("The pasted board has replaced the grid.")
        design.changed()

    def upload(self, file: Upload) -> None:
        with prefix_errors(file.name):
            check_length(len(file.data), LARGEST_FILE)
            board = pasted(decode(file.data), self._design.board)
            self._files.take_in(self._files.of_this_game(board))

    def picture(self, kind: str) -> None:
        """Download the board's picture as the screen shows it, so without the answer in the player's view."""
        design = self._design
        data = picture_file(design.board, f".{kind}", not design.player_view)
        design.frame.download(f"{safe_name(design.document.title)}.{kind}", data)
