"""Makes the manual's pictures from the running studio."""
