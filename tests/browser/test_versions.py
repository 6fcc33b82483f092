"""The Versions dialog in a real browser."""

from playwright.sync_api import expect

from studio.core.board import Labels
from studio.workspace import Workspace
from tests.workspace.samples import monday


def test_a_version_from_before_the_kernel_is_compared_and_restored_by_keyboard(lab, tmp_path):
    workspace = Workspace.create(tmp_path / "boards")
    name = workspace.add(old := monday(3)).name
    workspace.save(name, new := old.painted((2, 3), ".").labelled(Labels("<b>No gem")))
    window = lab("--app")
    window.button("Versions").click()
    dialog = window.root.get_by_role("dialog", name="Versions")
    left, right = (dialog.get_by_role("region", name=f"{side} version") for side in ("Left", "Right"))
    expect(left.get_by_label("What differs")).to_contain_text("Gem at 2,3")
    expect(right.get_by_label("What differs")).to_contain_text("<b>No gem")
    expect(left).to_contain_text("Exactly one answer")
    expect(right).to_contain_text("answers")
    picture = left.locator("img").get_attribute("src")
    left.locator(".ps-step").first.click()
    expect(left.locator("img")).not_to_have_attribute("src", picture)
    assert dialog.locator(".ps-dialog-body").evaluate("body => body.scrollHeight <= body.clientHeight")

    window.button("Restore the left version").press("Enter")
    window.sees("Restored the version of")
    expect(window.root.locator(".ps-design-verdict")).to_have_attribute("data-verdict", "unique")
    assert [version.board for version in workspace.versions(name)] == [old, new, old] and not window.errors
