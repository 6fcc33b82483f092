"""Players' results: the import of their logs, the stored plays and totals, and the fit of the score to them."""
