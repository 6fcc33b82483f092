"""The editor, with no workspace: what the Design screen and `studio.Editor` share."""
