"""Changes to the calendar that a designer can undo."""
