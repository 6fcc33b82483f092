"""The Design screen: the editor, tied to the files of a workspace."""
