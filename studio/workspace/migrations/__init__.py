"""All that knows an older stored format, so that the rest of the code sees only today's."""
