"""Board files, read as people type and save them."""
