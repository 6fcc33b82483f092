"""The files of a workspace, and how they are read and changed."""
