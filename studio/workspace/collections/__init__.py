"""Collections: the value and its edits, its file, its checks, and generated sections."""
