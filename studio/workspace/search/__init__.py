"""Finding boards: by a query, by their look, and as repeats of another."""
