"""The dialog for a collection's title and look."""

import pypdf

from studio.ui.shell import Studio
from studio.workspace.review import designer
from studio.workspace.series.branding import Branding, brand_series, keep_logo
from tests.packs.series import collected, exported, picture, small_boards
from tests.ui.pressing import Page, press, submit


def test_a_collection_shows_its_series_logo_and_can_do_without_it(tmp_path):
    workspace, _ = collected(tmp_path / "boards", small_boards(1))
    brand_series(workspace.folder, Branding(logo=keep_logo(workspace.folder, picture((900, 300)))))
    designer.choose_name(workspace.folder, "Editor")
    app = Studio(workspace.folder)
    frame = app.frame
    frame.guard(app.go, "export")
    press(frame, "Collection")
    for label, logos in (("Remove the logo", 0), ("Use the series'", 1)):
        press(frame, "Title and look")
        assert ("Remove the logo" in Page(frame).buttons) == (not logos)
        press(frame, label)
        assert ('alt="The logo"' in frame._dialog.markup) == bool(logos)
        submit(frame)
        assert (
            len(pypdf.PdfReader(exported(workspace, "a.pdf", collection="book", preview=True)).pages[0].images) == logos
        )
    frame.guard(app.close)
