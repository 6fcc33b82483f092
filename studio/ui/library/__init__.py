"""The one library of a workspace's boards: as a page, in a dialog, or beside a collection."""

from studio.ui.library.dialog import LibraryDialog
from studio.ui.library.view import Library

__all__ = ["Library", "LibraryDialog"]
