"""The design screen: the editor, and the assistant beside it."""
